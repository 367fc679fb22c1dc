#pragma once

#include "core/compile/effect_program.hpp"

namespace motes::detail {

/// Gives a compiled effect the name and the hashes by which worlds and snapshots know it.
void identify(EffectProgram& effect);

} // namespace motes::detail
