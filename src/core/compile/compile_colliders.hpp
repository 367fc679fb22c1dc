#pragma once

#include "core/compile/effect_program.hpp"
#include "core/effect/fault.hpp"

#include <optional>

namespace motes::detail {

/// Fills in the effect's `colliders` and `collider_values`.
[[nodiscard]] std::optional<Fault> compile_colliders(EffectProgram& effect,
                                                     std::size_t& operations);

} // namespace motes::detail
