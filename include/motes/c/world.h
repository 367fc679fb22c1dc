#ifndef MOTES_C_WORLD_H
#define MOTES_C_WORLD_H

// A world: its settings, its clock, its forces and its costs.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/effect.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// Holds and simulates instances. Use a world from one thread at a time.
typedef struct motes_world motes_world;

typedef void (*motes_task)(void* context, size_t index);

/// The host's job system. It must call `task(context, index)` once with each index below `count`,
/// on any threads and in any order, and return when all have returned.
typedef void (*motes_run_jobs)(void* user, size_t count, motes_task task, void* context);

/// Where a world gets its memory. Give both functions, or neither. They may be called from several
/// jobs at once, and must work until the world, and each list that it has filled, is gone.
typedef struct motes_allocator {
    /// Gives a block, or null if there is no memory. `alignment` is a power of 2, from 16 to 64.
    void* (*allocate)(void* user, size_t bytes, size_t alignment);
    /// Frees a block, given the size and the alignment that it was asked for with.
    void (*free)(void* user, void* block, size_t bytes, size_t alignment);
    void* user;
} motes_allocator;

/// Tells the host's profiler what a world is doing. Give both functions, or neither. Zones nest,
/// and each ends on the thread on which it began. Neither function may call the world.
typedef struct motes_profiler {
    /// Begins a zone. `zone` is a literal, such as "motes::move". `effect` is a name, or "" for
    /// many effects.
    void (*begin)(void* user, const char* zone, const char* effect);
    void (*end)(void* user);
    void* user;
} motes_profiler;

/// What happens when an effect is played that already has its most instances.
enum {
    MOTES_AT_CAP_REPLACE_OLDEST = 0,   ///< Kills the oldest instance of the lowest priority.
    MOTES_AT_CAP_REPLACE_FARTHEST = 1, ///< Kills the farthest instance of the lowest priority.
    MOTES_AT_CAP_REFUSE = 2            ///< Does not play the new instance.
};

/// What an effect may cost. A field that is 0 sets no limit. See docs/how-to/budgets.md.
typedef struct motes_budget {
    size_t struct_size;
    uint32_t max_instances;
    uint32_t at_cap;
    float full_detail_distance; ///< An instance's detail falls beyond this distance.
    float sleep_distance;       ///< An instance sleeps beyond this distance.
    /// An instance sleeps while it is hidden, or outside every viewer's frustum.
    bool sleep_unseen;
} motes_budget;

typedef struct motes_world_settings {
    size_t struct_size;
    double step_rate;         ///< Steps a second; by default 60.
    double max_frame_seconds; ///< `advance` skips what a frame has beyond this; by default 0.25.
    uint64_t max_particles;   ///< The most that are live at once; by default 16 million.
    uint64_t seed;            ///< Gives seeds to instances played without one.
    const char* simd;         ///< One of `motes_simd_target`; by default the best.
    /// The host's job system. Callbacks and sweepers stay on the calling thread.
    motes_run_jobs run_jobs;
    void* jobs_user;
    size_t threads; ///< The most tasks that `run_jobs` is given at once, up to 256; by default 1.
    float units_per_meter; ///< 100 for centimetres; by default 1.
    motes_axes axes;
    motes_color_space color_space; ///< The colour space of draw lists. All other colours are sRGB.
    motes_depth_range depth_range; ///< The clip-space depths of the host's cameras.
    /// The budget of each effect that `motes_world_set_budget` has not named.
    const motes_budget* budget;
    motes_allocator allocator;
    motes_profiler profiler;
} motes_world_settings;

/// The name of a SIMD target that this processor can run, counted from the best to "scalar". Null
/// past the last.
const char* motes_simd_target(size_t index);

/// Makes a world. `settings` may be null. On failure, `*world` is null.
motes_status motes_world_create(const motes_world_settings* settings, motes_world** world,
                                motes_error* error);
/// Destroys a world. Do not call this from one of the world's own callbacks.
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

