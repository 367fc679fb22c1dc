#pragma once

#include "world/instance.hpp"
#include "world/machine.hpp"

#include <motes/world.hpp>

#include <span>

namespace motes::detail {

/// Moves the emitter's particles to the layout that holds all that the host can give. False, with
/// nothing changed, if there is no memory.
[[nodiscard]] bool open_layout(EmitterState& emitter);

/// Writes at most a chunk of particles to the arrays of `Bank::birth`, but for their ids.
void write_given(std::span<const NewParticle> particles, float progress, Machine& machine);

} // namespace motes::detail
