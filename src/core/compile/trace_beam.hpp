#pragma once

#include "core/compile/trace_look.hpp"

#include <vector>

namespace motes::detail {

/// Where a beam starts, in world space.
[[nodiscard]] Vector beam_start(RenderAttributes& attributes);

/// The results that `control_point` lists from `to` on.
[[nodiscard]] std::vector<Real> trace_beam(RenderAttributes& attributes);

} // namespace motes::detail
