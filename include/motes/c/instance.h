#ifndef MOTES_C_INSTANCE_H
#define MOTES_C_INSTANCE_H

// Playing an effect, and changing it as it plays.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// Names one playing of an effect in the world that made it. It is never 0, and never used twice
/// unless the world is restored. The same calls give the same numbers in any world, as rollback and
/// lockstep need, so a world cannot tell another's handle from its own: keep each with its world.
typedef uint64_t motes_instance;

/// What the host changes in one instance of any effect. See docs/how-to/modifiers.md.
typedef struct motes_modifiers {
    size_t struct_size;
    motes_color tint;      ///< If `has_tint`, it multiplies the colour of all its particles.
    float opacity;         ///< If `has_opacity`: from 1 to 0, where nothing of it shows.
    motes_vec3 axis_scale; ///< Stretches it along its own axes; by default 1 for each.
    bool has_tint;
    bool has_opacity;
    bool mirror;       ///< Flips it along its own x.
    bool scale_forces; ///< Gravity, and every other length, is scaled with the instance.
} motes_modifiers;

typedef struct motes_play_options {
    size_t struct_size;
    motes_vec3 position;
    motes_quat rotation; ///< By default none.
    float scale;         ///< By default 1.
    float detail;        ///< If `has_detail`, from 0 to 1; otherwise it is 1.
    bool has_detail;
    bool has_seed;   ///< Without one, each instance gets another.
    bool keep_alive; ///< It stays until it is stopped or killed.
    uint64_t seed;
    uint64_t user_data;                ///< Comes back in `motes_ended`.
    const motes_parameter* parameters; ///< In force from the start, prewarm included.
    size_t parameter_count;
    motes_vec3 velocity; ///< If `has_velocity`, as for `motes_instance_set_velocity`.
    bool has_velocity;
    const motes_modifiers* modifiers; ///< In force from the start, prewarm included.
    int32_t priority;                 ///< As for `motes_instance_set_priority`.
    int32_t layer;                    ///< As for `motes_instance_set_layer`.
    float sort_key;                   ///< As for `motes_instance_set_sort_key`.
    uint32_t camera_mask;             ///< By default all bits.
    bool hidden;
    bool not_emitting;
    bool skip_prewarm; ///< Each emitter starts empty.
} motes_play_options;

/// Starts an instance. `options` and `instance` may be null. On failure, `*instance` is 0, and the
/// error says why.
motes_status motes_world_play(motes_world* world, const motes_effect* effect,
                              const motes_play_options* options, motes_instance* instance,
                              motes_error* error);

/// Ends emission. The instance ends when its last particle has died.
motes_status motes_instance_stop(motes_world* world, motes_instance instance);
/// Ends the instance and its particles now.
motes_status motes_instance_kill(motes_world* world, motes_instance instance);
motes_status motes_instance_restart(motes_world* world, motes_instance instance);
motes_status motes_instance_set_paused(motes_world* world, motes_instance instance, bool paused);
motes_status motes_instance_set_time_scale(motes_world* world, motes_instance instance,
                                           double scale);
motes_status motes_instance_set_detail(motes_world* world, motes_instance instance, float detail);
/// With false, its rates, bursts and durations stand still. Live particles go on.
motes_status motes_instance_set_emitting(motes_world* world, motes_instance instance,
                                         bool emitting);
/// When room is short, births of a higher priority come first.
motes_status motes_instance_set_priority(motes_world* world, motes_instance instance,
                                         int32_t priority);
/// Puts it to sleep whatever its budget says, or with false leaves it to the budget again.
/// MOTES_INVALID_ARGUMENT for one that cannot sleep: see docs/how-to/budgets.md.
motes_status motes_instance_set_asleep(motes_world* world, motes_instance instance, bool asleep);

/// A hidden instance is simulated, and is in no draw list.
motes_status motes_instance_set_visible(motes_world* world, motes_instance instance, bool visible);
/// Adds this to the `layer` of each of its emitters.
motes_status motes_instance_set_layer(motes_world* world, motes_instance instance, int32_t layer);
/// Within a layer, it is drawn over the instances whose keys are lower.
motes_status motes_instance_set_sort_key(motes_world* world, motes_instance instance, float key);
/// It is in the draw lists whose `camera_mask` shares a bit with this.
motes_status motes_instance_set_camera_mask(motes_world* world, motes_instance instance,
                                            uint32_t mask);

