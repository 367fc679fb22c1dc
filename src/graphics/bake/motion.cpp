#include "graphics/bake/vectors.hpp"

#include <motes/take.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace motes::bake {
namespace {

/// The largest size that a particle of the effect reaches early in its life, in world units.
float particle_size(const Take& take) {
    const std::vector<Emitter>& emitters = take.effect.expanded().emitters;
    World world = *World::create({.max_particles = 100'000});
    const Instance instance = world.play(take.effect, take.options);
    const std::array<NewParticle, 8> samples{};
    for (std::size_t i = 0; i < emitters.size(); ++i) world.add_particles(instance, i, samples);
    float size = 0;
    for (int step = 0; step < 15; ++step) {
        world.step();
        for (std::size_t i = 0; i < emitters.size(); ++i) {
            const Draw& draw = emitters[i].draw;
            if (draw.type == DrawType::none || draw.type == DrawType::light ||
                draw.size_unit != SizeUnit::world)
                continue;
            for (const Particle& one : world.particles(instance, i))
                size = std::max(size, one.size);
        }
    }
    return size > 0 ? size : 1;
}

} // namespace

Vec3 Motion::position_at(double seconds) const {
    const double angle = lap_seconds > 0 ? 2 * std::numbers::pi * seconds / lap_seconds : 0;
    const glm::vec3 figure(std::sin(angle), std::sin(2 * angle), std::cos(angle) - 1);
    return from_glm(glm::vec3(glm::dvec3(to_glm(velocity)) * seconds) + to_glm(loop) * figure);
}

bool needs_motion(const Effect& effect) {
    return std::ranges::any_of(effect.emitters, [](const Emitter& emitter) {
        return emitter.emit.per_distance != Value(0);
    });
}

Motion looping_motion(const Take& take) {
    const float depth = take.effect.expanded().dimensions == 2 ? 0 : 0.3F;
    return {.loop = from_glm(3.5F * particle_size(take) * glm::vec3(1, 0.4F, depth))};
}

} // namespace motes::bake
