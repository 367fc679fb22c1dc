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

/// A particle's birth, hit or death, in world space, in the world's own array.
typedef struct motes_particle_event {
    motes_instance instance; ///< The particle's instance, which may have ended since.
    uint64_t reserved;
    size_t emitter;
    uint64_t particle_id;
    uint64_t body_id;   ///< For a hit, the id of the body or the collider.
    uint64_t user_data; ///< What the host gave the particle.
    double time;        ///< The world's time in seconds: the exact moment inside the step.
    motes_vec3 point;
    motes_vec3 normal; ///< For a hit, the unit vector out of the body.
    motes_vec3 velocity;
    float size;        ///< The size as drawn at the event.
    motes_color color; ///< The colour as drawn at the event.
} motes_particle_event;

/// The events of one type in the last `advance` or `step`, in order of time, from the emitters that
/// report them. `*count` gets how many. The host may change the world while it reads them.
const motes_particle_event* motes_world_events(const motes_world* world, motes_event_type type,
                                               size_t* count);

typedef struct motes_ended_event {
    motes_instance instance; ///< The instance's handle, which is now stale.
    uint64_t reserved;
    uint64_t user_data;
    bool killed;
} motes_ended_event;

/// The instances that ended in the last `advance` or `step`, each once. `*count` gets how many.
const motes_ended_event* motes_world_ended_events(const motes_world* world, size_t* count);

/// A copy of one `motes_particle_event`, for a language that cannot read an array in place.
typedef struct motes_event {
    size_t struct_size;
    motes_instance instance; ///< The particle's instance, which may have ended since.
    size_t emitter;
    uint64_t particle_id;
    uint64_t body_id;   ///< For a hit, the id of the body or the collider.
    uint64_t user_data; ///< What the host gave the particle.
    motes_vec3 point;
    motes_vec3 normal; ///< For a hit, the unit vector out of the body.
    motes_vec3 velocity;
    double time; ///< The world's time in seconds: the exact moment inside the step.
    float size;
    motes_color color;
} motes_event;

/// How many events of this type the last `advance` or `step` had.
size_t motes_world_event_count(const motes_world* world, motes_event_type type);
/// Copies one event of the last `advance` or `step`. MOTES_NOT_FOUND past the last.
motes_status motes_world_event(const motes_world* world, motes_event_type type, size_t index,
                               motes_event* event);

/// A copy of one `motes_ended_event`.
typedef struct motes_ended {
    size_t struct_size;
    motes_instance instance; ///< The instance's handle, which is now stale.
    bool killed;
    uint64_t user_data;
} motes_ended;

/// How many instances ended in the last `advance` or `step`.
size_t motes_world_ended_count(const motes_world* world);
/// Copies the event of one instance that ended. MOTES_NOT_FOUND past the last.
motes_status motes_world_ended(const motes_world* world, size_t index, motes_ended* ended);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
