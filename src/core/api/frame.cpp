#include "core/api/state.hpp"
#include "core/geometry/pose.hpp"
#include "core/memory/exceptions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace motes {
namespace {

using detail::BodyView;
using detail::InstanceState;

/// The way that it went while its time stood still is a jump. In a frame that is too long, one that
/// collides goes its whole way, as the bodies do.
void jump_over_lost_time(InstanceState& instance, const detail::FrameSlice& slice) {
    detail::Motion& motion = *instance.motion;
    const double share = instance.pace() == 0 ? 1 : slice.skipped;
    if (share == 0 || motion.shown == motion.target) return;
    if (share < 1 && instance.effect->collides) return;
    motion.stepped = motion.shown = detail::between(motion.shown, motion.target, share);
    instance.track_pose_from(slice.before_frame());
    if (share == 1) ++motion.inputs.teleports;
}

inline bool is_due(const InstanceState& instance, const detail::FrameSlice& slice) {
    return instance.behind(slice.last ? slice.rest_of_frame : 0) + instance.tolerance() >=
           instance.rest_of_step();
}

} // namespace

void World::State::run_frame(double length, std::uint32_t whole, double skipped) {
    detail::undo_on_throw([&] { take_steps(length, whole, skipped); }, [&] { abandon_frame(); });
}

// All instances take one of the world's steps before any takes the next, so that which of them
// meets the world's limit does not depend on the frame rate.
void World::State::take_steps(double length, std::uint32_t whole, double skipped) {
    const auto running = mark_busy();
    const detail::Zone zone(settings.profiler, "motes::advance");
    const std::uint64_t born_before = simulation.counts().spawned;
    accelerator->begin_frame();
    ++simulation.context().frames;
    simulation.context().frame_seconds = length / settings.step_rate;
    const double total = remainder + length;
    remainder = total - whole;
    if (skipped == 1) bodies.skip_frame();
    bool are_regular = false;
    for (std::uint32_t done = 0; done <= whole; ++done) {
        const bool last = done == whole;
        const double rest_of_frame = last ? remainder : total - (done + 1);
        const detail::FrameSlice slice{done == 0, last, rest_of_frame, length, skipped};
        lost_steps += slice.in_frame() * slice.lost_per_step();
        set_time_lapse(last ? remainder : 1);
        if (!last || whole == 0) {
            for (InstanceState* over : budgets.update(!last)) end(*over, false);
        }
        if (!last) {
            lost_steps = 0;
            ++simulation.context().steps;
            bodies.step(detail::share_before_end(rest_of_frame, length));
        }
        if (!last || !are_regular) are_regular = step_instances(slice);
        simulation.events().close_step();
    }
    accelerator->end_frame();
    bodies.finish_frame();
    instances.close_gaps();
    ended.assign(unreported.begin(), unreported.end());
    simulation.events().publish();
    for (const Trigger kind : {Trigger::birth, Trigger::death, Trigger::hit}) {
        if (conventions.out.is_identity()) break;
        for (ParticleEvent& event : simulation.events().published(kind))
            event = conventions.out(event);
    }
    unreported.clear();
    memory.steps += whole;
    watch_memory(simulation.counts().spawned - born_before);
}

void World::State::abandon_frame() {
    accelerator->end_frame();
    bodies.set_window({});
    instances.for_each([&](InstanceState& instance) {
        instance.lag -= std::floor(instance.behind(remainder) + detail::step_tolerance);
    });
    ended.clear();
    simulation.events().withdraw();
}

bool World::State::step_instances(const detail::FrameSlice slice) {
    const detail::WorldInputs inputs = simulation.context();
    const bool bodies_move = bodies.have_moved() || (slice.last && bodies.will_move());
    bool are_regular = true;
    due.clear();
    unaligned.clear();
    instances.for_each([&](InstanceState& instance) {
        if (instance.asleep) {
            if (!slice.last) instance.budget.slept += instance.pace();
            return;
        }
        if (instance.has_new_target) {
            if (slice.first) jump_over_lost_time(instance, slice);
            are_regular = false;
        }
        if (instance.pace() == 0) {
            if (slice.last) instance.show_at_target();
        } else if (instance.is_aligned() && !slice.last) {
            detail::begin_step(instance, 1, slice, inputs);
            due.push_back(&instance);
        } else {
            are_regular = false;
            schedule(instance, slice, bodies_move);
        }
    });
    step_due(slice);
    step_in_parts(slice);
    return are_regular;
}

void World::State::schedule(InstanceState& instance, const detail::FrameSlice& slice,
                            bool bodies_move) {
    const bool is_in_parts =
        bodies_move && instance.effect->collides && instance.pace() >= detail::min_pace;
    if (!slice.last) instance.lag += instance.pace();
    if (!is_in_parts && is_due(instance, slice)) {
        detail::catch_up(instance, instance.rest_of_step(), slice, simulation.context());
        due.push_back(&instance);
    } else if (slice.last) {
        instance.show_at_target();
    } else if (is_in_parts) {
        // One that is ahead of the last step sees all of the motion in the time that it has.
        const double length = std::min(instance.pace(), instance.lag);
        unaligned.push_back({&instance, unaligned.size(), length, {0, 0}});
    }
}

// An instance whose time runs faster than the world's has several steps due, and is in as many
// rounds.
void World::State::step_due(const detail::FrameSlice slice) {
    while (!due.empty()) {
        simulate_due();
        auto still_due = due.begin();
        for (InstanceState* instance : due) {
            instance->end_step();
            if (end_if_over(*instance) || (instance->lag == 0 && !slice.last)) continue;
            if (is_due(*instance, slice)) {
                detail::catch_up(*instance, 1, slice, simulation.context());
                *still_due++ = instance;
            } else if (slice.last) {
                instance->show_at_target();
            }
        }
        due.erase(still_due, due.end());
    }
}

void World::State::simulate_due() {
    if (gpu_backend) {
        for (InstanceState* instance : due) accelerator->step(*instance, BodyView::step);
    }
    simulation.step(due, BodyView::step, true);
}

void World::State::set_time_lapse(double steps) {
    const double lapse = steps > detail::step_tolerance ? 1 + lost_steps / steps : 1;
    simulation.context().time_lapse = static_cast<float>(lapse);
}

void World::State::recover() noexcept {
    simulation.drop_work();
    draw_lists.drop_tasks();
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
    const auto call = state_->enter();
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
    const auto call = state_->enter();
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
