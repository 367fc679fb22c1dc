#ifndef MOTES_MOTES_H
#define MOTES_MOTES_H

// The library motes::core, for C99 and for any language that can call C. docs/c.md is its manual.
// A call has the contract of the C++ call of the like name, and these rules hold for all:
//
// - No exception leaves it. A null pointer where none is allowed gives MOTES_INVALID_ARGUMENT, or 0
//   from a call that returns no status.
// - A struct that starts with `struct_size` may grow. Zero it and set that to its `sizeof`, whether
//   the call reads it or fills it. A field that is 0 has its default. In an array of them, the
//   first one's `struct_size` serves for all. No other struct ever changes.
// - Text is UTF-8 and ends with a null. What a call is given it does not keep, but for callbacks
//   and their `user` pointers.
// - A callback must return: it may not throw, or jump out with `longjmp`.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// The library's version, as "MAJOR.MINOR.PATCH".
const char* motes_version(void);

// Failures.

typedef int32_t motes_status;
enum {
    MOTES_OK = 0,
    MOTES_INVALID_ARGUMENT = 1, ///< Null, not finite, out of range, or a wrong `struct_size`.
    MOTES_STALE_HANDLE = 2,     ///< The instance has ended, or the body was removed.
    MOTES_NOT_FOUND = 3,        ///< An unknown name, an index past the end, or an empty answer.
    MOTES_BAD_EFFECT = 4,       ///< It cannot be read, or is not valid.
    MOTES_BAD_SNAPSHOT = 5,     ///< It is damaged, or does not fit the world or the effects.
    MOTES_BUSY = 6,             ///< The call came from one of the world's own callbacks.
    MOTES_OUT_OF_MEMORY = 7,    ///< The world stays usable: docs/embedding.md says how.
    MOTES_INTERNAL_ERROR = 8,   ///< A callback threw, or motes has a fault. Destroy the world.
    MOTES_OVER_BUDGET = 9,      ///< The effect's budget refuses another instance.
    MOTES_BAD_FILE = 10,        ///< An image or a mesh cannot be read, or a file cannot be written.
    MOTES_GRAPHICS_ERROR = 11   ///< The renderer has no context, or could not draw all of a list.
};

/// What a status means, in a few words. Never null.
const char* motes_status_text(motes_status status);

/// Filled in by a call that has more to say than its status. The pointer to one may be null.
typedef struct motes_error {
    uint32_t line;   ///< In an effect file, from 1; or 0.
    uint32_t column; ///< In that line, in characters from 1; or 0.
    char text[2040]; ///< "FILE:LINE:COLUMN: cause". Empty on success. A longer one is cut short.
} motes_error;

// Plain data. Positions, lengths and rotations are in the world's units and axes.

typedef struct motes_vec3 {
    float x, y, z;
} motes_vec3;

/// It need not be of unit length. No rotation is {0, 0, 0, 1}.
typedef struct motes_quat {
    float x, y, z, w;
} motes_quat;

/// sRGB with straight alpha.
typedef struct motes_color {
    float r, g, b, a;
} motes_color;

typedef struct motes_transform {
    motes_vec3 position;
    motes_quat rotation; ///< Not zero.
    float scale;         ///< Greater than 0.
} motes_transform;

typedef struct motes_bounds {
    motes_vec3 min, max;
} motes_bounds;

/// Anticlockwise when the axis points at the viewer, with the same bits on every platform.
motes_quat motes_rotation_about(motes_vec3 axis, float degrees);

/// A host's axes. Each comment says where an effect's own (x, y, z) lies in them.
typedef uint32_t motes_axes;
enum {
    MOTES_AXES_Y_UP = 0,             ///< (x, y, z), as in OpenGL, glTF and Godot.
    MOTES_AXES_Z_UP = 1,             ///< (x, -z, y), as in Blender and OpenSceneGraph.
    MOTES_AXES_Y_DOWN = 2,           ///< (x, -y, -z), as in most 2D engines.
    MOTES_AXES_Y_UP_LEFT_HANDED = 3, ///< (x, y, -z), as in Unity, Direct3D and Irrlicht.
    MOTES_AXES_Z_UP_LEFT_HANDED = 4  ///< (x, z, y), as in Unreal.
};

/// A direction as an effect file writes it, in the host's axes. Zero if those are unknown.
motes_vec3 motes_to_axes(motes_axes axes, motes_vec3 in_effect);
/// A direction in the host's axes, as an effect file writes it. Zero if those are unknown.
motes_vec3 motes_from_axes(motes_axes axes, motes_vec3 in_host);

typedef uint32_t motes_color_space;
enum { MOTES_COLOR_SPACE_SRGB = 0, MOTES_COLOR_SPACE_LINEAR = 1 };

/// The depths in clip space, after the division, of a camera's near plane and its far one.
typedef uint32_t motes_depth_range;
enum {
    MOTES_DEPTH_ANY = 0,              ///< Not known, so nothing is too near or too far to draw.
    MOTES_DEPTH_MINUS_ONE_TO_ONE = 1, ///< As in OpenGL.
    MOTES_DEPTH_ZERO_TO_ONE = 2,      ///< As in Vulkan, Direct3D and Metal.
    MOTES_DEPTH_ONE_TO_ZERO = 3       ///< Reversed.
};

