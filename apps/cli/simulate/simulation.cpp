#include "simulate/simulation.hpp"

#include "console.hpp"
#include "effect_argument.hpp"

#include <algorithm>
#include <utility>

namespace motes::cli {

Simulation::Simulation(World world, CompiledEffect effect, const SimulateCommand& command)
    : world_(std::move(world)), effect_(std::move(effect)), name_(command.effect),
      fps_(command.fps), velocity_(command.velocity) {
    // An instance that had ended would take its counts with it.
    PlayOptions options{
        .parameters = command.parameters, .keep_alive = true, .backend = command.backend};
    for (std::uint64_t i = 0; i < command.instances; ++i) {
        options.seed = command.seed + i;
        instances_.push_back(world_.play(effect_, options));
    }
}

void Simulation::run_to(double time) {
    while (time_ < time) run_frame_toward(time);
    world_.wait_for_gpu();
}

std::vector<Error> Simulation::fallbacks() const {
    std::vector<Error> most;
    for (const Instance instance : instances_) {
        std::vector<Error> found = bake::fallbacks_of(world_, instance, effect_);
        if (found.size() > most.size()) most = std::move(found);
    }
    return most;
}

bool Simulation::uses_gpu() const {
    return world_.settings().gpu && std::ranges::any_of(instances_, [&](Instance instance) {
               return bake::fallbacks_of(world_, instance, effect_).size() <
                      effect_.expanded().emitters.size();
           });
}

void Simulation::run_frame_toward(double time) {
    // A frame that is longer than the world takes at once is given in parts, so no time is lost.
    const double longest_part = world_.settings().max_frame_seconds / 2;
    const double frame_end = static_cast<double>(whole_frames_ + 1) / fps_;
    advance_to(std::min({frame_end, time, time_ + longest_part}));
    if (time_ == frame_end) ++whole_frames_;
}

void Simulation::advance_to(double time) {
    if (velocity_ != Vec3{}) {
        const auto travelled = [time](float speed) { return static_cast<float>(speed * time); };
        const Vec3 position{travelled(velocity_.x), travelled(velocity_.y), travelled(velocity_.z)};
        for (const Instance instance : instances_) world_.move_to(instance, position);
    }
    world_.advance(time - time_);
    time_ = time;
    if (has_warned_) return;
    if (const auto unbounded = bake::find_unbounded_emitter(world_, instances_.front(), effect_)) {
        warn(in_effect(*unbounded, name_));
        has_warned_ = true;
    }
}

} // namespace motes::cli
