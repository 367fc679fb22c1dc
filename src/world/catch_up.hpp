#pragma once

#include "world/simulation.hpp"

// An instance that has slept needs only its last moments simulated: what was born before those has
// died, and so have its children.
namespace motes::detail {

/// Whether nothing of the game depends on its particles.
[[nodiscard]] bool can_sleep(const InstanceState& instance);

/// The steps after which it is over at the latest, as far as can be told. Infinite if it goes on.
[[nodiscard]] double steps_to_end(const InstanceState& instance, double step_rate);

/// Takes instances through the time that they have slept, in long steps and with no events. Those
/// of one effect stand together. It empties the list.
void catch_up_after_sleep(Array<InstanceState*>& instances, Simulation& simulation);

} // namespace motes::detail
