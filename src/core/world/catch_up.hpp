#pragma once

#include "core/world/simulation.hpp"

// A prewarm and a waking both fast-forward an instance. Only the last moments need to be simulated,
// since what was born before those has died with all its children, and most of those bear long
// steps.
namespace motes::detail {

/// Whether nothing of the game depends on its particles.
[[nodiscard]] bool can_sleep(const InstanceState& instance);

/// The steps of sleep after which it may be over. Infinite if it goes on.
[[nodiscard]] double steps_to_end(const InstanceState& instance, double step_rate);

/// Frees the particles of one that is asleep that have died by now, with their children.
void expire(InstanceState& instance, Simulation& simulation);

/// Takes an instance that has just been set up, and whose age is negative, to the age of 0.
void prewarm(InstanceState& instance, Simulation& simulation);

/// One instance's way through some steps, which each of its step groups takes in turn.
class FastForward {
public:
    FastForward(InstanceState& instance, double steps, Simulation& simulation);

    /// Begins the instance's next step. False if none is left.
    [[nodiscard]] bool begin_step();
    void end_step();

    /// Puts it at the end of its way, also after an exception, with no further births.
    void finish();

    [[nodiscard]] InstanceState* instance() const { return instance_; }
    [[nodiscard]] bool is_finished() const {
        return instance_->step_group == InstanceState::every_group;
    }

private:
    [[nodiscard]] bool is_prewarm() const { return first_step_ < 0; }
    [[nodiscard]] const StepGroup& group() const;
    [[nodiscard]] double step_rate() const { return simulation_->context().step_rate; }
    [[nodiscard]] double stride() const;
    void open_group(bool takes_shortcuts);
    void plan_prewarm();
    void plan_waking();
    [[nodiscard]] bool close_group();

    InstanceState* instance_;
    Simulation* simulation_;
    std::int64_t first_step_;
    double first_part_;
    double steps_;

    // These are the present group's, in steps: so many are simulated, then some are skipped, and
    // the rest are simulated, the last ones singly.
    double first_ = 0;
    double skipped_ = 0;
    double left_ = 0;
    double single_ = 0;
    bool has_cut_corners_ = false; ///< It has skipped steps, or taken a long one.
};

/// Takes instances through the time that they have slept, with no events.
class CatchUp {
public:
    /// Those of one effect stand together.
    void run(std::span<InstanceState* const> instances, Simulation& simulation);

private:
    Array<FastForward> ways_;
    Array<InstanceState*> due_;
};

} // namespace motes::detail
