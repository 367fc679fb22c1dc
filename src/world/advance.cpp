#include "collide/pose.hpp"
#include "program/float_mode.hpp"
#include "world/clock.hpp"
#include "world/state.hpp"

#include <algorithm>
#include <cmath>

namespace motes {
namespace {

using detail::InstanceState;

bool is_over(const InstanceState& instance) {
    if (instance.keep_alive && !instance.stopped) return false;
    return std::ranges::all_of(instance.emitters, [&](const detail::EmitterState& emitter) {
        return emitter.store.size() == 0 && (instance.stopped || emitter.schedule.finished);
    });
}

/// How much of a frame that has `length` steps is over, `left` of them before its end.
double share_before_end(double left, double length) {
    return left <= detail::step_tolerance ? 1 : 1 - left / length;
}

} // namespace

// Instances take their steps in turn, one of the world's at a time, so that which of them meets the
// world's limit does not depend on the frame rate.
void World::State::run_frame(double length, std::uint32_t whole, double skipped) {
    const Busy running(*this);
    const auto gpu = accelerator.hold();
    accelerator.catch_up(false);
    const double end = remainder + length;
    remainder = end - whole;
    if (skipped > 0) bodies.skip(skipped);
    for (std::uint32_t done = 0; done <= whole; ++done) {
        const bool last = done == whole;
        const double rest_of_frame = last ? remainder : end - (done + 1);
        if (!last) {
            ++steps;
            bodies.step(share_before_end(rest_of_frame, length));
        }
        const std::span<InstanceState* const> instances = roster.all();
        for (std::size_t i = 0; i < instances.size(); ++i) {
            InstanceState* instance = instances[i];
            if (!instance->effect) continue;
            // A small instance is done before it could fetch its own particles ahead.
            if (!last && i + 1 < instances.size() && !instances[i + 1]->emitters.empty()) {
                instances[i + 1]->emitters.front().store.prefetch();
            }
            const double pace = instance->pace();
            if (done == 0 && (skipped > 0 || pace == 0) && instance->shown != instance->target) {
                // The way that it went while its time stood still is a jump.
                instance->shown =
                    detail::between(instance->shown, instance->target, pace == 0 ? 1 : skipped);
                instance->stepped = instance->shown;
            }
            catch_up(*instance, last, rest_of_frame, length);
            if (last) instance->shown = instance->target;
        }
        simulator.events().close_step();
    }
    bodies.finish_frame();
    roster.sweep();
    simulator.events().publish();
    ended.assign(unreported.begin(), unreported.end());
    unreported.clear();
}

void World::State::catch_up(InstanceState& instance, bool last, double rest_of_frame,
                            double length) {
    if (!last) instance.lag += instance.pace();
    std::uint32_t due = detail::whole_steps(instance.behind(last ? remainder : 0));
    // The bodies move once in each of the world's steps, however many the instance takes.
    detail::BodyView view = last ? detail::BodyView::stepped : detail::BodyView::step;
    for (; due > 0 && instance.effect; --due) {
        instance.lag -= 1;
        const double share =
            share_before_end(instance.behind(rest_of_frame), length * instance.pace());
        const Transform pose = detail::between(instance.shown, instance.target, share);
        accelerator.step(instance, pose, view);
        simulator.step(instance, pose, view, moment_of(instance));
        view = detail::BodyView::stepped;
        if (is_over(instance) && !accelerator.may_have_particles(instance)) end(instance, false);
    }
}

detail::Moment World::State::moment_of(const InstanceState& instance) const {
    const double per_step = instance.pace() > 0 ? 1 / instance.pace() : 0;
    return {static_cast<double>(steps) - instance.lag * per_step, per_step};
}

void World::State::end(InstanceState& instance, bool by_kill) {
    unreported.push_back({instance.handle, instance.user_data, by_kill});
    accelerator.forget(instance);
    simulator.clear(instance);
    roster.retire(instance);
}

Advanced World::advance(double dt) {
    const detail::StandardFloatMode mode;
    if (state_->busy) return {};
    if (!std::isfinite(dt) || dt < 0) dt = 0;
    const double seconds = std::min(dt, state_->settings.max_frame_seconds);
    const double length = seconds * state_->time_scale * state_->settings.step_rate;
    const std::uint32_t whole = detail::whole_steps(state_->remainder + length);
    const double skipped = dt > seconds ? 1 - seconds / dt : 0;
    state_->run_frame(length, whole, state_->time_scale == 0 ? 1 : skipped);
    return {whole, dt - seconds};
}

void World::step() {
    const detail::StandardFloatMode mode;
    if (!state_->busy) state_->run_frame(1, 1, 0);
}

std::span<const Ended> World::ended() const {
    return state_->ended;
}

std::span<const Hit> World::hits() const {
    return state_->simulator.events().published(Trigger::hit);
}

std::span<const ParticleEvent> World::births() const {
    return state_->simulator.events().published(Trigger::birth);
}

std::span<const ParticleEvent> World::deaths() const {
    return state_->simulator.events().published(Trigger::death);
}

} // namespace motes
