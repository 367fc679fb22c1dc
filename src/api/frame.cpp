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

/// The way that it went while its time stood still is a jump.
void jump_over_lost_time(InstanceState& instance, const detail::Turn& turn) {
    detail::Motion& motion = *instance.motion;
    const double share = instance.pace() == 0 ? 1 : turn.skipped;
    if (share == 0 || motion.shown == motion.target) return;
    motion.stepped = motion.shown = detail::between(motion.shown, motion.target, share);
    if (share == 1) ++motion.inputs.teleports;
}

inline bool is_due(const InstanceState& instance, const detail::Turn& turn) {
    return instance.behind(turn.last ? turn.rest_of_frame : 0) + detail::step_tolerance >= 1;
}

Transform pose_at_step(const InstanceState& instance, const detail::Turn& turn) {
    const double share =
        share_before_end(instance.behind(turn.rest_of_frame), turn.length * instance.pace());
    return detail::between(instance.motion->shown, instance.motion->target, share);
}

inline void begin_step(InstanceState& instance, const detail::Turn& turn,
                       const detail::WorldInputs& world) {
    instance.lag -= 1;
    if (instance.is_settled) return instance.begin_step(1, instance.motion->target, world);
    instance.begin_step(1, pose_at_step(instance, turn), world);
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
    bool are_regular = false;
    for (std::uint32_t done = 0; done <= whole; ++done) {
        const bool last = done == whole;
        const double rest_of_frame = last ? remainder : end - (done + 1);
        if (!last) {
            ++simulation.context().steps;
            bodies.step(share_before_end(rest_of_frame, length));
        }
        if (!last || !are_regular)
            are_regular = step_instances({done == 0, last, rest_of_frame, length, skipped});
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
bool World::State::step_instances(const detail::Turn turn) {
    const detail::WorldInputs inputs = simulation.context();
    bool are_regular = true;
    due.clear();
    instances.for_each([&](InstanceState& instance) {
        const double pace = instance.pace();
        if (instance.is_aimed && turn.first) jump_over_lost_time(instance, turn);
        if (!turn.last) instance.lag += pace;
        are_regular &= !instance.is_aimed && (pace == 0 || (pace == 1 && instance.lag == 1));
        if (is_due(instance, turn)) {
            begin_step(instance, turn, inputs);
            due.push_back(&instance);
        } else if (turn.last) {
            instance.show_at_target();
        }
    });
    // The bodies move once in each of the world's steps, however many an instance takes.
    for (auto view = turn.last ? BodyView::stepped : BodyView::step; !due.empty();
         view = BodyView::stepped) {
        if (settings.gpu) {
            for (InstanceState* instance : due) accelerator->step(*instance, view);
        }
        simulation.step(due, view, true);
        auto still_due = due.begin();
        for (InstanceState* instance : due) {
            instance->end_step();
            if (instance->is_over() && !accelerator->may_have_particles(*instance)) {
                end(*instance, false);
            } else if (is_due(*instance, turn)) {
                begin_step(*instance, turn, inputs);
                *still_due++ = instance;
            } else if (turn.last) {
                instance->show_at_target();
            }
        }
        due.erase(still_due, due.end());
    }
    return are_regular;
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
