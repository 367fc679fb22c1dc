#include "core/api/state.hpp"

#include <algorithm>
#include <tuple>

// An instance with a time scale, or one that was paused or sought, takes its steps at other times
// than the world. To meet moving bodies where they are, it cuts its steps at the world's too, and
// each span sees its own share of the bodies' motion.
namespace motes {
namespace {

using detail::InstanceState;
using detail::PartialStep;

/// The time that it is behind from before the world's step comes first, and sees no motion.
void begin_part(PartialStep& step, const detail::FrameSlice& slice,
                const detail::WorldInputs& world) {
    InstanceState& instance = *step.instance;
    const double tolerance = instance.tolerance();
    const bool is_early = instance.lag - step.length > tolerance;
    const double most = is_early ? instance.lag - step.length : instance.lag;
    const double rest = instance.rest_of_step();
    detail::catch_up(instance, most + tolerance >= rest ? rest : most, slice, world);
    const double reached = instance.lag <= tolerance ? 1 : 1 - instance.lag / step.length;
    step.window = {step.window.to, is_early ? 0 : std::max(reached, step.window.to)};
}

} // namespace

void World::State::step_in_parts(const detail::FrameSlice& slice) {
    const detail::WorldInputs inputs = simulation.context();
    const auto is_done = [](const PartialStep& step) {
        return step.instance == nullptr || step.instance->lag <= step.instance->tolerance();
    };
    for (std::erase_if(unaligned, is_done); !unaligned.empty(); std::erase_if(unaligned, is_done)) {
        for (PartialStep& step : unaligned) begin_part(step, slice, inputs);
        std::ranges::sort(unaligned, {}, [](const PartialStep& step) {
            return std::tie(step.window, step.order);
        });
        for (auto first = unaligned.begin(), end = first; first != unaligned.end(); first = end) {
            due.clear();
            for (; end != unaligned.end() && end->window == first->window; ++end)
                due.push_back(end->instance);
            bodies.set_window(first->window);
            simulate_due();
        }
        for (PartialStep& step : unaligned) {
            step.instance->end_step();
            if (end_if_over(*step.instance)) step.instance = nullptr;
        }
    }
    bodies.set_window({});
}

} // namespace motes
