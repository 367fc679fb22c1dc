#pragma once

#include "core/compile/effect_program.hpp"
#include "core/effect/place.hpp"

#include <vector>

namespace motes::detail {

/// What is valid in a compiled effect, but most likely a mistake.
[[nodiscard]] std::vector<Fault> find_warnings(const EffectProgram& effect, const SourceText& text);

} // namespace motes::detail
