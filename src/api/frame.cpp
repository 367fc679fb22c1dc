#include "api/state.hpp"
#include "geometry/pose.hpp"
#include "program/float_mode.hpp"
#include "world/clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace motes {
namespace {

using detail::BodyView;
using detail::InstanceState;

/// How much of a frame that has `length` steps is over, `left` of them before its end.
double share_before_end(double left, double length) {
    return left <= detail::step_tolerance ? 1 : 1 - left / length;
}

} // namespace

// All instances take one of the world's steps before any takes the next, so that which of them
// meets the world's limit does not depend on the frame rate.
void World::State::run_frame(double length, std::uint32_t whole, double skipped) try {
    const Busy running(*this);
    const std::uint64_t born_before = simulation.counts().spawned;
    accelerator->begin_frame();
    const double end = remainder + length;
    remainder = end - whole;
    if (skipped > 0) bodies.skip(skipped);
    for (std::uint32_t done = 0; done <= whole; ++done) {
        const bool last = done == whole;
        const double rest_of_frame = last ? remainder : end - (done + 1);
        if (!last) {
            ++simulation.context().steps;
            bodies.step(share_before_end(rest_of_frame, length));
        }
        step_instances({done == 0, last, rest_of_frame, length, skipped});
        simulation.events().close_step();
    }
    accelerator->end_frame();
    bodies.finish_frame();
    instances.close_gaps();
    ended.assign(unreported.begin(), unreported.end());
    simulation.events().publish();
    unreported.clear();
    memory.steps += whole;
    watch_memory(simulation.counts().spawned - born_before);
} catch (...) {
    abandon_frame();
    throw;
}

// An instance whose time runs faster than the world's has several steps due, and is in as many
// rounds.
void World::State::step_instances(const Turn& turn) {
    due.clear();
    instances.for_each([&](InstanceState& instance) {
        let_time_pass(instance, turn);
        if (begin_step(instance, turn)) {
            due.push_back(&instance);
        } else if (turn.last && !instance.is_settled) {
            instance.shown = instance.target;
        }
    });
    // The bodies move once in each of the world's steps, however many an instance takes.
    for (auto view = turn.last ? BodyView::stepped : BodyView::step; !due.empty();
         view = BodyView::stepped) {
        if (settings.gpu) {
            for (InstanceState* instance : due) accelerator->step(*instance, view);
        }
        simulation.step(due, view, true);
        for (InstanceState* instance : due) instance->end_step();
        std::erase_if(due, [&](InstanceState* instance) {
            if (instance->is_over() && !accelerator->may_have_particles(*instance)) {
                end(*instance, false);
                return true;
            }
            if (begin_step(*instance, turn)) return false;
            if (turn.last) instance->shown = instance->target;
            return true;
        });
    }
}

void World::State::let_time_pass(InstanceState& instance, const Turn& turn) {
    const double pace = instance.pace();
    if (turn.first && !instance.is_settled && (turn.skipped > 0 || pace == 0) &&
        instance.shown != instance.target) {
        // The way that it went while its time stood still is a jump.
        instance.shown =
            detail::between(instance.shown, instance.target, pace == 0 ? 1 : turn.skipped);
        instance.stepped = instance.shown;
        if (pace == 0 || turn.skipped == 1) ++instance.inputs.teleports;
    }
    if (!turn.last) instance.lag += pace;
}

bool World::State::begin_step(InstanceState& instance, const Turn& turn) {
    if (instance.behind(turn.last ? remainder : 0) + detail::step_tolerance < 1) return false;
    instance.lag -= 1;
    if (instance.is_settled) {
        instance.begin_step(1, instance.target, simulation.context());
        return true;
    }
    const double share =
        share_before_end(instance.behind(turn.rest_of_frame), turn.length * instance.pace());
    instance.begin_step(1, detail::between(instance.shown, instance.target, share),
                        simulation.context());
    return true;
}

void World::State::abandon_frame() noexcept {
    accelerator->end_frame();
    instances.for_each([&](InstanceState& instance) {
        instance.lag -= std::floor(instance.behind(remainder) + detail::step_tolerance);
    });
    ended.clear();
    simulation.events().withdraw();
}

void World::State::recover() noexcept {
    simulation.drop_work();
    draw_lists.drop_work();
    instances.for_each([&](InstanceState& instance) {
        if (instance.is_in_mid_step) simulation.abandon_step(instance);
    });
}

void World::State::end(InstanceState& instance, bool by_kill) {
    unreported.push_back({instance.handle, instance.user_data, by_kill});
    accelerator->forget(instance);
    simulation.clear(instance);
    instances.remove(instance);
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
    return state_->simulation.events().published(Trigger::hit);
}

std::span<const ParticleEvent> World::births() const {
    return state_->simulation.events().published(Trigger::birth);
}

std::span<const ParticleEvent> World::deaths() const {
    return state_->simulation.events().published(Trigger::death);
}

} // namespace motes
