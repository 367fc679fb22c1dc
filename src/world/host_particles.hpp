#pragma once

#include "world/instance.hpp"

#include <motes/world.hpp>

#include <array>
#include <bit>
#include <span>

namespace motes::detail {

/// As `slot::user_data` holds it.
[[nodiscard]] inline std::array<float, 2> halves_of(std::uint64_t word) {
    return {std::bit_cast<float>(static_cast<std::uint32_t>(word)),
            std::bit_cast<float>(static_cast<std::uint32_t>(word >> 32U))};
}

/// Moves the emitter's particles to the layout that holds all that the host can give. False, with
/// nothing changed, if there is no memory.
[[nodiscard]] bool open_layout(EmitterState& emitter, BlockPool& pool);

/// Writes at most a chunk of particles to the arrays of `Bank::birth`, but for their ids.
void describe_given(std::span<const NewParticle> particles, float progress, float* arrays);

} // namespace motes::detail
