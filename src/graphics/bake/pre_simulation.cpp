#include "graphics/bake/pre_simulation.hpp"

#include "graphics/bake/vectors.hpp"

#include <algorithm>

namespace motes::bake {

PreSimulation::PreSimulation(Take take, ShouldContinue should_continue,
                             std::optional<Replay> replay, std::shared_ptr<Gpu> gpu)
    : take_(std::move(take)), go_on_(std::move(should_continue)), replay_(replay),
      world_(*World::create({.step_rate = replay.value_or(Replay{}).step_rate,
                             .max_particles = take_.max_particles,
                             .gpu = std::move(gpu)})) {
    if (replay_) take_.options.seed = take_.options.seed.value_or(1);
    first_ = world_.play(take_.effect, take_.options);
    playings_.push_back({first_});
    fallbacks_ = fallbacks_of(world_, first_, take_.effect);
}

void PreSimulation::run_to(double seconds) {
    const double step = 1 / world_.settings().step_rate;
    const auto is_due = [&] {
        return replay_ ? seconds_ + step / 2 < seconds : seconds_ < seconds && !has_ended();
    };
    while (is_due()) {
        cancelled_ = go_on_ && !go_on_();
        if (cancelled_) return;
        advance_to(replay_ ? static_cast<double>(world_.step_count() + 1) * step
                           : std::min(seconds_ + step, seconds));
        if (replay_ && world_.step_count() % replay_->period_steps == 0) play_again();
    }
}

void PreSimulation::advance_to(double seconds) {
    for (const auto& [instance, start] : playings_) {
        const glm::vec3 offset = to_glm(take_.motion.position_at(seconds - start));
        world_.move_to(instance, from_glm(to_glm(take_.options.position) + offset));
    }
    if (replay_) {
        world_.step();
    } else {
        world_.advance(seconds - seconds_);
    }
    if (const Instance latest = playings_.back().instance; world_.is_playing(latest))
        fallbacks_ = fallbacks_of(world_, latest, take_.effect);
    seconds_ = seconds;
    work_ += world_.counts().live;
}

void PreSimulation::play_again() {
    if (replay_->stop) world_.stop(playings_.back().instance);
    std::erase_if(playings_, [&](const Playing& old) { return !world_.is_playing(old.instance); });
    playings_.push_back({world_.play(take_.effect, take_.options), seconds_});
}

double PreSimulation::mean_live_over(double seconds) {
    const std::uint64_t before = work_;
    run_to(seconds_ + seconds);
    return static_cast<double>(work_ - before) / (seconds * world_.settings().step_rate);
}

} // namespace motes::bake
