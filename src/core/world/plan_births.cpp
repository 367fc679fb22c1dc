#include "core/world/schedule.hpp"
#include "core/world/stages.hpp"

#include <array>

namespace motes::detail {
namespace {

/// Drawing shows births only where time has passed, or where a burst or a ribbon's head is due now.
bool has_previews(const InstanceState& instance, const EmitterProgram& program) {
    return (instance.span > 0 || instance.steps == 0 || program.style.type == DrawType::ribbon) &&
           program.spawn_callbacks.empty();
}

/// A preview leaves the schedules as they are, and its births go `into` one list.
template <bool is_preview>
void plan_emitter(const Task& task, std::size_t index, ParticleList* into, Worker& worker) {
    const EmitterProgram& program = task.instances[0]->effect->emitters[index];
    if (!program.emission.emits()) return;
    std::array<InstanceState*, Workers::max_task_instances> emitting; // NOLINT(*-member-init)
    std::size_t count = 0;
    for (InstanceState* instance : task.instances) {
        if (is_preview && !has_previews(*instance, program)) continue;
        const EmitterState& emitter = instance->emitters[index];
        if (!is_preview && !instance->is_stepping(emitter)) continue;
        emitting[count] = instance;
        count += instance->stopped || emitter.schedule.finished || emitter.on_gpu ? 0 : 1;
    }
    if (count == 0) return;

    constexpr float no_flow = 0;
    std::array flows{Values{&no_flow}, Values{&no_flow}};
    if (program.emission.flow) {
        worker.context.evaluate(*program.emission.flow, count, [&](std::size_t i) {
            const EmitterState& emitter = emitting[i]->emitters[index];
            return Cycle(*emitting[i], emitter.schedule)
                .flow_sample(*emitting[i], emitter, emitter.schedule.cycle);
        });
        flows = {worker.context.amounts(0), worker.context.amounts(1)};
    }
    for (std::size_t i = 0; i < count; ++i) {
        InstanceState& instance = *emitting[i];
        EmitterState& emitter = instance.emitters[index];
        std::conditional_t<is_preview, Schedule, Schedule&> schedule = emitter.schedule;
        BirthPlanner planner(instance, emitter, schedule, worker.secondary, worker.runs);
        planner.plan({finite_or_zero(flows[0][i]), finite_or_zero(flows[1][i])});
        if (is_preview && program.style.type == DrawType::ribbon) planner.plan_head();
        if (planner.births() == 0) continue;
        const Range runs{worker.runs.size() - planner.runs(), worker.runs.size()};
        worker.batches.push_back({&instance, &emitter, planner.births(), runs,
                                  schedule.flow_switches, is_preview ? into : &emitter.list});
    }
}

void scroll_emitter(const Task& task, std::size_t index, ExecutionContext& context) {
    const std::optional<Program>& speed =
        task.instances[0]->effect->emitters[index].emission.scroll;
    if (!speed) return;
    context.evaluate(*speed, task.instances.size(), [&](std::size_t i) {
        const InstanceState* instance = task.instances[i];
        return Sample{instance, instance->emitters[index].seed, 0, instance->span / 2};
    });
    for (std::size_t i = 0; i < task.instances.size(); ++i) {
        EmitterState& emitter = task.instances[i]->emitters[index];
        if (!task.instances[i]->is_stepping(emitter)) continue;
        for (std::size_t axis = 0; axis < emitter.scrolled.size(); ++axis)
            emitter.scrolled[axis] +=
                context.amount(axis, i) * task.instances[i]->span / context.step().step_rate;
    }
}

} // namespace

void plan_births(Task& task, Worker& worker) {
    const std::size_t first = worker.batches.size();
    for (std::size_t index = 0; index < task.instances[0]->emitters.size() && task.part == 0;
         ++index) {
        scroll_emitter(task, index, worker.context);
        plan_emitter<false>(task, index, nullptr, worker);
    }
    task.batches = {&worker, {first, worker.batches.size()}};
}

void plan_previews(Task& task, std::size_t emitter, ParticleList& into, Worker& worker) {
    const std::size_t first = worker.batches.size();
    plan_emitter<true>(task, emitter, &into, worker);
    task.batches = {&worker, {first, worker.batches.size()}};
}

} // namespace motes::detail