/// Bytes that pass between the host and the library, aligned for any type. A buffer keeps its
/// memory when it is filled again.
typedef struct motes_buffer motes_buffer;

motes_status motes_buffer_create(motes_buffer** buffer);
/// Like every `destroy`, it does nothing with null.
void motes_buffer_destroy(motes_buffer* buffer);
/// Keeps the bytes that fit, and adds zeros. The data may move.
motes_status motes_buffer_resize(motes_buffer* buffer, size_t size);
void* motes_buffer_data(motes_buffer* buffer);
size_t motes_buffer_size(const motes_buffer* buffer);

// Textures and meshes.

typedef struct motes_mesh_vertex {
    motes_vec3 position, normal;
    float u, v; ///< From the texture's top left.
} motes_mesh_vertex;

/// Makes a texture such as "builtin:glow": a byte each of red, green, blue and straight alpha, with
/// the top row first. MOTES_NOT_FOUND for any source that is not built in.
motes_status motes_generate_texture(const char* source, uint32_t* width, uint32_t* height,
                                    motes_buffer* pixels);

/// Makes a mesh such as "builtin:cube", of `motes_mesh_vertex`, with three `uint32_t` indices
/// for each triangle. It fits between -0.5 and 0.5 on each axis, as particles draw it.
motes_status motes_generate_mesh(const char* source, motes_buffer* vertices, motes_buffer* indices);

/// Makes a `motes_color` for each vertex of a built-in mesh, which multiplies the particle's colour
/// there. A mesh with no faded edge has none.
motes_status motes_generate_mesh_colors(const char* source, motes_buffer* colors);

/// The host's own ways to open files. Any may be null. Each resizes and fills its buffers, and
/// returns false if it cannot.
typedef struct motes_loaders {
    size_t struct_size;
    void* user;
    /// Gives the bytes of a file, such as an effect or a vector field, in place of the file system.
    bool (*read_file)(void* user, const char* path, motes_buffer* bytes);
    /// These give decoded files, as `motes_generate_texture` and `motes_generate_mesh` give them.
    bool (*load_image)(void* user, const char* source, uint32_t* width, uint32_t* height,
                       motes_buffer* pixels);
    bool (*load_mesh)(void* user, const char* source, motes_buffer* vertices,
                      motes_buffer* indices);
} motes_loaders;

// Effects.

/// An effect that is ready to play. It never changes, so any thread may use it. It may be destroyed
/// while its instances play.
typedef struct motes_effect motes_effect;

/// Loads an effect file. `loaders` may be null. On failure, `*effect` is null.
motes_status motes_effect_load(const char* path, const motes_loaders* loaders,
                               motes_effect** effect, motes_error* error);

/// Loads an effect from `size` bytes of text. Errors name `path`, and relative paths start from
/// its folder; it may be null.
motes_status motes_effect_read(const char* text, size_t size, const char* path,
                               const motes_loaders* loaders, motes_effect** effect,
                               motes_error* error);

/// Loads a preset, such as "fire".
motes_status motes_effect_load_preset(const char* name, motes_effect** effect, motes_error* error);

void motes_effect_destroy(motes_effect* effect);

/// The presets, in order of name. Null past the last.
const char* motes_preset_name(size_t index);

/// What is valid but most likely a mistake, such as an emitter that spawns itself without bound.
/// MOTES_NOT_FOUND past the last.
motes_status motes_effect_warning(const motes_effect* effect, size_t index, motes_error* warning);

/// Its preset's name, or its file's with no folder or extension. It lasts as long as the effect.
const char* motes_effect_name(const motes_effect* effect);

/// 2 or 3.
uint32_t motes_effect_dimensions(const motes_effect* effect);

size_t motes_effect_emitter_count(const motes_effect* effect);
/// Null past the last. It lasts as long as the effect.
const char* motes_effect_emitter_name(const motes_effect* effect, size_t emitter);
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

motes_parameter_id motes_parameter_id_of(const char* name);

// Worlds.

/// Holds and simulates instances. Use one from one thread at a time.
typedef struct motes_world motes_world;

typedef void (*motes_task)(void* context, size_t index);

/// The host's job system. It must call `task(context, index)` once with each index below `count`,
/// on any threads and in any order, and return when all have returned.
typedef void (*motes_run_jobs)(void* user, size_t count, motes_task task, void* context);

/// Where a world gets its memory. Give both functions, or neither. They may be called from several
/// jobs at once, and must work until the world, and each list that it has filled, is gone.
typedef struct motes_allocator {
    /// Gives null if there is no memory. `alignment` is a power of 2, from 16 to 64.
    void* (*allocate)(void* user, size_t bytes, size_t alignment);
    /// Gets the size and the alignment that the block was asked for with.
    void (*free)(void* user, void* block, size_t bytes, size_t alignment);
    void* user;
} motes_allocator;

