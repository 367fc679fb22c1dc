#include "world/host_particles.hpp"

#include "world/columns.hpp"

#include <algorithm>

namespace motes::detail {

bool open_layout(EmitterState& emitter) {
    const ParticleProgram& open = emitter.program->open;
    if (emitter.particles == &open) return true;
    Store wider;
    wider.reset(open.layout.columns);
    if (!wider.make_room(emitter.store.size())) return false;
    fill_columns(wider, open.layout, emitter.store.size(),
                 [&](std::size_t slot) { return source_in(emitter, slot); });
    emitter.store = std::move(wider);
    emitter.particles = &open;
    return true;
}

void write_given(std::span<const NewParticle> particles, float progress, Machine& machine) {
    std::fill_n(machine.birth_array(birth::rest), particles.size(), 0.0F);
    std::fill_n(machine.birth_array(birth::along), particles.size(), 1.0F);
    std::fill_n(machine.birth_array(birth::progress), particles.size(), progress);
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const auto give = [&](std::size_t first, bool given, std::initializer_list<float> parts) {
            machine.birth_array(birth::is_given + first)[i] = given ? 1 : 0;
            for (const float part : parts) machine.birth_array(birth::given + first++)[i] = part;
        };
        const NewParticle& particle = particles[i];
        const Vec3 p = particle.position.value_or(Vec3{});
        const Vec3 v = particle.velocity.value_or(Vec3{});
        const Color c = particle.color.value_or(Color{});
        give(slot::position, particle.position.has_value(), {p.x, p.y, p.z});
        give(slot::velocity, particle.velocity.has_value(), {v.x, v.y, v.z});
        give(slot::life, particle.life.has_value(), {particle.life.value_or(0)});
        give(slot::size, particle.size.has_value(), {particle.size.value_or(0)});
        give(slot::color, particle.color.has_value(), {c.r, c.g, c.b, c.a});
        const auto [low, high] = halves_of(particle.user_data.value_or(0));
        machine.birth_array(birth::user_data)[i] = low;
        machine.birth_array(birth::user_data + 1)[i] = high;
    }
}

} // namespace motes::detail
