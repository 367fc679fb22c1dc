#pragma once

#include "core/compile/scopes.hpp"
#include "core/modules/module.hpp"

namespace motes::detail {

/// Adds the world's wind and force fields to a step whose own forces have been summed.
void add_external_forces(Trace& trace, Step& step);

} // namespace motes::detail
