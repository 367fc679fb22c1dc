#include "core/world/schedule.hpp"

#include "core/effect/fields.hpp"
#include "core/program/hashing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace motes::detail {
namespace {

double draw_cycle_length(const InstanceState& instance, const EmitterState& emitter,
                         std::uint32_t cycle, double time, ExecutionContext& context) {
    const EmissionProgram& emission = emitter.program->emission;
    if (!emission.duration) return std::numeric_limits<double>::infinity();
    context.evaluate(*emission.duration, {&instance, emitter.seed, cycle, time});
    const float least = emission.loop ? fields::shortest_period : 0;
    return as_written(std::max(context.amount(), least)) * context.step().step_rate;
}

/// In seconds from the start of the cycle.
double firing_time(const BurstProgram& burst, std::uint64_t repeat) {
    return burst.time + static_cast<double>(repeat) * burst.every;
}

} // namespace

Sample Cycle::flow_sample(const InstanceState& instance, const EmitterState& emitter,
                          std::uint32_t cycle) const {
    const double middle = (std::max(begin, step_start) + std::min(end, step_start + 1)) / 2;
    return {&instance, emitter.seed, cycle, middle, (middle - begin) * progress_per_step};
}

Schedule first_schedule(const InstanceState& instance, const EmitterState& emitter,
                        ExecutionContext& context) {
    const EmissionProgram& emission = emitter.program->emission;
    context.evaluate(emission.delay, {&instance, emitter.seed});
    const double start =
        (as_written(context.amount()) - emission.prewarm) * context.step().step_rate;
    return {.cycle_start = start,
            .cycle_length = draw_cycle_length(instance, emitter, 0, start, context),
            .finished = !emission.emits()};
}

void BirthPlanner::plan_cycles(Flow flow) {
    for (bool is_first = true; !schedule_.finished; is_first = false) {
        const Cycle cycle(instance_, schedule_);
        if (cycle.begin > instance_.span) return;
        const double from = std::max(cycle.begin, 0.0);
        const double to = std::min(cycle.end, instance_.span);
        if (emission_.flow && to > from) plan_flow(is_first ? flow : flow_in(cycle), from, to);
        const bool bursts_remain = !emission_.bursts.empty() && plan_bursts(cycle);
        if (!emission_.flow && !emission_.loop && !bursts_remain) schedule_.finished = true;
        if (cycle.end > instance_.span) return;

        schedule_.finished = !emission_.loop;
        schedule_.cycle_start += schedule_.cycle_length;
        schedule_.cycle_length =
            draw_cycle_length(instance_, emitter_, ++schedule_.cycle, cycle.end, context_);
        schedule_.bursts_until = -1;
    }
}

Flow BirthPlanner::flow_in(const Cycle& cycle) const {
    if (!emission_.flow) return {};
    context_.evaluate(*emission_.flow, cycle.flow_sample(instance_, emitter_, schedule_.cycle));
    return {context_.amount(0), context_.amount(1)};
}

/// How often the burst has fired by a time in the cycle.
double BirthPlanner::fired_by(const BurstProgram& burst, double time) const {
    const double step_rate = context_.step().step_rate;
    // A burst that repeats without end leaves the cycle's last moment to the next cycle.
    const double grace = std::isinf(burst.times) ? -step_tolerance : step_tolerance;
    const double last = std::max(schedule_.cycle_length + grace, 0.0);
    const double since = std::min(time, last) - burst.time * step_rate;
    if (since < 0) return 0;
    if (burst.every == 0) return 1;
    return std::min(std::floor(since / (burst.every * step_rate)) + 1, burst.times);
}

