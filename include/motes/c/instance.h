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
    motes_color tint; ///< If `has_tint`, multiplies the colour of all the instance's particles.
    float opacity;    ///< If `has_opacity`: from 1 to 0, where nothing of the instance shows.
    motes_vec3 axis_scale; ///< Stretches the instance along its own axes; by default 1 for each.
    bool has_tint;
    bool has_opacity;
    bool mirror;       ///< Flips the instance along its own x.
    bool scale_forces; ///< Gravity, and every other length, is scaled with the instance.
} motes_modifiers;

typedef struct motes_play_options {
    size_t struct_size;
    motes_vec3 position;
    motes_quat rotation; ///< By default none.
    float scale;         ///< By default 1.
    float detail;        ///< If `has_detail`, from 0 to 1; otherwise it is 1.
    bool has_detail;
    bool has_seed;   ///< With false, the world gives each instance a different seed.
    bool keep_alive; ///< Keeps the instance until it is stopped or killed.
    uint64_t seed;
    uint64_t user_data;                ///< Comes back in `motes_ended`.
    const motes_parameter* parameters; ///< In force from the start, prewarm included.
    size_t parameter_count;
    motes_vec3 velocity; ///< If `has_velocity`, the velocity that particles inherit.
    bool has_velocity;
    const motes_modifiers* modifiers; ///< In force from the start, prewarm included.
    int32_t priority;                 ///< When room for particles is short, a higher priority wins.
    int32_t layer;                    ///< Added to the `layer` of each emitter.
    float sort_key; ///< Within a layer, an instance with a higher key is drawn later.
    /// The instance is in the draw lists whose `camera_mask` shares a bit with this mask; by
    /// default all bits.
    uint32_t camera_mask;
    bool hidden;
    bool not_emitting;
    bool skip_prewarm; ///< Each emitter starts empty.
} motes_play_options;

/// Starts an instance. `options` and `instance` may be null. On failure, `*instance` is 0, and the
/// error says why.
motes_status motes_world_play(motes_world* world, const motes_effect* effect,
                              const motes_play_options* options, motes_instance* instance,
                              motes_error* error);

/// Ends the instance's emission. The instance ends when its last particle has died.
motes_status motes_instance_stop(motes_world* world, motes_instance instance);
/// Ends the instance and its particles now.
motes_status motes_instance_kill(motes_world* world, motes_instance instance);
/// Removes the instance's particles and starts it again, with the same seed.
motes_status motes_instance_restart(motes_world* world, motes_instance instance);
/// Pauses or resumes the instance. A paused instance is drawn, and does not age.
motes_status motes_instance_set_paused(motes_world* world, motes_instance instance, bool paused);
/// Sets how fast the instance's time runs against the world's, from 0 to 100.
motes_status motes_instance_set_time_scale(motes_world* world, motes_instance instance,
                                           double scale);
/// Sets the instance's level of detail, from 0 to 1. A lower one thins its births.
motes_status motes_instance_set_detail(motes_world* world, motes_instance instance, float detail);
/// Suspends or resumes the instance's rates, bursts and durations. Live particles go on.
motes_status motes_instance_set_emitting(motes_world* world, motes_instance instance,
                                         bool emitting);
/// Sets the instance's priority. When room is short, births of a higher priority come first.
motes_status motes_instance_set_priority(motes_world* world, motes_instance instance,
                                         int32_t priority);
/// Puts the instance to sleep whatever its budget says, or with false leaves it to the budget
/// again. MOTES_INVALID_ARGUMENT for an instance that cannot sleep: see docs/how-to/budgets.md.
motes_status motes_instance_set_asleep(motes_world* world, motes_instance instance, bool asleep);

/// Shows or hides the instance. A hidden instance is simulated, and is in no draw list.
motes_status motes_instance_set_visible(motes_world* world, motes_instance instance, bool visible);
/// Sets a number that is added to the `layer` of each of the instance's emitters.
motes_status motes_instance_set_layer(motes_world* world, motes_instance instance, int32_t layer);
/// Sets the instance's sort key. Within a layer, it is drawn over the instances whose keys are
/// lower.
motes_status motes_instance_set_sort_key(motes_world* world, motes_instance instance, float key);
/// Puts the instance only in the draw lists whose `camera_mask` shares a bit with `mask`.
motes_status motes_instance_set_camera_mask(motes_world* world, motes_instance instance,
                                            uint32_t mask);

/// Replaces all the instance's modifiers. Null gives the defaults.
motes_status motes_instance_set_modifiers(motes_world* world, motes_instance instance,
                                          const motes_modifiers* modifiers);
/// Multiplies the colour of all the instance's particles, live ones too.
motes_status motes_instance_set_tint(motes_world* world, motes_instance instance, motes_color tint);
/// Fades the instance, from 1 to 0, where nothing of it shows.
motes_status motes_instance_set_opacity(motes_world* world, motes_instance instance, float opacity);
/// Flips the instance along its own x.
motes_status motes_instance_set_mirror(motes_world* world, motes_instance instance, bool mirror);
/// Stretches the instance along its own axes. Each part is from 0.001 to 1000.
motes_status motes_instance_set_axis_scale(motes_world* world, motes_instance instance,
                                           motes_vec3 scale);