/// Sets the world's time scale, from 0 to 100, which multiplies each `dt`.
motes_status motes_world_set_time_scale(motes_world* world, double scale);
/// Sets the world's level of detail, from 0 to 1. It multiplies each instance's own level, and so
/// thins births.
motes_status motes_world_set_detail(motes_world* world, float detail);
/// Adds `offset` to every position, bodies included.
motes_status motes_world_shift_origin(motes_world* world, motes_vec3 offset);

/// Sets the velocity of the air, which carries the particles of emitters that have
/// `external_forces`.
motes_status motes_world_set_wind(motes_world* world, motes_vec3 velocity);
/// The velocity of the air, as it was last set.
motes_status motes_world_wind(const motes_world* world, motes_vec3* velocity);

/// A sphere that pushes the particles in it, of emitters that have `external_forces`. Strengths are
/// accelerations, and they add up.
typedef struct motes_force_field {
    motes_vec3 position;
    float radius;            ///< Above 0.
    float falloff;           ///< The share of the radius over which it fades, from 0 to 1.
    float attraction;        ///< The acceleration toward `position`. A negative one repels.
    float vortex;            ///< The acceleration round `axis`.
    motes_vec3 axis;         ///< The vortex's axis. With zero it points up.
    motes_vec3 acceleration; ///< An acceleration in one direction, all through the sphere.
    float drag;
} motes_force_field;

/// Replaces the world's force fields: at most 32.
motes_status motes_world_set_force_fields(motes_world* world, const motes_force_field* fields,
                                          size_t count);

/// Gives the instances of an effect, and of any equal one, a budget. A null budget sets no limit.
motes_status motes_world_set_budget(motes_world* world, const motes_effect* effect,
                                    const motes_budget* budget);

typedef struct motes_counts {
    size_t struct_size;
    uint64_t live;
    uint64_t spawned; ///< Born so far: live + died.
    uint64_t died;
    uint64_t dropped;    ///< Never born, because a limit left no room.
    uint64_t non_finite; ///< The dead particles whose state stopped being finite.
} motes_counts;

/// The counts of all particles since the world was made.
motes_status motes_world_counts(const motes_world* world, motes_counts* counts);
/// A hash of the simulation's state. It is the same on every processor, and may change between
/// releases.
uint64_t motes_world_hash(const motes_world* world);
/// The steps taken since the world was made.
uint64_t motes_world_step_count(const motes_world* world);
/// The memory that holds particles, spare room included.
size_t motes_world_particle_bytes(const motes_world* world);

typedef struct motes_memory_stats {
    size_t struct_size;
    size_t bytes, peak_bytes, blocks;
    uint64_t allocations; ///< Calls to allocate so far. A steady frame adds none.
} motes_memory_stats;

/// All that the world has from its allocator, with each list that it has filled.
motes_status motes_world_memory(const motes_world* world, motes_memory_stats* stats);
/// Gives back the memory that the world does not need now. The world's own last draw list and the
/// last frame's events are then not valid.
motes_status motes_world_trim(motes_world* world);

/// What the instances of one effect, and of any that is equal to it, cost a world.
typedef struct motes_effect_cost {
    size_t struct_size;
    const char* effect_name; ///< Valid until the next `motes_world_take_costs`, or a trim.
    size_t instances;
    size_t asleep; ///< How many of the instances sleep.
    uint64_t particles;
    size_t particle_bytes;
    double step_seconds, draw_seconds; ///< Since the costs were last taken.
} motes_effect_cost;

/// Turns on or off the timing of each effect's steps and drawing, which costs a little.
motes_status motes_world_set_measuring(motes_world* world, bool measures);
/// Copies the cost of each effect, the slowest first, and starts all their times again from 0.
/// `*count` gets how many there are, which may be more than `capacity`.
motes_status motes_world_take_costs(motes_world* world, motes_effect_cost* costs, size_t capacity,
                                    size_t* count);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
