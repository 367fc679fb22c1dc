#include "core/c/handles.hpp"
#include "core/c/plain_data.hpp"

#include <algorithm>
#include <limits>

// The host's reading and changing of live particles.
namespace motes::detail::c {
namespace {

ParticleChange change_of(const motes_particle_values& values) {
    if (values.given >= 2 * MOTES_GIVEN_USER_DATA) misuse("a bit of `given` is unknown");
    const auto given = [&](std::uint32_t bit, auto value) {
        return (values.given & bit) != 0 ? std::optional(value) : std::nullopt;
    };
    return {values.id,
            {.position = given(MOTES_GIVEN_POSITION, from_c(values.position)),
             .velocity = given(MOTES_GIVEN_VELOCITY, from_c(values.velocity)),
             .size = given(MOTES_GIVEN_SIZE, values.size),
             .color = given(MOTES_GIVEN_COLOR, from_c(values.color)),
             .life = given(MOTES_GIVEN_LIFE, values.life),
             .user_data = given(MOTES_GIVEN_USER_DATA, values.user_data)}};
}

/// As `with_instance`, if the instance has the emitter.
template <class Handle, class Act>
motes_status with_emitter(Handle* world, motes_instance instance, size_t emitter, Act act) {
    return with_instance(world, instance, [&](auto& own) -> motes_status {
        if (emitter >= own.emitter_count({instance})) return MOTES_NOT_FOUND;
        act(own);
        return MOTES_OK;
    });
}

/// Sets `done` to the number that `act(World&)` returns, or to 0.
template <class Act>
motes_status count_done(motes_world* world, motes_instance instance, size_t emitter, size_t* done,
                        Act act) {
    std::size_t count = 0;
    const motes_status status =
        with_emitter(world, instance, emitter, [&](World& own) { count = act(own); });
    if (done != nullptr) *done = count;
    return status;
}

motes_particle particle_of(const Particle& particle) {
    return {.struct_size = 0,
            .id = particle.id,
            .age = particle.age,
            .life = particle.life,
            .position = to_c(particle.position),
            .velocity = to_c(particle.velocity),
            .size = particle.size,
            .rotation = particle.rotation,
            .color = to_c(particle.color),
            .user_data = particle.user_data};
}

motes_chunk chunk_of(const Chunk& chunk) {
    const auto& [r, g, b, a] = chunk.color;
    return {.struct_size = sizeof(motes_chunk),
            .instance = chunk.instance.id,
            .emitter = chunk.emitter,
            .count = chunk.count,
            .dt = chunk.dt,
            .time = chunk.time,
            .position = {chunk.position.x.data(), chunk.position.y.data(), chunk.position.z.data()},
            .velocity = {chunk.velocity.x.data(), chunk.velocity.y.data(), chunk.velocity.z.data()},
            .life = chunk.life.data(),
            .size = chunk.size.data(),
            .rotation = chunk.rotation.data(),
            .spin = chunk.spin.data(),
            .color = {r.data(), g.data(), b.data(), a.data()},
            .age = chunk.age.data(),
            .id = chunk.id.data(),
            .user_data = chunk.user_data.data(),
            .attributes = &chunk};
}

/// Where the world keeps the host's callback of this name.
std::size_t callback_index(motes_world& world, std::string_view name) {
    const auto has_name = [&](const auto& kept) { return std::ranges::equal(kept.name, name); };
    const auto index = static_cast<std::size_t>(std::ranges::find_if(world.callbacks, has_name) -
                                                world.callbacks.begin());
    const HeapScope scope(world.heap.get());
    if (index == world.callbacks.size()) world.callbacks.push_back({{name.begin(), name.end()}});
    return index;
}

} // namespace

extern "C" {

motes_status motes_emitter_add(motes_world* world, motes_instance instance, size_t emitter,
                               const motes_particle_values* particles, size_t count, size_t* done) {
    return count_done(world, instance, emitter, done, [&](World& own) {
        const auto each = [&](std::size_t i) {
            return change_of(read_struct(required(particles), i)).to;
        };
        return own.add_particles({instance}, emitter,
                                 fill_array(*world, world->scratch.added, count, each));
    });
}

motes_status motes_emitter_change(motes_world* world, motes_instance instance, size_t emitter,
                                  const motes_particle_values* changes, size_t count,
                                  size_t* done) {
    return count_done(world, instance, emitter, done, [&](World& own) {
        const auto each = [&](std::size_t i) {
            return change_of(read_struct(required(changes), i));
        };
        return own.change_particles({instance}, emitter,
                                    fill_array(*world, world->scratch.changed, count, each));
    });
}

motes_status motes_emitter_remove(motes_world* world, motes_instance instance, size_t emitter,
                                  const uint64_t* ids, size_t count, size_t* done) {
    return count_done(world, instance, emitter, done, [&](World& own) {
        return own.remove_particles({instance}, emitter, span_of(ids, count));
    });
}

motes_status motes_emitter_particles(const motes_world* world, motes_instance instance,
                                     size_t emitter, const motes_region* region,
                                     motes_particle* particles, size_t capacity, size_t* count) {
    if (count != nullptr) *count = 0;
    return with_emitter(world, instance, emitter, [&](const World& own) {
        const auto find = [&](const auto& within) {
            if (capacity == 0) {
                *required(count) = own.count_particles({instance}, emitter, within);
                return;
            }
            own.find_particles({instance}, emitter, within, world->scratch.particles);
            write_items(world->scratch.particles, particles, capacity, count, particle_of);
        };
        constexpr float end = std::numeric_limits<float>::infinity();
        if (region == nullptr) return find(Bounds{{-end, -end, -end}, {end, end, end}});
        visit_region(read_struct(region), find);
    });
}

motes_status motes_emitter_counts(const motes_world* world, motes_instance instance, size_t emitter,
                                  motes_counts* counts) {
    return with_emitter(world, instance, emitter, [&](const World& own) {
        write_struct(counts, to_c(own.counts({instance}, emitter)));
    });
}

float* motes_chunk_attribute(const motes_chunk* chunk, const char* name, size_t part) {
    return or_zero([&] {
        const auto* own = static_cast<const Chunk*>(required(chunk)->attributes);
        const AttributeSpan found = required(own)->attribute(required(name));
        return part < found.parts.size() ? found.parts[part].data() : nullptr;
    });
}

motes_status motes_world_set_callback(motes_world* world, const char* name, motes_callback callback,
                                      void* user) {
    return with_world(world, [&](World& own) {
        // A `std::function` holds two words with no allocation of its own.
        const std::size_t index = callback_index(*world, required(name));
        const auto call = [world, index](const Chunk& chunk) {
            const InCallback running(*world);
            const motes_chunk given = chunk_of(chunk);
            world->callbacks[index].call(world->callbacks[index].user, &given);
        };
        if (!own.set_callback(name, callback != nullptr ? call : Callback())) return false;
        world->callbacks[index].call = callback;
        world->callbacks[index].user = user;
        return true;
    });
}

} // extern "C"

} // namespace motes::detail::c
