#pragma once

#include "core/compile/scopes.hpp"

namespace motes::detail {

/// For drawing. The host may change a parameter in every frame, and so between steps. This gives a
/// particle what its `set` modules make of the present parameters, where that does not build on
/// what earlier steps have done.
void show_live_values(Trace& trace, ParticleState& particle);

} // namespace motes::detail
