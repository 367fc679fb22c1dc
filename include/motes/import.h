#ifndef MOTES_IMPORT_H
#define MOTES_IMPORT_H

// The library motes::import, for C. The rules of motes/motes.h hold.

#include <motes/motes.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// How another tool's effect is converted. None of it applies to motes' own files.
typedef struct motes_import_options {
    size_t struct_size;
    double scale; ///< World units for each pixel; by default 1.
    /// Image files, or "builtin:NAME", that stand in where an effect has no image.
    const char* const* textures;
    size_t texture_count;
    /// Where to look for the effect's images, before its own folder and those near it.
    const char* const* image_folders;
    size_t image_folder_count;
    bool flip_y; ///< Plays a .pex that has `yCoordFlipped` = 1 with +y up, as its editor does.
} motes_import_options;

/// Loads an effect file of any format that motes reads, told by its content, with the images and
/// meshes that it emits from. `options` may be null. `motes_effect_warning` then also gives what
/// was changed, or found elsewhere. On failure, `*effect` is null.
motes_status motes_effect_import(const char* path, const motes_import_options* options,
                                 motes_effect** effect, motes_error* error);

/// True if the file's content is that of another tool's effect, even a damaged one.
bool motes_is_foreign_effect(const char* path);

/// Writes the effect as a file of motes' own, with its textures in the same folder. No image is
/// replaced, and on failure nothing new is left.
motes_status motes_effect_save_with_textures(const motes_effect* effect, const char* path,
                                             motes_error* error);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
