#ifndef MOTES_C_WORLD_H
#define MOTES_C_WORLD_H

// A world: its settings, its clock, its forces and its costs.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/effect.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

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

/// What an effect may cost. A field that is 0 sets no limit. See docs/how-to/budgets.md.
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

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
