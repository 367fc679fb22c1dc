#pragma once

#include "core/memory/array.hpp"
#include "core/program/inline.hpp"
#include "core/world/birth_queue.hpp"
#include "core/world/execution_context.hpp"

#include <cstdint>

// When an emitter gives birth. Times are in steps from the start of its instance's span.
namespace motes::detail {

/// The results of `EmissionProgram::flow`.
struct Flow {
    float rate = 0;
    float per_distance = 0;
};

/// The present cycle of a schedule, as a span sees it.
struct Cycle {
    Cycle(const InstanceState& instance, const Schedule& schedule)
        : Cycle(schedule.cycle_start - static_cast<double>(instance.steps), schedule.cycle_length,
                instance.part) {}

    /// `first` is measured from the start of the step, of which the span leaves out `taken`.
    Cycle(double first, double length, double taken)
        : start(first - taken), begin(snapped(first) - taken), end(snapped(first + length) - taken),
          progress_per_step(length > 0 ? 1 / length : 0), step_start(-taken) {}

    /// Where to ask for the flow: in the middle of the whole step, so that drawing ahead sees the
    /// rate that the step will.
    [[nodiscard]] Sample flow_sample(const InstanceState& instance, const EmitterState& emitter,
                                     std::uint32_t cycle) const;

    double start;
    double begin; ///< The start, snapped to a step, as the end is.
    double end;
    double progress_per_step;
    double step_start;
};

/// The schedule of an emitter that is played.
[[nodiscard]] Schedule first_schedule(const InstanceState& instance, const EmitterState& emitter,
                                      ExecutionContext& context);

/// Works out the births of one emitter in its instance's span.
class BirthPlanner {
public:
    /// It moves the schedule past the span, which may be a copy of the emitter's.
    BirthPlanner(const InstanceState& instance, const EmitterState& emitter, Schedule& schedule,
                 ExecutionContext& context, Array<BirthRun>& runs)
        : instance_(instance), emitter_(emitter), emission_(emitter.program->emission),
          schedule_(schedule), context_(context), runs_(runs) {}

    /// The flow in a cycle, for this instance alone.
    [[nodiscard]] Flow flow_in(const Cycle& cycle) const;

    /// Adds them to the runs. `flow` is that of the present cycle.
    MOTES_INLINE void plan(Flow flow) {
        if (!instance_.emitting) return wait();
        // Most spans are of a steady flow, far from the ends of its cycle.
        const double start = schedule_.cycle_start - instance_.clock();
        const double span = instance_.span;
        if (start > 0 || start + schedule_.cycle_length < span + 1 || span == 0 ||
            !emission_.bursts.empty())
            return plan_cycles(flow);
        plan_flow(flow, 0, span);
    }

    /// After that, adds one at the span's very end if the emitter is streaming then: the head of a
    /// ribbon, which joins it to its emitter.
    void plan_head();

    // That it has added.
    [[nodiscard]] std::size_t runs() const { return added_; }
    [[nodiscard]] std::uint64_t births() const { return births_; }

private:
    /// Far more than any world holds. It keeps the counts of dropped births from overflowing.
    static constexpr double max_births = 1e12;

    /// The schedule stands still, with its flow off.
    void wait() {
        schedule_.cycle_start += instance_.span;
        schedule_.flow_switches |= 1U;
    }

    void plan_cycles(Flow flow);

    MOTES_INLINE void plan_flow(Flow flow, double from, double to) {
        const bool is_off = flow.rate <= 0 && flow.per_distance <= 0;
        if (is_off != (schedule_.flow_switches % 2 == 1)) ++schedule_.flow_switches;
        if (is_off) return;
        stream(flow.rate / context_.step().step_rate, from, to, schedule_.rate_carry);
        if (instance_.distance() == 0) return;
        stream(flow.per_distance * instance_.distance() / instance_.span, from, to,
               schedule_.distance_carry);
    }

    /// A birth falls wherever the running total passes a whole number.
    MOTES_INLINE void stream(double per_step, double from, double to, double& carry) {
        if (per_step <= 0) return;
        per_step = std::min(per_step, max_births);
        const double before = carry;
        const double total = before + per_step * (to - from);
        const auto count = std::max<std::int64_t>(
            static_cast<std::int64_t>(total + step_tolerance * std::min(per_step, 1.0)), 0);
        carry = total - static_cast<double>(count);
        if (count == 0) return;
        const Cycle cycle(instance_, schedule_);
        add({from + (1 - before) / per_step, 1 / per_step, static_cast<std::uint64_t>(count),
             cycle.begin, cycle.progress_per_step});
    }

    [[nodiscard]] double fired_by(const BurstProgram& burst, double time) const;
    bool plan_bursts(const Cycle& cycle);
    void fire(const Cycle& cycle, const BurstProgram& burst, std::uint64_t repeat);
    double count_of(const Cycle& cycle, const BurstProgram& burst, std::uint64_t repeat);
    bool spread_out(const Cycle& cycle, const BurstProgram& burst, double until);

    MOTES_INLINE void add(const BirthRun& run) {
        runs_.emplace_back() = run;
        ++added_;
        births_ += run.count;
    }

    const InstanceState& instance_;
    const EmitterState& emitter_;
    const EmissionProgram& emission_;
    Schedule& schedule_;
    ExecutionContext& context_;
    Array<BirthRun>& runs_;
    std::size_t added_ = 0;
    std::uint64_t births_ = 0;
};

} // namespace motes::detail
