#include "core/c/handles.hpp"
#include "core/c/plain_data.hpp"

namespace motes::detail::c {
namespace {

std::span<const ParticleEvent> events_of(const World& world, motes_event_type type) {
    switch (type) {
    case MOTES_EVENT_HIT: return world.hits();
    case MOTES_EVENT_BIRTH: return world.births();
    case MOTES_EVENT_DEATH: return world.deaths();
    default: misuse("the type of event is unknown");
    }
}

motes_event copy_of_event(const ParticleEvent& event) {
    return {.struct_size = 0,
            .instance = event.instance.id,
            .emitter = event.emitter,
            .particle_id = event.particle_id,
            .body_id = event.body_id,
            .user_data = event.user_data,
            .point = to_c(event.point),
            .normal = to_c(event.normal),
            .velocity = to_c(event.velocity),
            .time = event.time,
            .size = event.size,
            .color = to_c(event.color)};
}

motes_ended copy_of_ended(const Ended& ended) {
    return {0, ended.instance.id, ended.killed, ended.user_data};
}

} // namespace

extern "C" {

const motes_particle_event* motes_world_events(const motes_world* world, motes_event_type type,
                                               size_t* count) {
    const std::span events =
        read_world(world, [&](const World& own) { return events_of(own, type); });
    return hand_over<motes_particle_event>(events, count);
}

const motes_ended_event* motes_world_ended_events(const motes_world* world, size_t* count) {
    const std::span ended = read_world(world, [](const World& own) { return own.ended(); });
    return hand_over<motes_ended_event>(ended, count);
}

size_t motes_world_event_count(const motes_world* world, motes_event_type type) {
    return read_world(world, [&](const World& own) { return events_of(own, type).size(); });
}

motes_status motes_world_event(const motes_world* world, motes_event_type type, size_t index,
                               motes_event* event) {
    return with_world(world, [&](const World& own) {
        return write_item(events_of(own, type), index, event, copy_of_event);
    });
}

size_t motes_world_ended_count(const motes_world* world) {
    return read_world(world, [](const World& own) { return own.ended().size(); });
}

motes_status motes_world_ended(const motes_world* world, size_t index, motes_ended* ended) {
    return with_world(world, [&](const World& own) {
        return write_item(own.ended(), index, ended, copy_of_ended);
    });
}

} // extern "C"

} // namespace motes::detail::c
