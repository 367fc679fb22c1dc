#pragma once

#include "compile/effect_program.hpp"
#include "world/births.hpp"
#include "world/machine.hpp"

#include <cstdint>

namespace motes::detail {

/// How far an emitter has come in its emission. Times are in steps. A copy can look ahead.
struct Schedule {
    double cycle_start = 0; ///< In the instance's time.
    double cycle_length = 0;
    double bursts_until = -1; ///< The time in the cycle up to which bursts have fired.
    double rate_carry = 0;    ///< The share of a birth that is owed.
    double distance_carry = 0;
    std::uint32_t cycle = 0;
    /// How often the flow has stopped or started again. It is odd while the flow is off.
    std::uint32_t flow_switches = 0;
    bool finished = false; ///< Nothing more can be born.
};

/// The schedule of an instance that is played. The machine has turned to the emitter.
[[nodiscard]] Schedule first_schedule(const EmissionProgram& emission, Machine& machine);

/// Fills the queue with the births of the machine's span, and moves the schedule past it.
void plan_births(const EmissionProgram& emission, Schedule& schedule, Machine& machine,
                 BirthQueue& queue);

/// After `plan_births`, adds one at the span's very end if the emitter is streaming then: the head
/// of a ribbon, which joins it to its emitter.
void plan_head(const EmissionProgram& emission, const Schedule& schedule, Machine& machine,
               BirthQueue& queue);

} // namespace motes::detail
