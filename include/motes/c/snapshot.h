#ifndef MOTES_C_SNAPSHOT_H
#define MOTES_C_SNAPSHOT_H

// Snapshots. Their bytes are the same on any processor, and in C and C++.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/instance.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

typedef struct motes_save_options {
    size_t struct_size;
    /// Leaves out the checksum, which is quicker, for bytes that never leave memory, as in a
    /// rollback.
    bool no_checksum;
} motes_save_options;

/// Replaces what `bytes` holds with a snapshot of the instances, the bodies and the clock.
/// `options` may be null.
motes_status motes_world_save(motes_world* world, const motes_save_options* options,
                              motes_buffer* bytes, motes_error* error);
/// Replaces what `bytes` holds with a snapshot of one instance. `options` may be null.
motes_status motes_instance_save(motes_world* world, motes_instance instance,
                                 const motes_save_options* options, motes_buffer* bytes,
                                 motes_error* error);

/// Puts the world back to a snapshot, and handles mean what they meant then. The snapshot's effects
/// are found among `effects` and those that are playing, also if they have been edited since.
/// MOTES_BAD_SNAPSHOT changes nothing.
motes_status motes_world_restore(motes_world* world, const void* bytes, size_t size,
                                 motes_effect* const* effects, size_t effect_count,
                                 motes_error* error);
/// Puts one instance back to a snapshot of any instance of its effect, or of an earlier edit of it.
motes_status motes_instance_restore(motes_world* world, motes_instance instance, const void* bytes,
                                    size_t size, motes_error* error);

/// Takes the instance to an age, by stepping it with its present pose and parameters.
motes_status motes_instance_seek(motes_world* world, motes_instance instance, double seconds,
                                 motes_error* error);

/// Gives a live instance another effect, for hot reload. Its particles live on.
motes_status motes_instance_swap_effect(motes_world* world, motes_instance instance,
                                        const motes_effect* effect, motes_error* error);
/// Gives `effect` to all the instances of `old`, for hot reload. Their particles live on.
motes_status motes_world_swap_effect(motes_world* world, const motes_effect* old,
                                     const motes_effect* effect, motes_error* error);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
