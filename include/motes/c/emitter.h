#ifndef MOTES_C_EMITTER_H
#define MOTES_C_EMITTER_H

// The particles of one of an instance's emitters. One that it lacks gives MOTES_NOT_FOUND.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/instance.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

enum {
    MOTES_GIVEN_POSITION = 1,
    MOTES_GIVEN_VELOCITY = 2,
    MOTES_GIVEN_SIZE = 4,
    MOTES_GIVEN_COLOR = 8,
    MOTES_GIVEN_LIFE = 16,
    MOTES_GIVEN_USER_DATA = 32
};

/// Values for a new particle or a live one, in its emitter's space.
typedef struct motes_particle_values {
    size_t struct_size;
    uint64_t id;    ///< For `motes_emitter_change`, the id of the particle to change.
    uint32_t given; ///< The MOTES_GIVEN bits of the fields that count.
    motes_vec3 position, velocity;
    float size;
    motes_color color;
    float life;
    uint64_t user_data; ///< Comes back in the particle's events.
} motes_particle_values;

/// Adds particles as of the last whole step. A value that is not given comes from the emitter.
/// `done`, which may be null, gets how many were born: not those that do not fit or are not finite.
motes_status motes_emitter_add(motes_world* world, motes_instance instance, size_t emitter,
                               const motes_particle_values* particles, size_t count, size_t* done);
/// Changes live particles as of the last whole step. A value that is not given is not changed.
/// `done`, which may be null, gets how many were changed: not those that have died or are not
/// finite.
motes_status motes_emitter_change(motes_world* world, motes_instance instance, size_t emitter,
                                  const motes_particle_values* changes, size_t count, size_t* done);
/// Removes live particles, with no event and no sub-emitter's births. `done`, which may be null,
/// gets how many were removed.
motes_status motes_emitter_remove(motes_world* world, motes_instance instance, size_t emitter,
                                  const uint64_t* ids, size_t count, size_t* done);

/// A live particle at the last whole step, in world space, with size and colour as drawn.
typedef struct motes_particle {
    size_t struct_size;
    uint64_t id;
    float age, life;
    motes_vec3 position, velocity;
    float size;
    float rotation; ///< Degrees.
    motes_color color;
    uint64_t user_data;
} motes_particle;

enum { MOTES_REGION_SPHERE = 0, MOTES_REGION_BOX = 1 };

/// A sphere or a box to query.
typedef struct motes_region {
    size_t struct_size;
    uint32_t type;
    motes_vec3 center; ///< The centre of a sphere.
    float radius;
    motes_bounds box;
    uint32_t ignored_layers; ///< The layers that a query of bodies leaves out.
} motes_region;

/// Copies the emitter's particles whose centres are in the region, or all if `region` is null.
/// `*count` gets how many there are, which may be more than `capacity`. With a `capacity` of 0, the
/// call only counts.
motes_status motes_emitter_particles(const motes_world* world, motes_instance instance,
                                     size_t emitter, const motes_region* region,
                                     motes_particle* particles, size_t capacity, size_t* count);

/// The emitter's counts since its instance was played or restarted.
motes_status motes_emitter_counts(const motes_world* world, motes_instance instance, size_t emitter,
                                  motes_counts* counts);

/// Copies of some of one emitter's particles, with an array for each number. They are in the
/// emitter's space, and before `over_life`. What the callback changes is written back.
typedef struct motes_chunk {
    size_t struct_size;
    motes_instance instance;
    size_t emitter;
    size_t count;
    double dt;   ///< The length of a step.
    double time; ///< The instance's age as the step begins.
    float* position[3];
    float* velocity[3];
    float* life; ///< Seconds. A life of 0 ends the particle in this step.
    float* size;
    float* rotation;
    float* spin;
    float* color[4];
    const float* age;
    const uint64_t* id;
    const uint64_t* user_data;
    const void* attributes; ///< Opaque.
} motes_chunk;

/// A part of one of the emitter's own attributes. Null if there is none such.
float* motes_chunk_attribute(const motes_chunk* chunk, const char* name, size_t part);

/// The game's own code for a `callback` module. It may query the world's bodies. The chunk is valid
/// during the call.
typedef void (*motes_callback)(void* user, const motes_chunk* chunk);

/// Gives the code for the `callback` modules of this name, in all effects. Null removes the code.
motes_status motes_world_set_callback(motes_world* world, const char* name, motes_callback callback,
                                      void* user);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
