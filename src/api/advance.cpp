#include "api/state.hpp"
#include "geometry/pose.hpp"
#include "program/float_mode.hpp"
#include "world/clock.hpp"
#include "world/lookahead.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace motes {
namespace {

using detail::InstanceState;

/// How much of a frame that has `length` steps is over, `left` of them before its end.
double share_before_end(double left, double length) {
    return left <= detail::step_tolerance ? 1 : 1 - left / length;
}

} // namespace

// Instances take their steps in turn, one of the world's at a time, so that which of them meets the
// world's limit does not depend on the frame rate.
void World::State::run_frame(double length, std::uint32_t whole, double skipped) try {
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
        const Turn turn{done == 0, last, rest_of_frame, length, skipped};
        if (simulator.team() != nullptr && !last) {
            take_turns_together(turn);
        } else {
            take_turns(turn);
        }
        simulator.events().close_step();
    }
    bodies.finish_frame();
    roster.sweep();
    ended.assign(unreported.begin(), unreported.end());
    simulator.events().publish();
    unreported.clear();
} catch (...) {
    abandon_frame();
    throw;
}

void World::State::abandon_frame() noexcept {
    for (InstanceState* instance : roster.all()) {
        instance->lag -= std::floor(instance->behind(remainder) + detail::step_tolerance);
    }
    ended.clear();
    simulator.events().withdraw();
}

void World::State::recover() noexcept {
    for (InstanceState* instance : roster.all()) {
        if (instance->effect && instance->is_in_mid_step) simulator.abandon_step(*instance);
    }
    simulator.drop_work();
    painter.drop_work();
    troupe = {};
    errands = {};
}

void World::State::take_turns(const Turn& turn) {
    // The bodies move once in each of the world's steps, however many an instance takes.
    const detail::BodyView view = turn.last ? detail::BodyView::stepped : detail::BodyView::step;
    const auto step_troupe = [&] {
        troupe.step(simulator, [&](InstanceState& member) { end_if_over(member); });
    };
    const std::span instances = roster.all();
    for (std::size_t i = 0; i < instances.size(); ++i) {
        if (!turn.last) detail::lookahead::fetch_states(instances, i);
        InstanceState* instance = instances[i];
        if (!instance->effect) continue;
        if (const std::uint32_t due = let_time_pass(*instance, turn); due != 0) {
            const bool joins = due == 1 && detail::Troupe::gains_by(*instance, bodies);
            if (!joins || !troupe.has_place_for(*instance)) step_troupe();
            if (joins) {
                troupe.add(open_step(*instance, turn, view));
            } else {
                catch_up(*instance, turn, due, open_step(*instance, turn, view));
            }
        }
        if (turn.last) instance->shown = instance->target;
    }
    step_troupe();
}

void World::State::take_turns_together(const Turn& turn) {
    errands.clear();
    for (InstanceState* instance : roster.all()) {
        const std::uint32_t due = instance->effect ? let_time_pass(*instance, turn) : 0;
        if (due == 0) continue;
        errands.add(*instance, due, open_step(*instance, turn, detail::BodyView::step),
                    *simulator.team());
    }
    errands.look_ahead(*simulator.team());
    for (std::size_t next = 0; next < errands.size();) {
        const std::size_t end = next + errands.step_together(next, simulator);
        if (next == end) {
            const detail::Errands::Errand& errand = errands[next++];
            catch_up(*errand.instance, turn, errand.due, errand.opening, errand.moved());
        }
        for (; next < end; ++next) end_if_over(*errands[next].instance);
    }
}

std::uint32_t World::State::let_time_pass(InstanceState& instance, const Turn& turn) const {
    const double pace = instance.pace();
    if (turn.first && (turn.skipped > 0 || pace == 0) && instance.shown != instance.target) {
        // The way that it went while its time stood still is a jump.
        instance.shown =
            detail::between(instance.shown, instance.target, pace == 0 ? 1 : turn.skipped);
        instance.stepped = instance.shown;
        if (pace == 0 || turn.skipped == 1) ++instance.teleports;
    }
    if (!turn.last) instance.lag += pace;
    return detail::whole_steps(instance.behind(turn.last ? remainder : 0));
}

detail::Simulator::Opening World::State::open_step(InstanceState& instance, const Turn& turn,
                                                   detail::BodyView view) const {
    instance.lag -= 1;
    const double share =
        share_before_end(instance.behind(turn.rest_of_frame), turn.length * instance.pace());
    return {&instance,
            {1, detail::between(instance.shown, instance.target, share)},
            view,
            moment_of(instance)};
}

void World::State::catch_up(InstanceState& instance, const Turn& turn, std::uint32_t due,
                            detail::Simulator::Opening opening,
                            std::span<const detail::Simulator::Moves> moved) {
    for (;; opening = open_step(instance, turn, detail::BodyView::stepped)) {
        accelerator.step(instance, opening.span.end_pose, opening.view);
        simulator.step(opening, std::exchange(moved, {}));
        end_if_over(instance);
        if (--due == 0 || !instance.effect) return;
    }
}

void World::State::end_if_over(InstanceState& instance) {
    if (instance.is_over() && !accelerator.may_have_particles(instance)) end(instance, false);
}

detail::Moment World::State::moment_of(const InstanceState& instance) const {
    // The inverse of a slower pace could overflow.
    const double per_step = instance.pace() > 1e-30 ? 1 / instance.pace() : 0;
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
