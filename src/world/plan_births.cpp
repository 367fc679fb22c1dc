#include "world/schedule.hpp"
#include "world/stages.hpp"

#include <array>

namespace motes::detail {
namespace {

/// Drawing shows births only where time has passed, or where a burst or a ribbon's head is due now.
bool has_previews(const InstanceState& instance, const EmitterProgram& program) {
    return (instance.span > 0 || instance.steps == 0 || program.style.type == DrawType::ribbon) &&
           program.spawn_callbacks.empty();
}

/// `preview` is null for real births.
void plan_emitter(const Task& task, std::size_t index, ParticleList* preview, Worker& worker) {
    const EmitterProgram& program = task.instances[0]->effect->emitters[index];
    if (!program.emission.emits()) return;
    std::array<InstanceState*, Workers::most_instances> emitting; // NOLINT(*-member-init)
    std::size_t count = 0;
    for (InstanceState* instance : task.instances) {
        if (preview != nullptr && !has_previews(*instance, program)) continue;
        const EmitterState& emitter = instance->emitters[index];
        emitting[count] = instance;
        count += instance->stopped || emitter.schedule.finished || emitter.on_gpu ? 0 : 1;
    }
    if (count == 0) return;

    ExecutionContext& context = worker.context;
    if (program.emission.flow) {
        context.evaluate(*program.emission.flow, count, [&](std::size_t i) {
            const InstanceState& instance = *emitting[i];
            const EmitterState& emitter = instance.emitters[index];
            return Cycle(instance, emitter.schedule)
                .flow_sample(instance, emitter, emitter.schedule);
        });
    }
    const std::array<Values, 2> flows = program.emission.flow
                                            ? std::array{context.amounts(0), context.amounts(1)}
                                            : std::array<Values, 2>{};
    for (std::size_t i = 0; i < count; ++i) {
        InstanceState& instance = *emitting[i];
        EmitterState& emitter = instance.emitters[index];
        Schedule ahead = emitter.schedule;
        Schedule& schedule = preview != nullptr ? ahead : emitter.schedule;
        const std::size_t first_run = worker.runs.size();
        BirthPlanner planner(instance, emitter, schedule, worker.aside, worker.runs);
        planner.plan(program.emission.flow ? std::optional(Flow{finite_or_zero(flows[0][i]),
                                                                finite_or_zero(flows[1][i])})
                                           : std::nullopt);
        if (preview != nullptr && program.style.type == DrawType::ribbon) planner.plan_head();
        if (planner.births() == 0) continue;
        worker.batches.push_back({&instance,
                                  &emitter,
                                  preview != nullptr ? preview : &emitter.list,
                                  {first_run, worker.runs.size()},
                                  planner.births(),
                                  std::min(planner.births(), emitter.room()),
                                  schedule.flow_switches});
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
        plan_emitter(task, index, nullptr, worker);
    }
    task.batches = {&worker, {first, worker.batches.size()}};
}

void plan_previews(Task& task, std::size_t emitter, ParticleList& into, Worker& worker) {
    const std::size_t first = worker.batches.size();
    plan_emitter(task, emitter, &into, worker);
    task.batches = {&worker, {first, worker.batches.size()}};
}

} // namespace motes::detail
