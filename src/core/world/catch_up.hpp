#pragma once

#include "core/world/simulation.hpp"

// An instance that has slept needs only its last moments simulated: what was born before those has
// died, and so have its children.
namespace motes::detail {

/// Whether nothing of the game depends on its particles.
[[nodiscard]] bool can_sleep(const InstanceState& instance);

/// The steps of sleep after which it may be over. Infinite if it goes on.
[[nodiscard]] double steps_to_end(const InstanceState& instance, double step_rate);

/// Frees the particles of one that is asleep that have died by now, with their children.
void expire(InstanceState& instance, Simulation& simulation);

/// Takes instances through the time that they have slept, in long steps and with no events.
class CatchUp {
public:
    /// Those of one effect stand together.
    void run(std::span<InstanceState* const> instances, Simulation& simulation);

private:
    /// In steps: so many are simulated, then some are skipped, and the rest are simulated.
    struct Plan {
        InstanceState* instance;
        double first;
        double skipped;
    };

    static Plan plan(InstanceState& instance, double step_rate);

    Array<Plan> plans_;
    Array<InstanceState*> due_;
};

} // namespace motes::detail
