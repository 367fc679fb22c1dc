#pragma once

#include "world/birth_queue.hpp"
#include "world/execution_context.hpp"

#include <cstdint>
#include <optional>
#include <vector>

// When an emitter gives birth. Times are in steps from the start of its instance's span.
namespace motes::detail {

/// The results of `EmissionProgram::flow`.
struct Flow {
    float rate = 0;
    float per_distance = 0;
};

/// The present cycle of a schedule, as a span sees it.
struct Cycle {
    Cycle(const InstanceState& instance, const Schedule& schedule);

    /// Where to ask for the flow: in the middle of the whole step, so that drawing ahead sees the
    /// rate that the step will.
    [[nodiscard]] Sample flow_sample(const InstanceState& instance, const EmitterState& emitter,
                                     const Schedule& schedule) const;

    double start;
    double begin; ///< The start, snapped to a step, as the end is.
    double end;
    double progress_per_step;
};

/// The schedule of an emitter that is played.
[[nodiscard]] Schedule first_schedule(const InstanceState& instance, const EmitterState& emitter,
                                      ExecutionContext& context);

/// Works out the births of one emitter in its instance's span.
class BirthPlanner {
public:
    /// It moves the schedule past the span, which may be a copy of the emitter's.
    BirthPlanner(const InstanceState& instance, const EmitterState& emitter, Schedule& schedule,
                 ExecutionContext& context, std::vector<BirthRun>& runs)
        : instance_(instance), emitter_(emitter), emission_(emitter.program->emission),
          schedule_(schedule), context_(context), runs_(runs) {}

    /// Adds them to the runs. `flow` is that of the present cycle, if it is known.
    void plan(std::optional<Flow> flow = {});

    /// After that, adds one at the span's very end if the emitter is streaming then: the head of a
    /// ribbon, which joins it to its emitter.
    void plan_head();

    [[nodiscard]] std::uint64_t births() const { return births_; }

private:
    void plan_flow(const Cycle& cycle, std::optional<Flow> flow);
    void stream(const Cycle& cycle, double per_step, double& carry);
    [[nodiscard]] double fired_by(const BurstProgram& burst, double time) const;
    bool plan_bursts(const Cycle& cycle);
    void fire(const Cycle& cycle, const BurstProgram& burst, std::uint64_t repeat);
    void add(const BirthRun& run);

    const InstanceState& instance_;
    const EmitterState& emitter_;
    const EmissionProgram& emission_;
    Schedule& schedule_;
    ExecutionContext& context_;
    std::vector<BirthRun>& runs_;
    std::uint64_t births_ = 0;
};

} // namespace motes::detail