/// Tells the host's profiler what a world is doing. Give both functions, or neither. Zones nest,
/// and each ends on the thread on which it began. Neither function may call the world.
typedef struct motes_profiler {
    /// `zone` is a literal, such as "motes::move". `effect` is a name, or "" for many effects.
    void (*begin)(void* user, const char* zone, const char* effect);
    void (*end)(void* user);
    void* user;
} motes_profiler;

/// What happens when an effect is played that already has its most instances.
enum {
    MOTES_AT_CAP_REPLACE_OLDEST = 0,   ///< The oldest of those of the lowest priority is killed.
    MOTES_AT_CAP_REPLACE_FARTHEST = 1, ///< The one of those farthest from the viewers is killed.
    MOTES_AT_CAP_REFUSE = 2            ///< The new one is not played.
};

/// What an effect may cost. A field that is 0 sets no limit. See docs/budgets.md.
typedef struct motes_budget {
    size_t struct_size;
    uint32_t max_instances;
    uint32_t at_cap;
    float full_detail_distance; ///< Beyond this, detail falls with distance.
    float sleep_distance;       ///< Beyond this an instance sleeps.
    bool sleep_unseen;          ///< It sleeps while it is hidden, or out of every viewer's picture.
} motes_budget;

typedef struct motes_world_settings {
    size_t struct_size;
    double step_rate;         ///< Steps a second; by default 60.
    double max_frame_seconds; ///< `advance` skips what a frame has beyond this; by default 0.25.
    uint64_t max_particles;   ///< Live at once; by default 16 million.
    uint64_t seed;            ///< Gives seeds to instances played without one.
    const char* simd;         ///< One of `motes_simd_target`; by default the best.
    motes_run_jobs
        run_jobs; ///< Shares the work. Callbacks and sweepers stay on the calling thread.
    void* jobs_user;
    size_t threads; ///< The most tasks that `run_jobs` is given at once, up to 256; by default 1.
    float units_per_meter; ///< 100 for centimetres; by default 1.
    motes_axes axes;
    motes_color_space color_space; ///< Of draw lists. All other colours are sRGB.
    motes_depth_range depth_range; ///< Of the host's cameras.
    const motes_budget* budget;    ///< Of each effect that `motes_world_set_budget` has not named.
    motes_allocator allocator;
    motes_profiler profiler;
} motes_world_settings;

/// The SIMD targets that this processor can run, from the best to "scalar". Null past the last.
const char* motes_simd_target(size_t index);

/// `settings` may be null. On failure, `*world` is null.
motes_status motes_world_create(const motes_world_settings* settings, motes_world** world,
                                motes_error* error);
/// Not from one of its own callbacks.
void motes_world_destroy(motes_world* world);

typedef struct motes_advanced {
    size_t struct_size;
    uint64_t steps;
    double skipped_seconds;
} motes_advanced;

/// Lets `dt` seconds pass, and takes the whole steps that fall due. `advanced` may be null.
motes_status motes_world_advance(motes_world* world, double dt, motes_advanced* advanced);
/// Takes exactly one step, for a host with a fixed loop of its own.
motes_status motes_world_step(motes_world* world);

/// Multiplies each `dt`, from 0 to 100.
motes_status motes_world_set_time_scale(motes_world* world, double scale);
/// From 0 to 1. It thins the births of emitters that have a `min_detail`.
motes_status motes_world_set_detail(motes_world* world, float detail);
/// Adds `offset` to every position, bodies included.
motes_status motes_world_shift_origin(motes_world* world, motes_vec3 offset);

/// The velocity of the air, which carries the particles of emitters that have `external_forces`.
motes_status motes_world_set_wind(motes_world* world, motes_vec3 velocity);
motes_status motes_world_wind(const motes_world* world, motes_vec3* velocity);

/// A ball that pushes the particles in it, of emitters that have `external_forces`. Strengths are
/// accelerations, and they add up.
typedef struct motes_force_field {
    motes_vec3 position;
    float radius;            ///< Above 0.
    float falloff;           ///< The share of the radius over which it fades, from 0 to 1.
    float attraction;        ///< Toward `position`. A negative one repels.
    float vortex;            ///< Round `axis`.
    motes_vec3 axis;         ///< With zero it points up.
    motes_vec3 acceleration; ///< The same all through the ball.
    float drag;
} motes_force_field;

/// Replaces the world's force fields: at most 32.
motes_status motes_world_set_force_fields(motes_world* world, const motes_force_field* fields,
                                          size_t count);

/// Gives the instances of an effect, and of any equal one, a budget. A null one sets no limit.
motes_status motes_world_set_budget(motes_world* world, const motes_effect* effect,
                                    const motes_budget* budget);

typedef struct motes_counts {
    size_t struct_size;
    uint64_t live;
    uint64_t spawned; ///< live + died.
    uint64_t died;
    uint64_t dropped;    ///< Never born, for want of room.
    uint64_t non_finite; ///< Those of `died` whose state stopped being finite.
} motes_counts;

