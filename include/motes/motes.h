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
    MOTES_INTERNAL_ERROR = 8    ///< A callback threw, or motes has a fault. Destroy the world.
};

/// What a status means, in a few words. Never null.
const char* motes_status_text(motes_status status);

/// Filled in by a call that has more to say than its status. The pointer to one may be null.
typedef struct motes_error {
    uint32_t line;   ///< In an effect file, from 1; or 0.
    uint32_t column; ///< Likewise, in characters.
    char text[2040]; ///< "FILE:LINE:COLUMN: cause". Empty on success. A longer one is cut short.
} motes_error;

// Plain data. Axes are right-handed, with +y up.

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

/// Likewise a mesh such as "builtin:cube", of `motes_mesh_vertex`, with three `uint32_t` indices
/// for each triangle. It fits between -0.5 and 0.5 on each axis, as particles draw it.
motes_status motes_generate_mesh(const char* source, motes_buffer* vertices, motes_buffer* indices);

/// The host's own ways to open files. Any may be null. Each resizes and fills its buffers, and
/// returns false if it cannot.
typedef struct motes_loaders {
    size_t struct_size;
    void* user;
    /// Gives the bytes of an effect file, in place of the file system.
    bool (*read_file)(void* user, const char* path, motes_buffer* bytes);
    /// These give files that an effect emits from, in the forms of the two calls above.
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

/// Likewise from `size` bytes of text in memory. Errors name `path`, and relative paths start from
/// its folder; it may be null.
motes_status motes_effect_read(const char* text, size_t size, const char* path,
                               const motes_loaders* loaders, motes_effect** effect,
                               motes_error* error);

/// Likewise a preset, such as "fire".
motes_status motes_effect_load_preset(const char* name, motes_effect** effect, motes_error* error);

void motes_effect_destroy(motes_effect* effect);

/// The presets, in order of name. Null past the last.
const char* motes_preset_name(size_t index);

/// What is valid but most likely a mistake, such as an emitter that spawns itself without bound.
/// MOTES_NOT_FOUND past the last.
motes_status motes_effect_warning(const motes_effect* effect, size_t index, motes_error* warning);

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

// Worlds.

/// Holds and simulates instances. Use one from one thread at a time.
typedef struct motes_world motes_world;

typedef void (*motes_task)(void* context, size_t index);

/// The host's job system. It must call `task(context, index)` once with each index below `count`,
/// on any threads and in any order, and return when all have returned.
typedef void (*motes_run_jobs)(void* user, size_t count, motes_task task, void* context);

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

// Instances.

/// Names one playing of an effect in the world that made it. It is never 0, and never used twice
/// unless the world is restored. The same calls give the same numbers in any world, as rollback and
/// lockstep need, so a world cannot tell another's handle from its own: keep each with its world.
typedef uint64_t motes_instance;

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
} motes_play_options;

/// Starts an instance. `options` and `instance` may be null. On failure, `*instance` is 0.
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
/// out for want of room, for having died, or for not being finite. As in C++, an emitter that the
/// effect lacks is no error: it holds no particles, and takes none.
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
/// are, which may be more than `capacity`. With a region and a `capacity` of 0, it only counts.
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

/// In world space.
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
} motes_event;

/// Events are in order of time, from the emitters that report them.
size_t motes_world_event_count(const motes_world* world, motes_event_type type);
motes_status motes_world_event(const motes_world* world, motes_event_type type, size_t index,
                               motes_event* event);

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
    MOTES_GEOMETRY_WALLS = 4,        ///< Likewise. All that is outside the box is solid.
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
    float view[16];        ///< World to view space, which looks along -z. No scale.
    float projection[16];  ///< View space to OpenGL's clip space.
    int32_t width, height; ///< Of the picture, in pixels.
} motes_camera;

typedef struct motes_perspective_view {
    size_t struct_size;
    motes_vec3 eye, target;
    motes_vec3 up;       ///< By default +y.
    float fov_degrees;   ///< From the bottom of the picture to its top; by default 45.
    float near_distance; ///< By default 0.1.
    float far_distance;  ///< By default 1000.
} motes_perspective_view;

typedef struct motes_orthographic_view {
    size_t struct_size;
    motes_vec3 center;  ///< The point in the middle of the picture.
    motes_vec3 forward; ///< By default -z.
    motes_vec3 up;      ///< By default +y.
    float height;       ///< World units from the bottom of the picture to its top; by default 2.
    float depth;        ///< Of what is seen, half of it before `center`; by default 2000.
} motes_orthographic_view;

motes_status motes_perspective_camera(const motes_perspective_view* view, int32_t width,
                                      int32_t height, motes_camera* camera);
motes_status motes_orthographic_camera(const motes_orthographic_view* view, int32_t width,
                                       int32_t height, motes_camera* camera);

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
} motes_batch;

/// All that there is to draw, in order. It belongs to its world, and is valid until that one's next
/// `motes_world_draw_list`. Another thread may read it while the world advances.
typedef struct motes_draw_list motes_draw_list;

typedef struct motes_draw_options {
    size_t struct_size;
    bool keep_unseen; ///< Culls nothing, for a list that other cameras draw too.
} motes_draw_options;

/// A null camera looks along -z and sees all. `options` may be null.
motes_status motes_world_draw_list(motes_world* world, const motes_camera* camera,
                                   const motes_draw_options* options, const motes_draw_list** list);

size_t motes_draw_list_count(const motes_draw_list* list);
motes_status motes_draw_list_batch(const motes_draw_list* list, size_t index, motes_batch* batch);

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
