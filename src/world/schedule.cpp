#include "world/schedule.hpp"

#include "effect/fields.hpp"
#include "program/hashing.hpp"
#include "world/clock.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace motes::detail {
namespace {

/// Far more than any world holds. It keeps the counts of dropped births from overflowing.
constexpr double most_births = 1e12;

double draw_cycle_length(const EmissionProgram& emission, std::uint32_t cycle, double time,
                         Machine& machine) {
    if (!emission.duration) return std::numeric_limits<double>::infinity();
    machine.evaluate(*emission.duration, cycle, time);
    const float least = emission.loop ? fields::shortest_period : 0;
    return as_written(std::max(machine.amount(), least)) * machine.step_rate();
}

/// Plans one cycle's share of a span. Times are in steps from the span's start.
class CyclePlanner {
public:
    CyclePlanner(const EmissionProgram& emission, Schedule& schedule, Machine& machine,
                 BirthQueue& queue)
        : emission_(emission), schedule_(schedule), machine_(machine), queue_(queue),
          start_(schedule.cycle_start - static_cast<double>(machine.first_step())),
          begin_(snapped(start_)), end_(snapped(start_ + schedule.cycle_length)),
          progress_per_step_(schedule.cycle_length > 0 ? 1 / schedule.cycle_length : 0) {}

    /// True if the cycle ends within the span.
    bool plan() {
        if (begin_ > machine_.span()) return false;
        if (emission_.flow) plan_flow();
        bool bursts_remain = false;
        if (!emission_.bursts.empty()) bursts_remain = plan_bursts();
        if (!emission_.flow && !emission_.loop && !bursts_remain) schedule_.finished = true;
        return end_ <= machine_.span();
    }

    [[nodiscard]] double end() const { return end_; }

private:
    void plan_flow() {
        const double from = std::max(begin_, 0.0);
        const double to = std::min(end_, machine_.span());
        if (to <= from) return;
        // The middle of the whole step, so that a look ahead sees the rate that the step will.
        const double middle = (from + std::min(end_, 1.0)) / 2;
        machine_.evaluate(*emission_.flow, schedule_.cycle, middle,
                          (middle - begin_) * progress_per_step_);
        const bool is_off = machine_.amount(0) <= 0 && machine_.amount(1) <= 0;
        if (is_off != (schedule_.flow_switches % 2 == 1)) ++schedule_.flow_switches;
        stream(machine_.amount(0) / machine_.step_rate(), from, to, schedule_.rate_carry);
        if (machine_.distance() == 0) return;
        stream(machine_.amount(1) * machine_.distance() / machine_.span(), from, to,
               schedule_.distance_carry);
    }

    /// A birth falls wherever the running total passes a whole number.
    void stream(double per_step, double from, double to, double& carry) {
        if (per_step <= 0) return;
        per_step = std::min(per_step, most_births);
        const double total = carry + per_step * (to - from);
        const double count = std::floor(total + step_tolerance * std::min(per_step, 1.0));
        if (count > 0) add(from + (1 - carry) / per_step, 1 / per_step, count);
        carry = total - std::max(count, 0.0);
    }

    /// How often the burst has fired by a time in the cycle.
    [[nodiscard]] double fired_by(const BurstProgram& burst, double time) const {
        // A burst that repeats without end leaves the cycle's last moment to the next cycle.
        const double grace = std::isinf(burst.times) ? -step_tolerance : step_tolerance;
        const double last = std::max(schedule_.cycle_length + grace, 0.0);
        const double since = std::min(time, last) - burst.time * machine_.step_rate();
        if (since < 0) return 0;
        if (burst.every == 0) return 1;
        return std::min(std::floor(since / (burst.every * machine_.step_rate())) + 1, burst.times);
    }

    /// True if some have yet to fire in this cycle.
    bool plan_bursts() {
        const double until = machine_.span() + step_tolerance - start_;
        bool remain = false;
        for (const BurstProgram& burst : emission_.bursts) {
            const double fired = fired_by(burst, until);
            remain = remain || fired < fired_by(burst, std::numeric_limits<double>::infinity());
            const auto last = static_cast<std::uint64_t>(fired);
            auto repeat = static_cast<std::uint64_t>(fired_by(burst, schedule_.bursts_until));
            for (; repeat < last; ++repeat) fire(burst, repeat);
        }
        schedule_.bursts_until = until;
        return remain;
    }

    void fire(const BurstProgram& burst, std::uint64_t repeat) {
        const double seconds = burst.time + static_cast<double>(repeat) * burst.every;
        const double in_cycle = seconds * machine_.step_rate();
        const double time = snapped(start_ + in_cycle);
        const auto key = static_cast<std::uint32_t>(combine(schedule_.cycle, repeat));
        machine_.evaluate(burst.count, key, time, in_cycle * progress_per_step_);
        add(time, 0, std::min(std::floor(double{machine_.amount()} + 0.5), most_births));
    }

    void add(double first, double interval, double count) {
        queue_.add(
            {first, interval, static_cast<std::uint64_t>(count), begin_, progress_per_step_});
    }

    const EmissionProgram& emission_;
    Schedule& schedule_;
    Machine& machine_;
    BirthQueue& queue_;
    double start_; ///< Of the cycle; `begin_` and `end_` are snapped to steps.
    double begin_;
    double end_;
    double progress_per_step_;
};

} // namespace

Schedule first_schedule(const EmissionProgram& emission, Machine& machine) {
    machine.evaluate(emission.delay, 0);
    const double start = (as_written(machine.amount()) - emission.prewarm) * machine.step_rate();
    return {.cycle_start = start,
            .cycle_length = draw_cycle_length(emission, 0, start, machine),
            .finished = !emission.emits()};
}

void plan_births(const EmissionProgram& emission, Schedule& schedule, Machine& machine,
                 BirthQueue& queue) {
    queue.open(machine.span());
    while (!schedule.finished) {
        CyclePlanner cycle(emission, schedule, machine, queue);
        if (!cycle.plan()) break;
        schedule.finished = !emission.loop;
        schedule.cycle_start += schedule.cycle_length;
        schedule.cycle_length = draw_cycle_length(emission, ++schedule.cycle, cycle.end(), machine);
        schedule.bursts_until = -1;
    }
    machine.set_flow_switches(schedule.flow_switches);
}

void plan_head(const EmissionProgram& emission, const Schedule& schedule, Machine& machine,
               BirthQueue& queue) {
    const double now = machine.span();
    const double start = schedule.cycle_start - static_cast<double>(machine.first_step());
    if (!emission.flow || schedule.finished || start > now) return;
    machine.evaluate(*emission.flow, schedule.cycle, now, machine.progress_at(schedule, now));
    if (machine.amount(0) <= 0 && machine.amount(1) <= 0) return;
    queue.add({now, 0, 1, start, schedule.cycle_length > 0 ? 1 / schedule.cycle_length : 0});
}

} // namespace motes::detail
