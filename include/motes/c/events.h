#ifndef MOTES_C_EVENTS_H
#define MOTES_C_EVENTS_H

// Events: those of the last `advance` or `step`, until the next one.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/instance.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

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

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
