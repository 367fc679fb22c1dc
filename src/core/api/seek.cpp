#include "core/api/state.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <cmath>

namespace motes {

Status World::seek(Instance instance, double seconds) {
    const auto call = state_->enter();
    detail::InstanceState* found = state_->find(instance);
    if (found == nullptr) return state_->unusable_error();
    state_->catch_up_if_asleep(*found);
    const double exact = detail::snapped(seconds * state_->settings.step_rate);
    const double whole = std::floor(exact);
    const bool goes_back = whole < static_cast<double>(found->steps) ||
                           exact + detail::step_tolerance < found->clock();
    const double way = goes_back ? whole : whole - static_cast<double>(found->steps);
    if (!(seconds >= 0 && way <= limits::seek_steps)) {
        return Error{fmt::format("cannot seek to {} s: the age must be at least 0, and at most {} "
                                 "steps away",
                                 seconds, limits::seek_steps)};
    }
    if (goes_back) restart(instance);
    if (found->motion->stepped != found->motion->target) {
        found->jump_to_target();
        ++found->motion->inputs.teleports;
    }

    const auto seeking = state_->mark_busy();
    state_->accelerator->move_to_cpu(*found);
    const auto last = static_cast<std::int64_t>(whole);
    while (found->steps < last && !found->is_over()) {
        state_->simulation.step_in_place(*found);
    }
    if (found->steps < last) found->part = 0;
    found->steps = last;
    const bool is_on_the_worlds_steps = exact == whole && found->pace() == 1;
    found->lag =
        is_on_the_worlds_steps ? 0 : exact - found->clock() - state_->remainder * found->pace();
    found->track_pose_from(state_->remainder);
    return {};
}

} // namespace motes
