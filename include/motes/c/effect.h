#ifndef MOTES_C_EFFECT_H
#define MOTES_C_EFFECT_H

// Loading an effect, and what it declares.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/assets.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// An effect that is ready to play. It never changes, so any thread may use it. It may be destroyed
/// while its instances play.
typedef struct motes_effect motes_effect;

/// Loads an effect file. `loaders` may be null. On failure, `*effect` is null.
motes_status motes_effect_load(const char* path, const motes_loaders* loaders,
                               motes_effect** effect, motes_error* error);

/// Loads an effect from `size` bytes of text. Errors name `path`, and relative paths start from its
/// folder; `path` may be null.
motes_status motes_effect_read(const char* text, size_t size, const char* path,
                               const motes_loaders* loaders, motes_effect** effect,
                               motes_error* error);

/// Loads a preset, such as "fire".
motes_status motes_effect_load_preset(const char* name, motes_effect** effect, motes_error* error);

void motes_effect_destroy(motes_effect* effect);

/// The name of a preset, counted in order of name. Null past the last.
const char* motes_preset_name(size_t index);

/// One of the effect's warnings, about what is valid but most likely a mistake, such as an emitter
/// that spawns itself without bound. MOTES_NOT_FOUND past the last.
motes_status motes_effect_warning(const motes_effect* effect, size_t index, motes_error* warning);

/// The name of the effect's preset, or of its file with no folder or extension. It lasts as long as
/// the effect.
const char* motes_effect_name(const motes_effect* effect);

/// 2 for an effect that keeps to the x–y plane, and otherwise 3.
uint32_t motes_effect_dimensions(const motes_effect* effect);

size_t motes_effect_emitter_count(const motes_effect* effect);
/// An emitter's name, which lasts as long as the effect. Null past the last emitter.
const char* motes_effect_emitter_name(const motes_effect* effect, size_t emitter);
/// The index of the emitter of this name. MOTES_NOT_FOUND if there is none.
motes_status motes_effect_find_emitter(const motes_effect* effect, const char* name,
                                       size_t* emitter);

typedef struct motes_parameter {
    const char* name;
    size_t parts; ///< 1 for a number, 3 for a vector and 4 for a colour.
    float value[4];
} motes_parameter;

/// A parameter that the effect declares, with its default. The name lasts as long as the effect.
motes_status motes_effect_parameter(const motes_effect* effect, size_t index,
                                    motes_parameter* parameter);

/// A parameter's name as a number, which is the same in every effect and every release.
typedef uint64_t motes_parameter_id;

/// The id of the parameter that has this name.
motes_parameter_id motes_parameter_id_of(const char* name);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
