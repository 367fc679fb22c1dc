#pragma once

#include "core/compile/trace_collision.hpp"

namespace motes::detail {

/// Runs the modules of `Stage::brake` on a particle that has just moved along the path, and adds
/// what they do to the path's acceleration.
void trace_brakes(Trace& trace, Step& step, SweptPath& path);

} // namespace motes::detail
