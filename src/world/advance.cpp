#include "program/float_mode.hpp"
#include "world/clock.hpp"
#include "world/pose.hpp"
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

/// Where the instance is, `left` of its steps before the end of a frame that has `length`.
Transform pose_before_end(const InstanceState& instance, double left, double length) {
    if (left <= detail::step_tolerance) return instance.target;
    return detail::between(instance.shown, instance.target, 1 - left / length);
}

} // namespace

// Instances take their steps in turn, one of the world's at a time, so that which of them meets the
// world's limit does not depend on the frame rate.
void World::State::run_frame(double length, std::uint32_t whole, double skipped) {
    const double end = remainder + length;
    remainder = end - whole;
    steps += whole;
    for (std::uint32_t done = 0; done <= whole; ++done) {
        const bool last = done == whole;
        for (InstanceState* instance : roster.all()) {
            if (!instance->effect) continue;
            const double pace = instance->pace();
            if (done == 0 && (skipped > 0 || pace == 0) && instance->shown != instance->target) {
                // The way that it went while its time stood still is a jump.
                instance->shown =
                    detail::between(instance->shown, instance->target, pace == 0 ? 1 : skipped);
                instance->stepped = instance->shown;
            }
            if (!last) instance->lag += pace;
            const double rest_of_frame = last ? remainder : end - (done + 1);
            std::uint32_t due = detail::whole_steps(instance->behind(last ? remainder : 0));
            for (; due > 0 && instance->effect; --due) {
                instance->lag -= 1;
                const double left = instance->behind(rest_of_frame);
                simulator.step(*instance, pose_before_end(*instance, left, length * pace));
                if (is_over(*instance)) this->end(*instance, false);
            }
            if (last) instance->shown = instance->target;
        }
    }
    roster.sweep();
    ended.assign(unreported.begin(), unreported.end());
    unreported.clear();
}

void World::State::end(InstanceState& instance, bool by_kill) {
    unreported.push_back({instance.handle, instance.user_data, by_kill});
    simulator.clear(instance);
    roster.retire(instance);
}

Advanced World::advance(double dt) {
    const detail::StandardFloatMode mode;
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
    state_->run_frame(1, 1, 0);
}

std::span<const Ended> World::ended() const {
    return state_->ended;
}

} // namespace motes
