#include "world/host_particles.hpp"

#include <algorithm>

namespace motes::detail {

bool open_layout(EmitterState& emitter, BlockPool& pool) {
    if (emitter.is_open()) return true;
    const BlockLayout& from = emitter.particles->layout;
    const BlockLayout& to = emitter.program->open.layout;
    ParticleList wider(to.block_columns);
    if (!wider.reserve(emitter.list.size(), pool)) return false;
    const ParticleRows rows = wider.append(emitter.list.size());
    for (std::size_t slot = 0; slot < to.slots.size(); ++slot) {
        const std::optional<std::uint32_t> column = to.slots[slot].column;
        if (!column) continue;
        const auto [old_column, constant] = from.slots[slot];
        for (std::size_t i = 0; i < rows.count; ++i)
            rows[i][*column] = old_column ? emitter.list[i][*old_column] : constant;
    }
    emitter.list.clear(pool);
    emitter.list = wider;
    emitter.particles = &emitter.program->open;
    return true;
}

void describe_given(std::span<const NewParticle> particles, float progress, float* arrays) {
    const auto array = [&](std::size_t operand) { return arrays + operand * chunk_stride; };
    std::fill_n(array(birth::rest), particles.size(), 0.0F);
    std::fill_n(array(birth::along), particles.size(), 1.0F);
    std::fill_n(array(birth::progress), particles.size(), progress);
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const auto give = [&](std::size_t first, bool given, std::initializer_list<float> parts) {
            array(birth::is_given + first)[i] = given ? 1 : 0;
            for (const float part : parts) array(birth::given + first++)[i] = part;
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
        array(birth::user_data)[i] = low;
        array(birth::user_data + 1)[i] = high;
    }
}

} // namespace motes::detail
