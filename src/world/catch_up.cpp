#include "world/catch_up.hpp"

#include "world/compaction.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace motes::detail {
namespace {

constexpr double without_an_end = std::numeric_limits<double>::infinity();

/// The greatest number in it. An expression counts as nothing.
float greatest(const Value& value) {
    float most = value.form == Value::Form::number ? value.number : 0;
    for (const Value& part : value.parts) most = std::max(most, greatest(part));
    return most;
}

float life_of(const EmitterState& emitter, ParticleRow row) {
    const float* stored = emitter.find(slot::life, row);
    return stored != nullptr ? *stored : emitter.particles->layout.slots[slot::life].constant;
}

/// The seconds from a birth to the death of its last descendant, by the effect's own numbers and by
/// the particles that live now.
double lifespan(const InstanceState& instance) {
    constexpr std::size_t generations = 4;
    const CompiledEffect effect = EffectProgram::share(instance.table->effect());
    std::array<double, limits::emitters> own{};
    for (std::size_t i = 0; i < instance.emitters.size(); ++i) {
        float most = greatest(effect.expanded().emitters[i].start.life);
        const ParticleRows rows = instance.emitters[i].list.rows();
        for (std::size_t row = 0; row < rows.count; ++row)
            most = std::max(most, life_of(instance.emitters[i], rows[row]));
        own[i] = most / instance.emitters[i].program->time_scale;
    }
    std::array longest = own;
    for (std::size_t generation = 0; generation < generations; ++generation) {
        for (std::size_t i = 0; i < instance.emitters.size(); ++i) {
            for (const RuleProgram& rule : instance.emitters[i].program->rules)
                longest[i] = std::max(longest[i], own[i] + longest[rule.children]);
        }
    }
    return std::ranges::max(longest);
}

/// The steps to its last birth by a schedule.
double steps_of_emission(const InstanceState& instance, double step_rate) {
    double latest = 0;
    for (const EmitterState& emitter : instance.emitters) {
        const Schedule& schedule = emitter.schedule;
        const EmissionProgram& emission = emitter.program->emission;
        if (instance.stopped || schedule.finished) continue;
        if (emission.loop || !instance.emitting) return without_an_end;
        double length = emission.flow ? without_an_end : 0;
        for (const BurstProgram& burst : emission.bursts)
            length = std::max(
                length, (burst.every > 0 ? burst.time + burst.every * burst.times : burst.time) *
                            step_rate);
        latest = std::max(latest, schedule.cycle_start + std::min(length, schedule.cycle_length) -
                                      instance.clock());
    }
    return latest;
}

/// Puts a schedule at the instance's clock, as if all that was due had been born.
void skip_births(Schedule& schedule, const EmissionProgram& emission, double clock) {
    if (schedule.finished || clock <= schedule.cycle_start) return;
    if (const double cycles = std::floor((clock - schedule.cycle_start) / schedule.cycle_length);
        cycles >= 1) {
        schedule.finished = !emission.loop;
        if (schedule.finished || std::isinf(cycles)) return;
        schedule.cycle_start += cycles * schedule.cycle_length;
        schedule.cycle += static_cast<std::uint32_t>(static_cast<std::uint64_t>(cycles));
    }
    schedule.bursts_until = std::max(clock - schedule.cycle_start - step_tolerance, -1.0);
}

/// Lets steps pass in which particles only age, and none is born.
void skip(InstanceState& instance, double steps, Simulation& simulation) {
    const auto step_rate = static_cast<float>(simulation.context().step_rate);
    instance.steps += static_cast<std::int64_t>(steps);
    Worker& worker = simulation.workers()[0];
    Compaction compaction(worker.freed, worker.counts);
    for (EmitterState& emitter : instance.emitters) {
        if (!instance.emitting) emitter.schedule.cycle_start += steps;
        if (instance.emitting)
            skip_births(emitter.schedule, emitter.program->emission, instance.clock());
        for (std::size_t row = emitter.list.size(); row-- > 0;) {
            const ParticleRow particle = emitter.list[row];
            particle[slot::age] += static_cast<float>(steps);
            if (particle[slot::age] >=
                life_of(emitter, particle) * step_rate / emitter.program->time_scale)
                compaction.remove(emitter, row);
        }
    }
    compaction.finish();
}

} // namespace

bool can_sleep(const InstanceState& instance) {
    return instance.backend == Backend::cpu &&
           std::ranges::none_of(instance.effect->emitters, [](const EmitterProgram& it) {
               return it.calls_back || it.reports_hits || it.report.birth || it.report.death;
           });
}

double steps_to_end(const InstanceState& instance, double step_rate) {
    const double emission = steps_of_emission(instance, step_rate);
    if (emission == without_an_end || (instance.keep_alive && !instance.stopped))
        return without_an_end;
    return std::ceil(emission + lifespan(instance) * step_rate) + 1;
}

void catch_up_after_sleep(Array<InstanceState*>& instances, Simulation& simulation) {
    constexpr double longest_simulated = 30; // Seconds.
    constexpr double longest_step = 0.1;
    const double step_rate = simulation.context().step_rate;
    for (InstanceState* instance : instances) {
        double& slept = instance->budget.slept;
        const double whole = std::floor(slept);
        const double life = std::ceil(lifespan(*instance) * step_rate);
        const bool has_died_out = whole > steps_of_emission(*instance, step_rate) + life;
        const double simulated = std::min(
            {whole, has_died_out ? 1 : life + 1, std::ceil(longest_simulated * step_rate)});
        if (whole > simulated) skip(*instance, whole - simulated, simulation);
        slept -= whole - simulated;
        if (instance->motion->stepped != instance->motion->target) {
            instance->jump_to_target();
            ++instance->motion->inputs.teleports;
        }
    }
    const double stride = std::max(std::floor(longest_step * step_rate + 0.5), 1.0);
    const auto is_done = [](const InstanceState* it) { return it->budget.slept < 1; };
    for (std::erase_if(instances, is_done); !instances.empty(); std::erase_if(instances, is_done)) {
        for (InstanceState* it : instances)
            it->begin_step(std::min(std::floor(it->budget.slept), stride), it->motion->target,
                           simulation.context());
        simulation.step(instances, BodyView::aimed, false);
        for (InstanceState* it : instances) {
            it->budget.slept -= it->span;
            it->end_step();
            it->steps += static_cast<std::int64_t>(it->span) - 1;
        }
    }
}

} // namespace motes::detail
