#include "graphics/gpu/kernel_arguments.hpp"

namespace motes::detail {

KernelArguments arguments_for(const InstanceState& instance, const EmitterState& emitter,
                              const StepContext& step) {
    const auto words = [](Vec3 v, float w) { return Words4{v.x, v.y, v.z, w}; };
    const auto turn = [](Quat q) { return Words4{q.x, q.y, q.z, q.w}; };
    const auto viewed = [&](std::size_t first) {
        return Vec3{step.view[first - input::view], step.view[first - input::view + 1],
                    step.view[first - input::view + 2]};
    };
    const MotionInputs& in = instance.motion->inputs;
    const Schedule& schedule = emitter.schedule;
    const WideCount steps = WideCount::of(instance.clock_key());
    return {.poses = {words(in.before.position, in.before.scale), turn(in.before.rotation),
                      words(in.after.position, in.after.scale), turn(in.after.rotation)},
            .carried = words(in.rate.velocity, step.time_lapse),
            .eye = words(viewed(input::eye), step.view[input::eye + 3 - input::view]),
            .back = words(viewed(input::view + 6), instance.body_step()),
            .span = instance.span_steps(),
            .step_seconds = static_cast<float>(1 / step.step_rate),
            .progress = instance.progress_at(schedule, 0),
            .progress_per_step =
                static_cast<float>(schedule.cycle_length > 0 ? 1 / schedule.cycle_length : 0),
            .emitter = static_cast<std::uint32_t>(instance.index_of(emitter)),
            .seed = emitter.seed,
            .instance_steps = {steps.low, steps.high}};
}

} // namespace motes::detail
