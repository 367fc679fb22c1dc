#pragma once

#include "core/compile/effect_program.hpp"

#include <vector>

namespace motes::detail {

/// A rough count of the most particles that each emitter of an instance has at once, in its first
/// `seconds`, at the default parameters and with no limit from the world. What depends on a
/// particle's state counts as little, so a large count is reliable.
[[nodiscard]] std::vector<double> estimate_population(const EffectProgram& effect, double seconds);

/// A rough count of each emitter's live particles: from its own emission, or from one parent. It
/// needs only the effect's `traits`.
[[nodiscard]] std::vector<double> estimate_crowds(const EffectProgram& effect);

/// A time that stands for no end.
inline constexpr double without_end = 1e30;

} // namespace motes::detail