/// Copies the instance's modifiers.
motes_status motes_instance_modifiers(const motes_world* world, motes_instance instance,
                                      motes_modifiers* modifiers);

/// Makes the instance emit from triangles in its own space, which are copied. With no triangles,
/// its emitters have their shapes back. Three indices make a triangle, in the winding of the host's
/// front faces.
motes_status motes_instance_set_emission_mesh(motes_world* world, motes_instance instance,
                                              const motes_vec3* positions, size_t position_count,
                                              const uint32_t* indices, size_t index_count);

/// Sets the instance's pose at the end of the next `advance` or `step`. It emits along the way.
motes_status motes_instance_move(motes_world* world, motes_instance instance,
                                 const motes_transform* to);
/// Sets the instance's position at the end of the next `advance` or `step`, and keeps its rotation
/// and scale. It emits along the way.
motes_status motes_instance_move_to(motes_world* world, motes_instance instance,
                                    motes_vec3 position);
/// Moves the instance without emitting along the way.
motes_status motes_instance_teleport(motes_world* world, motes_instance instance,
                                     const motes_transform* to);
/// Moves the instance without emitting along the way, and keeps its rotation and scale.
motes_status motes_instance_teleport_to(motes_world* world, motes_instance instance,
                                        motes_vec3 position);

/// Gives the velocity that the instance's particles inherit, in units a second of the world's time.
/// The velocity holds until it is set again or cleared. By default it is measured from the moves.
motes_status motes_instance_set_velocity(motes_world* world, motes_instance instance,
                                         motes_vec3 velocity);
/// Has the instance's velocity measured from its moves again.
motes_status motes_instance_clear_velocity(motes_world* world, motes_instance instance);

/// Sets a number parameter. MOTES_NOT_FOUND if the effect has no number of this name.
motes_status motes_instance_set_number(motes_world* world, motes_instance instance,
                                       const char* name, float value);
/// Sets a vector parameter, in the world's units and axes. MOTES_NOT_FOUND if the effect has no
/// vector of this name.
motes_status motes_instance_set_vector(motes_world* world, motes_instance instance,
                                       const char* name, motes_vec3 value);
/// Sets a colour parameter. MOTES_NOT_FOUND if the effect has no colour of this name.
motes_status motes_instance_set_color(motes_world* world, motes_instance instance, const char* name,
                                      motes_color value);

/// Sets a parameter by its id. `parts` is 1 for a number, 3 for a vector and 4 for a colour.
/// MOTES_NOT_FOUND if the effect has none of this id and kind.
motes_status motes_instance_set_parameter(motes_world* world, motes_instance instance,
                                          motes_parameter_id id, const float* value, size_t parts);
/// Copies a parameter's value. `parts` is 1 for a number, 3 for a vector and 4 for a colour.
/// MOTES_NOT_FOUND if the effect has none of this id and kind.
motes_status motes_instance_parameter(const motes_world* world, motes_instance instance,
                                      motes_parameter_id id, float* value, size_t parts);

/// Copies the instances that are playing, in the order played: those of an effect and of any equal
/// one, or all if `effect` is null. `*count` gets how many there are, which may be more than
/// `capacity`.
motes_status motes_world_instances(const motes_world* world, const motes_effect* effect,
                                   motes_instance* instances, size_t capacity, size_t* count);

/// The settings and the state of one instance.
typedef struct motes_info {
    size_t struct_size;
    const char* effect_name; ///< Valid while the instance plays that effect.
    uint64_t seed, user_data;
    double time_scale;
    float detail; ///< The host's level of detail, times the budget's for its distance.
    int32_t priority, layer;
    float sort_key;
    uint32_t camera_mask;
    bool visible, emitting, paused, stopped, asleep;
} motes_info;

/// Copies the instance's settings and state.
motes_status motes_instance_info(const motes_world* world, motes_instance instance,
                                 motes_info* info);

/// True until the instance ends, also while it is paused or stopped.
bool motes_instance_is_playing(const motes_world* world, motes_instance instance);
/// The pose that the host last gave the instance.
motes_status motes_instance_transform(const motes_world* world, motes_instance instance,
                                      motes_transform* transform);
/// The instance's age at its last step.
motes_status motes_instance_age(const motes_world* world, motes_instance instance, double* seconds);
/// A box round the instance's particles as they are drawn now. MOTES_NOT_FOUND if it has none.
motes_status motes_instance_bounds(const motes_world* world, motes_instance instance,
                                   motes_bounds* bounds);
/// The instance's counts since it was played or restarted.
motes_status motes_instance_counts(const motes_world* world, motes_instance instance,
                                   motes_counts* counts);
/// A hash of the instance's state, which is the same on every processor. 0 for a stale handle.
uint64_t motes_instance_hash(const motes_world* world, motes_instance instance);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
