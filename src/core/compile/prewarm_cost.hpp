#pragma once

#include "core/compile/effect_program.hpp"
#include "core/effect/fault.hpp"

namespace motes::detail {

/// Refuses an effect whose prewarm would pass `limits::prewarm_operations`.
[[nodiscard]] Finding check_prewarm(const EffectProgram& effect);

} // namespace motes::detail
