#include "preview/take.hpp"

#include "preview/view.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace motes::cli {
namespace {

/// The largest size that a particle of the effect reaches early in its life, in world units.
float particle_size(const Take& take) {
    World world;
    const Instance instance = world.play(take.effect, take.options);
    const std::array<NewParticle, 8> samples{};
    for (std::size_t i = 0; i < take.effect.source().emitters.size(); ++i) {
        world.add_particles(instance, i, samples);
    }
    float size = 0;
    for (int step = 0; step < 15; ++step) {
        world.step();
        for (const Batch& batch : world.draw_list({}).batches) {
            if (batch.size_unit != SizeUnit::world) continue;
            for (const Billboard& drawn : batch.billboards()) size = std::max(size, drawn.width);
        }
    }
    return size > 0 ? size : 1;
}

} // namespace

glm::vec3 Motion::position_at(double seconds) const {
    constexpr double lap_seconds = 3;
    const double angle = 2 * std::numbers::pi * seconds / lap_seconds;
    const glm::vec3 figure(std::sin(angle), std::sin(2 * angle), std::cos(angle) - 1);
    return glm::vec3(glm::dvec3(velocity) * seconds) + loop * figure;
}

bool needs_motion(const Effect& effect) {
    return std::ranges::any_of(effect.emitters, [](const Emitter& emitter) {
        return emitter.emit.per_distance != Value(0);
    });
}

Motion looping_motion(const Take& take) {
    const float depth = take.effect.source().dimensions == 2 ? 0 : 0.3F;
    return {.loop = 3.5F * particle_size(take) * glm::vec3(1, 0.4F, depth)};
}

Rehearsal::Rehearsal(const Take& take)
    : instance_(world_.play(take.effect, take.options)), motion_(take.motion) {}

void Rehearsal::run_to(double seconds) {
    const double step = 1 / world_.settings().step_rate;
    while (seconds_ < seconds && !has_ended()) {
        const double next = std::min(seconds_ + step, seconds);
        world_.move_to(instance_, from_glm(motion_.position_at(next)));
        world_.advance(next - seconds_);
        seconds_ = next;
        work_ += world_.counts().live;
    }
}

} // namespace motes::cli