motes_status motes_world_counts(const motes_world* world, motes_counts* counts);
/// Of the simulation's state. It is the same on every processor, and may change between releases.
uint64_t motes_world_hash(const motes_world* world);
uint64_t motes_world_step_count(const motes_world* world);
/// The memory that holds particles, spare room included.
size_t motes_world_particle_bytes(const motes_world* world);

typedef struct motes_memory_stats {
    size_t struct_size;
    size_t bytes, peak_bytes, blocks;
    uint64_t allocations; ///< So far. A steady frame adds none.
} motes_memory_stats;

/// All that the world has from its allocator, with each list that it has filled.
motes_status motes_world_memory(const motes_world* world, motes_memory_stats* stats);
/// Gives back the memory that it does not need now. Its own last draw list and the last frame's
/// events are then not valid.
motes_status motes_world_trim(motes_world* world);

/// What the instances of one effect, and of any that is equal to it, cost a world.
typedef struct motes_effect_cost {
    size_t struct_size;
    const char* effect_name; ///< Valid until the next `motes_world_take_costs`, or a trim.
    size_t instances;
    size_t asleep; ///< Of those.
    uint64_t particles;
    size_t particle_bytes;
    double step_seconds, draw_seconds; ///< Since the costs were last taken.
} motes_effect_cost;

/// Whether to time each effect's steps and drawing, which costs a little.
motes_status motes_world_set_measuring(motes_world* world, bool measures);
/// Copies the costs, the slowest first, and starts all their times again from 0. `*count` gets how
/// many there are, which may be more than `capacity`.
motes_status motes_world_take_costs(motes_world* world, motes_effect_cost* costs, size_t capacity,
                                    size_t* count);

// Instances.

/// Names one playing of an effect in the world that made it. It is never 0, and never used twice
/// unless the world is restored. The same calls give the same numbers in any world, as rollback and
/// lockstep need, so a world cannot tell another's handle from its own: keep each with its world.
typedef uint64_t motes_instance;

/// What the host changes in one instance of any effect. See docs/modifiers.md.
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
/// MOTES_INVALID_ARGUMENT for one that cannot sleep: see docs/budgets.md.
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

// The particles of one of an instance's emitters. One that it lacks gives MOTES_NOT_FOUND.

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
    uint64_t id;    ///< Of the particle to change.
    uint32_t given; ///< The MOTES_GIVEN bits of the fields that count.
    motes_vec3 position, velocity;
    float size;
    motes_color color;
    float life;
    uint64_t user_data; ///< Comes back in its events.
} motes_particle_values;

/// These add, change and remove particles as of the last whole step. What is not given comes from
/// the emitter, or stays as it is. `done`, which may be null, gets the number that were not left
/// out for want of room, for having died, or for not being finite.
motes_status motes_emitter_add(motes_world* world, motes_instance instance, size_t emitter,
                               const motes_particle_values* particles, size_t count, size_t* done);
motes_status motes_emitter_change(motes_world* world, motes_instance instance, size_t emitter,
                                  const motes_particle_values* changes, size_t count, size_t* done);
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

typedef struct motes_region {
    size_t struct_size;
    uint32_t type;
    motes_vec3 center; ///< Of a sphere.
    float radius;
    motes_bounds box;
    uint32_t ignored_layers; ///< In a query of bodies.
} motes_region;

/// Copies those whose centres are in the region, or all if it is null. `*count` gets how many there
/// are, which may be more than `capacity`. With a `capacity` of 0, it only counts.
motes_status motes_emitter_particles(const motes_world* world, motes_instance instance,
                                     size_t emitter, const motes_region* region,
                                     motes_particle* particles, size_t capacity, size_t* count);

motes_status motes_emitter_counts(const motes_world* world, motes_instance instance, size_t emitter,
                                  motes_counts* counts);

