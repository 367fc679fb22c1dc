#include "core/world/catch_up.hpp"

#include "core/world/compaction.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace motes::detail {
namespace {

constexpr double without_an_end = std::numeric_limits<double>::infinity();

/// The greatest number that it can be. An expression can be any.
double greatest(const Value& value) {
    if (value.form == Value::Form::text) return without_an_end;
    double most = value.form == Value::Form::number ? value.number : 0;
    for (const Value& part : value.parts) most = std::max(most, greatest(part));
    return most;
}

float life_of(const EmitterState& emitter, ParticleRow row) {
    const float* stored = emitter.find(slot::life, row);
    return stored != nullptr ? *stored : emitter.particles->layout.slots[slot::life].constant;
}

/// The seconds from a birth to the death of its last descendant, at the most. A life that a
/// module or the host has made longer counts as it is now.
double lifespan(const InstanceState& instance) {
    constexpr std::size_t generations = 4;
    std::array<double, limits::emitters> own{};
    for (std::size_t i = 0; i < instance.emitters.size(); ++i) {
        double most = greatest(instance.effect->expanded.emitters[i].start.life);
        const ParticleRows rows = instance.emitters[i].list.rows();
        for (std::size_t row = 0; row < rows.count; ++row)
            most = std::max<double>(most, life_of(instance.emitters[i], rows[row]));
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

/// The steps to the last birth by a schedule, of the emitters that have one; and whether any has
/// none.
std::pair<double, bool> emission_left(const InstanceState& instance, double step_rate) {
    double latest = 0;
    bool is_endless = false;
    for (const EmitterState& emitter : instance.emitters) {
        const Schedule& schedule = emitter.schedule;
        const EmissionProgram& emission = emitter.program->emission;
        if (instance.stopped || schedule.finished) continue;
        const double rate = step_rate / emitter.program->time_scale;
        double last_burst = 0;
        bool goes_on = emission.flow.has_value();
        for (const BurstProgram& burst : emission.bursts) {
            goes_on = goes_on || std::isinf(burst.times);
            if (!std::isinf(burst.times))
                last_burst = std::max(
                    last_burst, (burst.time + burst.every * burst.times + burst.duration) * rate);
        }
        const bool has_end = !std::isinf(schedule.cycle_length);
        const double length = goes_on && has_end ? schedule.cycle_length
                                                 : std::min(last_burst, schedule.cycle_length);
        latest = std::max(latest, schedule.cycle_start + length + 1 - instance.clock());
        is_endless = is_endless || emission.loop || !instance.emitting || (goes_on && !has_end);
    }
    return {std::ceil(latest), is_endless};
}

/// Removes the particles that have less than so many steps left to live.
void remove_dying(EmitterState& emitter, double steps, Simulation& simulation) {
    const double rate = simulation.context().step_rate / emitter.program->time_scale;
    Worker& worker = simulation.workers()[0];
    Compaction compaction(worker.freed, worker.counts);
    for (std::size_t row = emitter.list.size(); row-- > 0;) {
        const ParticleRow particle = emitter.list[row];
        if (particle[slot::age] + steps >= life_of(emitter, particle) * rate)
            compaction.remove(emitter, row);
    }
    compaction.finish();
    simulation.take_counts();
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
    instance.steps += static_cast<std::int64_t>(steps);
    instance.budget.slept -= steps;
    for (EmitterState& emitter : instance.emitters) {
        if (!instance.emitting) emitter.schedule.cycle_start += steps;
        if (instance.emitting)
            skip_births(emitter.schedule, emitter.program->emission, instance.clock());
        remove_dying(emitter, steps, simulation);
        for (std::size_t row = 0; row < emitter.list.size(); ++row)
            emitter.list[row][slot::age] += static_cast<float>(steps);
    }
}

} // namespace

bool can_sleep(const InstanceState& instance) {
    return instance.backend == Backend::cpu &&
           std::ranges::none_of(instance.effect->emitters, [](const EmitterProgram& it) {
               return it.calls_back || it.reports_hits || it.report.birth || it.report.death;
           });
}

// A module may end long lives early, so it is looked at again whenever its age has doubled.
double steps_to_end(const InstanceState& instance, double step_rate) {
    const auto [emission, is_endless] = emission_left(instance, step_rate);
    if (is_endless || (instance.keep_alive && !instance.stopped)) return without_an_end;
    const double age =
        instance.clock() - static_cast<double>(instance.stopped ? instance.stopped_at : 0);
    return emission +
           std::ceil(std::min(lifespan(instance) * step_rate, std::max(age, 4 * step_rate))) + 2;
}

void expire(InstanceState& instance, Simulation& simulation) {
    for (EmitterState& emitter : instance.emitters) {
        if (emitter.list.empty()) continue;
        const double children = emitter.program->rules.empty()
                                    ? 0
                                    : lifespan(instance) * simulation.context().step_rate;
        remove_dying(emitter, std::floor(instance.budget.slept) - children, simulation);
    }
}

// Where lives are too long to be simulated whole, the births that come only once must not be
// skipped.
CatchUp::Plan CatchUp::plan(InstanceState& instance, double step_rate) {
    const double longest = std::ceil(30 * step_rate);
    const double slept = std::floor(instance.budget.slept);
    const double life = std::ceil(lifespan(instance) * step_rate) + 1;
    const auto [emission, is_endless] = emission_left(instance, step_rate);
    if (life <= longest) {
        const bool has_died_out = !is_endless && slept > emission + life;
        return {&instance, 0, std::max(slept - (has_died_out ? 1 : life), 0.0)};
    }
    const double first = std::min({slept, emission + longest / 3, longest});
    return {&instance, first, std::max(slept - first - (is_endless ? longest : 1), 0.0)};
}

void CatchUp::run(std::span<InstanceState* const> instances, Simulation& simulation) {
    const double step_rate = simulation.context().step_rate;
    const double stride = std::max(std::floor(0.1 * step_rate + 0.5), 1.0);
    plans_.clear();
    for (InstanceState* instance : instances) {
        plans_.push_back(plan(*instance, step_rate));
        if (instance->motion->stepped == instance->motion->target) continue;
        instance->jump_to_target();
        ++instance->motion->inputs.teleports;
    }
    for (;;) {
        std::erase_if(plans_, [](const Plan& it) { return it.instance->budget.slept < 1; });
        if (plans_.empty()) return;
        due_.clear();
        for (auto& [instance, first, skipped] : plans_) {
            if (first > 0 && instance->is_over()) skipped += std::exchange(first, 0);
            if (first == 0 && skipped > 0) skip(*instance, std::exchange(skipped, 0), simulation);
            const double span =
                std::min(first > 0 ? first : std::floor(instance->budget.slept), stride);
            if (span == 0) continue;
            first = std::max(first - span, 0.0);
            due_.emplace_back(instance)->begin_step(span, instance->motion->target,
                                                    simulation.context());
        }
        simulation.step(due_, BodyView::aimed, false);
        for (InstanceState* it : due_) {
            it->budget.slept -= it->span;
            it->end_step();
            it->steps += static_cast<std::int64_t>(it->span) - 1;
        }
    }
}

} // namespace motes::detail