/// Replaces all its modifiers. Null gives the defaults.
motes_status motes_instance_set_modifiers(motes_world* world, motes_instance instance,
                                          const motes_modifiers* modifiers);
/// Each sets one of its modifiers, and keeps the others.
motes_status motes_instance_set_tint(motes_world* world, motes_instance instance, motes_color tint);
motes_status motes_instance_set_opacity(motes_world* world, motes_instance instance, float opacity);
motes_status motes_instance_set_mirror(motes_world* world, motes_instance instance, bool mirror);
motes_status motes_instance_set_axis_scale(motes_world* world, motes_instance instance,
                                           motes_vec3 scale);
motes_status motes_instance_modifiers(const motes_world* world, motes_instance instance,
                                      motes_modifiers* modifiers);

/// Makes it emit from triangles in its own space, which are copied. With none, its emitters have
/// their shapes back. Three indices make a triangle, in the winding of the host's front faces.
motes_status motes_instance_set_emission_mesh(motes_world* world, motes_instance instance,
                                              const motes_vec3* positions, size_t position_count,
                                              const uint32_t* indices, size_t index_count);

/// These set where it is at the end of the next `advance` or `step`. It emits along the way.
motes_status motes_instance_move(motes_world* world, motes_instance instance,
                                 const motes_transform* to);
motes_status motes_instance_move_to(motes_world* world, motes_instance instance,
                                    motes_vec3 position);
/// These move it without emitting along the way.
motes_status motes_instance_teleport(motes_world* world, motes_instance instance,
                                     const motes_transform* to);
motes_status motes_instance_teleport_to(motes_world* world, motes_instance instance,
                                        motes_vec3 position);

/// Gives the velocity that the instance's particles inherit, in units a second of the world's time.
/// It holds until it is set again or cleared. Without one, the velocity is measured from the moves.
motes_status motes_instance_set_velocity(motes_world* world, motes_instance instance,
                                         motes_vec3 velocity);
motes_status motes_instance_clear_velocity(motes_world* world, motes_instance instance);

/// These set a parameter from the next step on. MOTES_NOT_FOUND if the effect has none of this
/// name and kind.
motes_status motes_instance_set_number(motes_world* world, motes_instance instance,
                                       const char* name, float value);
motes_status motes_instance_set_vector(motes_world* world, motes_instance instance,
                                       const char* name, motes_vec3 value);
motes_status motes_instance_set_color(motes_world* world, motes_instance instance, const char* name,
                                      motes_color value);

/// These set and get a parameter by its id. `parts` is 1 for a number, 3 for a vector and 4 for a
/// colour. MOTES_NOT_FOUND if the effect has none of this id and kind.
motes_status motes_instance_set_parameter(motes_world* world, motes_instance instance,
                                          motes_parameter_id id, const float* value, size_t parts);
motes_status motes_instance_parameter(const motes_world* world, motes_instance instance,
                                      motes_parameter_id id, float* value, size_t parts);

/// Copies the instances that are playing, in the order played: those of an effect and of any equal
/// one, or all if it is null. `*count` gets how many there are, which may be more than `capacity`.
motes_status motes_world_instances(const motes_world* world, const motes_effect* effect,
                                   motes_instance* instances, size_t capacity, size_t* count);

/// What the host has set in an instance, and what has become of it.
typedef struct motes_info {
    size_t struct_size;
    const char* effect_name; ///< Valid while the instance plays that effect.
    uint64_t seed, user_data;
    double time_scale;
    float detail; ///< The host's, times what its distance leaves.
    int32_t priority, layer;
    float sort_key;
    uint32_t camera_mask;
    bool visible, emitting, paused, stopped, asleep;
} motes_info;

motes_status motes_instance_info(const motes_world* world, motes_instance instance,
                                 motes_info* info);

/// True until it ends, also while it is paused or stopped.
bool motes_instance_is_playing(const motes_world* world, motes_instance instance);
motes_status motes_instance_transform(const motes_world* world, motes_instance instance,
                                      motes_transform* transform);
motes_status motes_instance_age(const motes_world* world, motes_instance instance, double* seconds);
/// A box round its particles as they are drawn now. MOTES_NOT_FOUND if it has none.
motes_status motes_instance_bounds(const motes_world* world, motes_instance instance,
                                   motes_bounds* bounds);
motes_status motes_instance_counts(const motes_world* world, motes_instance instance,
                                   motes_counts* counts);
/// 0 if the handle is stale.
uint64_t motes_instance_hash(const motes_world* world, motes_instance instance);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