/// Some of one emitter's particles, where they are stored, with an array for each number. They are
/// in the emitter's space, and before `over_life`.
typedef struct motes_chunk {
    size_t struct_size;
    motes_instance instance;
    size_t emitter;
    size_t count;
    double dt;   ///< The length of a step.
    double time; ///< The instance's age as the step begins.
    float* position[3];
    float* velocity[3];
    float* life; ///< Set it to 0 to end the particle in this step.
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

/// It may query the world's bodies. The chunk is valid during the call.
typedef void (*motes_callback)(void* user, const motes_chunk* chunk);

/// Gives the code for the `callback` modules of this name, in all effects. Null removes it.
motes_status motes_world_set_callback(motes_world* world, const char* name, motes_callback callback,
                                      void* user);

// Events: those of the last `advance` or `step`, until the next one.

typedef uint32_t motes_event_type;
enum { MOTES_EVENT_HIT = 0, MOTES_EVENT_BIRTH = 1, MOTES_EVENT_DEATH = 2 };

/// A particle's birth, hit or death, in world space, where the world keeps it.
typedef struct motes_particle_event {
    motes_instance instance; ///< It may have ended since.
    uint64_t reserved;
    size_t emitter;
    uint64_t particle_id;
    uint64_t body_id;   ///< Of a hit: the id of the body or the collider.
    uint64_t user_data; ///< What the host gave the particle.
    double time;        ///< The world's, in seconds. It is exact, inside its step.
    motes_vec3 point;
    motes_vec3 normal; ///< Of a hit: out of the body, and of length 1.
    motes_vec3 velocity;
    float size;        ///< As it is drawn at that moment.
    motes_color color; ///< As it is drawn at that moment.
} motes_particle_event;

/// The events of one type, in order of time, from the emitters that report them. `*count` gets how
/// many. The host may change the world while it reads them.
const motes_particle_event* motes_world_events(const motes_world* world, motes_event_type type,
                                               size_t* count);

typedef struct motes_ended_event {
    motes_instance instance; ///< Stale by now.
    uint64_t reserved;
    uint64_t user_data;
    bool killed;
} motes_ended_event;

/// The instances that have ended, each once. `*count` gets how many.
const motes_ended_event* motes_world_ended_events(const motes_world* world, size_t* count);

/// A copy of one `motes_particle_event`, for a language that cannot read an array in place.
typedef struct motes_event {
    size_t struct_size;
    motes_instance instance; ///< It may have ended since.
    size_t emitter;
    uint64_t particle_id;
    uint64_t body_id;   ///< Of a hit: the id of the body or the collider.
    uint64_t user_data; ///< What the host gave the particle.
    motes_vec3 point;
    motes_vec3 normal; ///< Of a hit: out of the body, and of length 1.
    motes_vec3 velocity;
    double time; ///< The world's, in seconds. It is exact, inside its step.
    float size;
    motes_color color;
} motes_event;

size_t motes_world_event_count(const motes_world* world, motes_event_type type);
motes_status motes_world_event(const motes_world* world, motes_event_type type, size_t index,
                               motes_event* event);

/// A copy of one `motes_ended_event`.
typedef struct motes_ended {
    size_t struct_size;
    motes_instance instance; ///< Stale by now.
    bool killed;
    uint64_t user_data;
} motes_ended;

size_t motes_world_ended_count(const motes_world* world);
motes_status motes_world_ended(const motes_world* world, size_t index, motes_ended* ended);

// Bodies, which particles with a `collide` module hit.

/// Names a body in the world that made it. It is never 0, and never used twice unless the world is
/// restored. A world cannot tell another's handle from its own: keep each with its world.
typedef uint64_t motes_body;

enum {
    MOTES_GEOMETRY_PLANE = 0,        ///< `center`, `normal`. Solid behind its face.
    MOTES_GEOMETRY_SPHERE = 1,       ///< `center`, `radius`.
    MOTES_GEOMETRY_CAPSULE = 2,      ///< `from`, `to`, `radius`.
    MOTES_GEOMETRY_BOX = 3,          ///< `center`, `size`, `rotation`.
    MOTES_GEOMETRY_WALLS = 4,        ///< As a box, but all that is outside it is solid.
    MOTES_GEOMETRY_HEIGHT_FIELD = 5, ///< `columns`, `rows`, `heights`, and the spacings.
    MOTES_GEOMETRY_TRIANGLES = 6     ///< `vertices`, `indices`, and their counts.
};

/// In the body's own space. Only the fields of its type are read.
typedef struct motes_geometry {
    size_t struct_size;
    uint32_t type;
    motes_vec3 center, normal, from, to;
    motes_vec3 size;     ///< Full widths.
    motes_quat rotation; ///< By default none.
    float radius;
    float spacing_x, spacing_z; ///< By default 1.
    uint32_t columns, rows;
    const float* heights; ///< Row by row. Columns run along x, and rows along z.
    const motes_vec3* vertices;
    size_t vertex_count;
    const uint32_t* indices; ///< Three for each triangle.
    size_t index_count;
} motes_geometry;

typedef struct motes_body_options {
    size_t struct_size;
    motes_vec3 position;
    motes_quat rotation; ///< By default none.
    float scale;         ///< By default 1.
    uint32_t layers;     ///< It is met by those whose mask shares a bit with this; by default 1.
    uint64_t id;         ///< The host's own name for it. Events and queries give it back.
} motes_body_options;

/// `options` and `body` may be null. On failure, `*body` is 0.
motes_status motes_world_add_body(motes_world* world, const motes_geometry* geometry,
                                  const motes_body_options* options, motes_body* body,
                                  motes_error* error);
size_t motes_world_body_count(const motes_world* world);

motes_status motes_body_remove(motes_world* world, motes_body body);
/// These set where it is at the end of the next `advance` or `step`. It pushes what is in its way.
motes_status motes_body_move(motes_world* world, motes_body body, const motes_transform* to);
motes_status motes_body_move_to(motes_world* world, motes_body body, motes_vec3 position);
motes_status motes_body_teleport(motes_world* world, motes_body body, const motes_transform* to);
/// Gives it another geometry, and keeps all else.
motes_status motes_body_reshape(motes_world* world, motes_body body, const motes_geometry* geometry,
                                motes_error* error);
motes_status motes_body_set_layers(motes_world* world, motes_body body, uint32_t layers);
motes_status motes_body_transform(const motes_world* world, motes_body body,
                                  motes_transform* transform);

/// The path of a ball, or of a point.
typedef struct motes_ray {
    motes_vec3 from, to;
    float radius;
    uint32_t ignored_layers;
} motes_ray;

typedef struct motes_ray_hit {
    size_t struct_size;
    motes_body body;
    float fraction; ///< Of the way; 0 for a ray that starts inside.
    motes_vec3 point, normal;
    uint64_t body_id;
} motes_ray_hit;

/// The nearest body along the ray. MOTES_NOT_FOUND if there is none.
motes_status motes_world_cast(const motes_world* world, const motes_ray* ray, motes_ray_hit* hit);

typedef struct motes_overlap {
    motes_body body;
    uint64_t body_id;
} motes_overlap;

/// The bodies that touch the region. `*count` gets how many, which may be more than `capacity`.
motes_status motes_world_overlaps(const motes_world* world, const motes_region* region,
                                  motes_overlap* overlaps, size_t capacity, size_t* count);

typedef struct motes_sweep_answer {
    bool hit;
    float fraction;      ///< Of the way, from 0 to 1.
    motes_vec3 normal;   ///< Out of the body. Not zero.
    motes_vec3 velocity; ///< Of the body's surface there.
    uint64_t body_id;
} motes_sweep_answer;

/// Fills in an answer for each ray that hits something; they come as misses.
typedef void (*motes_sweeper)(void* user, const motes_ray* rays, motes_sweep_answer* answers,
                              size_t count);

/// Lets the game's own physics answer for particles' paths, beside the bodies. Null turns it off.
motes_status motes_world_set_sweeper(motes_world* world, motes_sweeper sweeper, void* user);

// Snapshots. Their bytes are the same on any processor, and in C and C++.

typedef struct motes_save_options {
    size_t struct_size;
    bool no_checksum; ///< Quicker, for bytes that never leave memory, as in a rollback.
} motes_save_options;

/// These replace what `bytes` holds with a snapshot: of the instances, the bodies and the clock, or
/// of one instance. `options` may be null.
motes_status motes_world_save(motes_world* world, const motes_save_options* options,
                              motes_buffer* bytes, motes_error* error);
motes_status motes_instance_save(motes_world* world, motes_instance instance,
                                 const motes_save_options* options, motes_buffer* bytes,
                                 motes_error* error);

/// Puts the world back, and handles mean what they meant then. Its effects are found among
/// `effects` and those that are playing, also if they have been edited since. MOTES_BAD_SNAPSHOT
/// changes nothing.
motes_status motes_world_restore(motes_world* world, const void* bytes, size_t size,
                                 motes_effect* const* effects, size_t effect_count,
                                 motes_error* error);
/// Puts one instance back to a snapshot of any instance of its effect, or of an earlier edit of it.
motes_status motes_instance_restore(motes_world* world, motes_instance instance, const void* bytes,
                                    size_t size, motes_error* error);

/// Takes the instance to an age, by stepping it with its present pose and parameters.
motes_status motes_instance_seek(motes_world* world, motes_instance instance, double seconds,
                                 motes_error* error);

/// These give another effect to one live instance, or to all those of `old`. Particles live on.
motes_status motes_instance_swap_effect(motes_world* world, motes_instance instance,
                                        const motes_effect* effect, motes_error* error);
motes_status motes_world_swap_effect(motes_world* world, const motes_effect* old,
                                     const motes_effect* effect, motes_error* error);

// Cameras.

/// Matrices are column by column, as OpenGL stores them.
typedef struct motes_camera {
    /// World to view space, with no scale. That looks along -z, or with left-handed axes or y down
    /// along either z.
    float view[16];
    float projection[16];  ///< View space to clip space, with any range of depth.
    int32_t width, height; ///< Of the picture, in pixels.
} motes_camera;

typedef struct motes_perspective_view {
    size_t struct_size;
    motes_vec3 eye, target;
    motes_vec3 up;                 ///< By default the up of `axes`.
    float fov_degrees;             ///< From the bottom of the picture to its top; by default 45.
    float near_distance;           ///< By default 0.1.
    float far_distance;            ///< By default 1000.
    motes_axes axes;               ///< The world's.
    motes_depth_range depth_range; ///< By default OpenGL's.
} motes_perspective_view;

typedef struct motes_orthographic_view {
    size_t struct_size;
    motes_vec3 center;  ///< The point in the middle of the picture.
    motes_vec3 forward; ///< By default it sees a 2D effect from the front.
    motes_vec3 up;      ///< By default the up of `axes`.
    float height;       ///< World units from the bottom of the picture to its top; by default 2.
    float depth;        ///< Of what is seen, half of it before `center`; by default 2000.
    uint32_t padding;   ///< Never read.
    motes_axes axes;    ///< The world's.
    motes_depth_range depth_range; ///< By default OpenGL's.
} motes_orthographic_view;

motes_status motes_perspective_camera(const motes_perspective_view* view, int32_t width,
                                      int32_t height, motes_camera* camera);
motes_status motes_orthographic_camera(const motes_orthographic_view* view, int32_t width,
                                       int32_t height, motes_camera* camera);

/// The cameras that budgets measure distance and sight from, until the next call: at most 8.
motes_status motes_world_set_viewers(motes_world* world, const motes_camera* viewers, size_t count);

// Draw lists. docs/drawing.md says how to draw each record.

/// Colours here are half floats, ready to multiply a premultiplied texel.
typedef struct motes_billboard {
    motes_vec3 position;
    float width, height;
    float rotation; ///< Radians, anticlockwise as seen.
    uint16_t color[4];
} motes_billboard;

/// The point (x, y, z) of its shape is at `position` + x `right` + y `up` + z `front`.
typedef struct motes_sprite {
    motes_vec3 position, right, up, front;
    uint16_t color[4];
    float frame[4]; ///< x, y, width and height, in shares of the texture from its top left.
    float next_frame[4];
    float frame_mix;
    float erosion;
} motes_sprite;

/// A vertex of a triangle strip.
typedef struct motes_ribbon_vertex {
    motes_vec3 position;
    float u, v;
    uint16_t erosion, width; ///< Half floats.
    uint16_t color[4];
} motes_ribbon_vertex;

float motes_unpack_half(uint16_t half);

/// What a batch's records are. A renderer skips a layout that it does not know.
enum {
    MOTES_LAYOUT_BILLBOARD = 0, ///< `motes_billboard`.
    MOTES_LAYOUT_SPRITE = 1,    ///< `motes_sprite`, whose shape is a unit square.
    MOTES_LAYOUT_MESH = 2,      ///< `motes_sprite`, whose shape is the batch's mesh.
    MOTES_LAYOUT_RIBBON = 3     ///< `motes_ribbon_vertex`.
};

/// Each is the OpenGL factor of the same name.
enum {
    MOTES_BLEND_ZERO = 0,
    MOTES_BLEND_ONE = 1,
    MOTES_BLEND_SOURCE_COLOR = 2,
    MOTES_BLEND_ONE_MINUS_SOURCE_COLOR = 3,
    MOTES_BLEND_SOURCE_ALPHA = 4,
    MOTES_BLEND_ONE_MINUS_SOURCE_ALPHA = 5,
    MOTES_BLEND_DESTINATION_ALPHA = 6,
    MOTES_BLEND_ONE_MINUS_DESTINATION_ALPHA = 7,
    MOTES_BLEND_DESTINATION_COLOR = 8,
    MOTES_BLEND_ONE_MINUS_DESTINATION_COLOR = 9,
    MOTES_BLEND_SOURCE_ALPHA_SATURATE = 10
};

enum { MOTES_CULL_NONE = 0, MOTES_CULL_BACK = 1, MOTES_CULL_FRONT = 2 };

/// Records that one draw call draws. Its pointers are valid for as long as its list is.
typedef struct motes_batch {
    size_t struct_size;
    const char* texture; ///< "builtin:NAME", a "data:" URI or a path.
    uint64_t texture_id; ///< A key for the renderer's cache.
    const char* mesh;    ///< Null but for MOTES_LAYOUT_MESH.
    uint64_t mesh_id;
    uint32_t layout;
    uint32_t source_factor, destination_factor; ///< Of the blend.
    bool size_in_pixels;                        ///< Only for billboards.
    bool disc, repeat, solid, rounded;          ///< These and the next six are the material.
    float softness, lighting, distortion, erosion_edge, specular, shininess;
    const void* data;
    size_t stride; ///< Bytes from one record to the next.
    size_t count;
    bool nearest, mirror, clamp_u, clamp_v; ///< More of the material. `nearest` is its filter.
    const char* host_material;              ///< The `name` of its emitters' `material`, or "".
    /// What each record has beyond its layout, in the same order. Null if there is nothing.
    const void* extras;
    size_t extras_stride;
    int32_t layer;
    uint32_t cull;
    float fog;          ///< The share of the scene's fog that it takes.
    const void* opaque; ///< For the calls that take a batch.
} motes_batch;

/// What an attribute means, and so how it has followed the host's conventions.
enum {
    MOTES_ATTRIBUTE_NUMBER = 0,
    MOTES_ATTRIBUTE_POINT = 1,  ///< A position in world space.
    MOTES_ATTRIBUTE_VECTOR = 2, ///< An offset or a velocity in world space.
    MOTES_ATTRIBUTE_LENGTH = 3,
    MOTES_ATTRIBUTE_COLOR = 4, ///< As a record's colour.
    MOTES_ATTRIBUTE_ANGLE = 5  ///< Radians, anticlockwise as seen.
};

enum { MOTES_TYPE_FLOAT32 = 0, MOTES_TYPE_FLOAT16 = 1 };

enum {
    MOTES_STREAM_RECORDS = 0, ///< A batch's `data`.
    MOTES_STREAM_EXTRAS = 1   ///< A batch's `extras`.
};

/// One row of the table that describes a batch's data.
typedef struct motes_attribute {
    size_t struct_size;
    const char* name; ///< Valid for as long as the batch's list is.
    uint32_t kind, type;
    uint32_t parts; ///< From 1 to 4.
    uint32_t stream;
    uint32_t offset; ///< In bytes, within one element of its stream.
} motes_attribute;

/// The members of its record, and then its extras. MOTES_NOT_FOUND past the last.
motes_status motes_batch_attribute(const motes_batch* batch, size_t index,
                                   motes_attribute* attribute);
motes_status motes_batch_find_attribute(const motes_batch* batch, const char* name,
                                        motes_attribute* attribute);

/// One particle of an emitter of the type `light`.
typedef struct motes_point_light {
    motes_vec3 position;
    float range;       ///< Where it has faded out.
    motes_color color; ///< Times the particle's alpha. Its own alpha is 1.
} motes_point_light;

/// All that there is to draw, in order. Another thread may read it while the world advances.
typedef struct motes_draw_list motes_draw_list;

/// How the instances of one layer and one sort key follow each other in a list.
enum {
    MOTES_ORDER_AUTOMATIC = 0, ///< Far to near, but for 2D effects in a parallel projection.
    MOTES_ORDER_FAR_TO_NEAR = 1,
    MOTES_ORDER_AS_PLAYED = 2,
    MOTES_ORDER_BY_EFFECT = 3 ///< Whatever the sort keys. It gives the fewest batches.
};

typedef struct motes_draw_options {
    size_t struct_size;
    bool keep_unseen;                ///< Culls nothing, for a list that other cameras draw too.
    const motes_instance* instances; ///< If `has_instances`, only these.
    size_t instance_count;
    /// Where to write the records, such as a mapped buffer, at a multiple of 16 bytes. The batches
    /// then point into it, unless it is too small or not aligned: none does then.
    void* memory;
    size_t memory_size;
    int32_t min_layer, max_layer; ///< If `has_layers`, only these layers, both included.
    uint32_t camera_mask;         ///< Only the instances that share a bit; by default all bits.
    uint32_t order;
    bool has_instances;
    bool has_layers;
    bool motion_vectors; ///< Gives each record the extra attribute "previous_position".
} motes_draw_options;

/// Gives the world's own list, which is valid until the next such call. A null camera looks along
/// -z and sees all. `options` may be null.
motes_status motes_world_draw_list(motes_world* world, const motes_camera* camera,
                                   const motes_draw_options* options, const motes_draw_list** list);

/// Makes an empty list that the host keeps: one for each view, or for each frame in flight. Any
/// thread may read or destroy it, also after the world that filled it is gone.
motes_status motes_draw_list_create(motes_draw_list** list);
void motes_draw_list_destroy(motes_draw_list* list);
/// As `motes_world_draw_list`, into a list of the host's, whose memory it reuses.
motes_status motes_world_fill_draw_list(motes_world* world, const motes_camera* camera,
                                        const motes_draw_options* options, motes_draw_list* list);
/// The `memory_size` that would hold all the records of a list that the host keeps.
size_t motes_draw_list_bytes(const motes_draw_list* list);

size_t motes_draw_list_count(const motes_draw_list* list);
motes_status motes_draw_list_batch(const motes_draw_list* list, size_t index, motes_batch* batch);
/// The brightest first. `*count` gets how many.
const motes_point_light* motes_draw_list_lights(const motes_draw_list* list, size_t* count);

/// A draw list as indexed triangles, for a renderer without instancing. It reuses its memory.
typedef struct motes_quads motes_quads;

typedef struct motes_quad_vertex {
    motes_vec3 position; ///< In world space.
    float u, v;          ///< From the texture's top left.
    float color[4];      ///< Ready to multiply a premultiplied texel.
} motes_quad_vertex;

/// One batch's triangles. The vertices are those of the whole list.
typedef struct motes_triangles {
    size_t struct_size;
    const motes_quad_vertex* vertices;
    size_t vertex_count;
    const uint32_t* indices;
    size_t index_count;
    const motes_vec3* normals; ///< One for each vertex, of length 1.
    /// Red, green, blue and alpha for each vertex. A colour that exceeds 1 keeps its hue.
    const uint8_t (*colors)[4];
} motes_triangles;

/// `loaders` may be null. Its `load_mesh` is asked once for each mesh that is not built in; one
/// that it does not give is a cube.
motes_status motes_quads_create(const motes_loaders* loaders, motes_quads** quads);
void motes_quads_destroy(motes_quads* quads);
/// Replaces what it holds, for the camera that the list was made for.
motes_status motes_quads_build(motes_quads* quads, const motes_draw_list* list);
/// Valid until the next build.
motes_status motes_quads_batch(const motes_quads* quads, size_t index, motes_triangles* triangles);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
