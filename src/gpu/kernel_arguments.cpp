#include "gpu/kernel_arguments.hpp"

#include <algorithm>

namespace motes::detail {

KernelArguments arguments_for(const InstanceState& instance, const EmitterState& emitter,
                              Machine& machine) {
    const auto given = [&](std::size_t first, std::size_t count = 4) {
        Words4 words{};
        std::copy_n(machine.interpreter().memory().at({Bank::input, 0}) + first, count,
                    words.begin());
        return words;
    };
    const auto place = [&](std::size_t pose) {
        Words4 words = given(pose, 3);
        words[3] = given(pose + pose_size - 1, 1)[0];
        return words;
    };
    const Schedule& schedule = emitter.schedule;
    const WideCount steps = WideCount::of(static_cast<std::uint64_t>(instance.steps));
    return {.poses = {place(input::pose_before), given(input::pose_before + 3), place(input::pose),
                      given(input::pose + 3)},
            .carried = given(input::velocity, 3),
            .eye = given(input::eye),
            .back = given(input::view + 6, 3),
            .span = static_cast<float>(machine.span()),
            .step_seconds = given(input::step_seconds, 1)[0],
            .progress = machine.progress_at(schedule, 0),
            .progress_per_step =
                static_cast<float>(schedule.cycle_length > 0 ? 1 / schedule.cycle_length : 0),
            .emitter = static_cast<std::uint32_t>(instance.index_of(emitter)),
            .seed = emitter.seed,
            .instance_steps = {steps.low, steps.high}};
}

} // namespace motes::detail