/// True if some have yet to fire in this cycle.
bool BirthPlanner::plan_bursts(const Cycle& cycle) {
    const double until = instance_.span + step_tolerance - cycle.start;
    bool remain = false;
    for (const BurstProgram& burst : emission_.bursts) {
        if (burst.duration > 0) {
            remain = spread_out(cycle, burst, until) || remain;
            continue;
        }
        const double fired = fired_by(burst, until);
        remain = remain || fired < fired_by(burst, std::numeric_limits<double>::infinity());
        const auto last = static_cast<std::uint64_t>(fired);
        auto repeat = static_cast<std::uint64_t>(fired_by(burst, schedule_.bursts_until));
        for (; repeat < last; ++repeat) fire(cycle, burst, repeat);
    }
    schedule_.bursts_until = until;
    return remain;
}

double BirthPlanner::count_of(const Cycle& cycle, const BurstProgram& burst, std::uint64_t repeat) {
    const double in_cycle = firing_time(burst, repeat) * context_.step().step_rate;
    const auto key = static_cast<std::uint32_t>(combine(schedule_.cycle, repeat));
    context_.evaluate(burst.count, {&instance_, emitter_.seed, key, snapped(cycle.start + in_cycle),
                                    in_cycle * cycle.progress_per_step});
    return std::min(std::floor(double{context_.amount()} + 0.5), max_births);
}

void BirthPlanner::fire(const Cycle& cycle, const BurstProgram& burst, std::uint64_t repeat) {
    const double time =
        snapped(cycle.start + firing_time(burst, repeat) * context_.step().step_rate);
    if (const double count = count_of(cycle, burst, repeat); count > 0)
        add({time, 0, static_cast<std::uint64_t>(count), cycle.begin, cycle.progress_per_step});
}

/// For a burst that has a duration. True if some of its births have yet to come in this cycle.
bool BirthPlanner::spread_out(const Cycle& cycle, const BurstProgram& burst, double until) {
    const double first = burst.time * context_.step().step_rate;
    const double length = burst.duration * context_.step().step_rate;
    const double end = std::min(first + length, schedule_.cycle_length + step_tolerance);
    if (until < first || schedule_.bursts_until >= end) return until < end;
    const double count = count_of(cycle, burst, 0);
    if (!(count > 0)) return until < end;

    const double gap = length / count;
    const std::uint64_t key = combine(combine(emitter_.seed, schedule_.cycle),
                                      static_cast<std::uint64_t>(&burst - emission_.bursts.data()));
    const auto due = [&](std::uint64_t index) {
        const double draw = static_cast<double>(combine(key, index) >> 40U) * 0x1p-24;
        return first + (static_cast<double>(index) + burst.jitter * draw) * gap;
    };
    const auto born_by = [&](double time) -> std::uint64_t {
        if (time < first) return 0;
        if (time >= first + length) return static_cast<std::uint64_t>(count);
        const auto index = static_cast<std::uint64_t>(std::min((time - first) / gap, count - 1));
        return due(index) <= time ? index + 1 : index;
    };
    std::uint64_t index = born_by(schedule_.bursts_until);
    const std::uint64_t last = born_by(std::min(until, end));
    // Where a step has many, their jitter is too short to see, and they are one run.
    constexpr std::uint64_t max_runs = 8;
    for (; burst.jitter > 0 && gap * max_runs > 1 && index < last; ++index)
        add({cycle.start + due(index), gap, 1, cycle.begin, cycle.progress_per_step});
    if (index < last)
        add({cycle.start + due(index), gap, last - index, cycle.begin, cycle.progress_per_step});
    return until < end;
}

void BirthPlanner::plan_head() {
    const double now = instance_.span;
    const Cycle cycle(instance_, schedule_);
    if (!emission_.flow || !instance_.emitting || schedule_.finished || cycle.start > now) return;
    context_.evaluate(*emission_.flow, {&instance_, emitter_.seed, schedule_.cycle, now,
                                        instance_.progress_at(schedule_, now)});
    if (context_.amount(0) > 0 || context_.amount(1) > 0)
        add({now, 0, 1, cycle.start, cycle.progress_per_step});
}

} // namespace motes::detail
