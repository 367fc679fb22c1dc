#include "c/handles.hpp"
#include "c/plain_data.hpp"

#include <limits>

// Worlds, their clocks and their events.
namespace motes::detail::c {
namespace {

WorldSettings settings_of(const motes_world_settings& given) {
    if (given.max_particles > std::numeric_limits<std::uint32_t>::max())
        throw Misuse{"max_particles must be below 2^32"};
    WorldSettings settings;
    settings.step_rate = or_default(given.step_rate, settings.step_rate);
    settings.max_frame_seconds = or_default(given.max_frame_seconds, settings.max_frame_seconds);
    settings.max_particles =
        or_default(static_cast<std::uint32_t>(given.max_particles), settings.max_particles);
    settings.seed = given.seed;
    if (given.simd != nullptr) settings.simd = given.simd;
    settings.jobs.threads = or_default(given.threads, settings.jobs.threads);
    if (given.run_jobs != nullptr) {
        settings.jobs.run = [run = given.run_jobs, user = given.jobs_user](std::size_t count,
                                                                           const Jobs::Task& task) {
            const motes_task call = [](void* context, std::size_t index) {
                (*static_cast<const Jobs::Task*>(context))(index);
            };
            run(user, count, call, const_cast<Jobs::Task*>(&task));
        };
    }
    return settings;
}

std::span<const ParticleEvent> events_of(const World& world, motes_event_type type) {
    switch (type) {
    case MOTES_EVENT_HIT: return world.hits();
    case MOTES_EVENT_BIRTH: return world.births();
    case MOTES_EVENT_DEATH: return world.deaths();
    default: throw Misuse{"the type of event is unknown"};
    }
}

/// What `read(const World&)` returns, or 0.
template <class Read>
auto read_world(const motes_world* world, Read read) noexcept {
    decltype(read(world->world)) value{};
    with_world(world, [&](const World& own) { value = read(own); });
    return value;
}

} // namespace

extern "C" {

motes_quat motes_rotation_about(motes_vec3 axis, float degrees) {
    return std::bit_cast<motes_quat>(rotation_about(from_c(axis), degrees));
}

motes_status motes_world_create(const motes_world_settings* settings, motes_world** world,
                                motes_error* error) {
    return create(world, error, [&](motes_world*& made) -> motes_status {
        Result<World> own = World::create(settings_of(read_struct(settings)));
        if (!own) return fail(MOTES_INVALID_ARGUMENT, own.error(), error);
        made = new motes_world{*std::move(own)};
        return MOTES_OK;
    });
}

void motes_world_destroy(motes_world* world) {
    delete world;
}

motes_status motes_world_advance(motes_world* world, double dt, motes_advanced* advanced) {
    return with_world(world, [&](World& own) {
        // A wrong size must be found before time passes.
        if (advanced != nullptr) write_struct(advanced, {});
        const auto [steps, skipped] = own.advance(dt);
        if (advanced != nullptr) write_struct(advanced, {0, steps, skipped});
    });
}

motes_status motes_world_step(motes_world* world) {
    return with_world(world, [](World& own) { own.step(); });
}

motes_status motes_world_set_time_scale(motes_world* world, double scale) {
    return with_world(world, [&](World& own) { return own.set_time_scale(scale); });
}

motes_status motes_world_set_detail(motes_world* world, float detail) {
    return with_world(world, [&](World& own) { return own.set_detail(detail); });
}

motes_status motes_world_shift_origin(motes_world* world, motes_vec3 offset) {
    return with_world(world, [&](World& own) { return own.shift_origin(from_c(offset)); });
}

motes_status motes_world_counts(const motes_world* world, motes_counts* counts) {
    return with_world(world, [&](const World& own) { write_struct(counts, to_c(own.counts())); });
}

uint64_t motes_world_hash(const motes_world* world) {
    return read_world(world, [](const World& own) { return own.hash(); });
}

uint64_t motes_world_step_count(const motes_world* world) {
    return read_world(world, [](const World& own) { return own.step_count(); });
}

size_t motes_world_particle_bytes(const motes_world* world) {
    return read_world(world, [](const World& own) { return own.particle_bytes(); });
}

size_t motes_world_event_count(const motes_world* world, motes_event_type type) {
    return read_world(world, [&](const World& own) { return events_of(own, type).size(); });
}

motes_status motes_world_event(const motes_world* world, motes_event_type type, size_t index,
                               motes_event* event) {
    return with_world(world, [&](const World& own) {
        const std::span events = events_of(own, type);
        if (index >= events.size()) return MOTES_NOT_FOUND;
        const ParticleEvent& found = events[index];
        write_struct(event, {.struct_size = 0,
                             .instance = found.instance.id,
                             .emitter = found.emitter,
                             .particle_id = found.particle_id,
                             .body_id = found.body_id,
                             .user_data = found.user_data,
                             .point = to_c(found.point),
                             .normal = to_c(found.normal),
                             .velocity = to_c(found.velocity),
                             .time = found.time});
        return MOTES_OK;
    });
}

size_t motes_world_ended_count(const motes_world* world) {
    return read_world(world, [](const World& own) { return own.ended().size(); });
}

motes_status motes_world_ended(const motes_world* world, size_t index, motes_ended* ended) {
    return with_world(world, [&](const World& own) {
        if (index >= own.ended().size()) return MOTES_NOT_FOUND;
        const Ended& found = own.ended()[index];
        write_struct(ended, {0, found.instance.id, found.killed, found.user_data});
        return MOTES_OK;
    });
}

} // extern "C"

} // namespace motes::detail::c
