#pragma once

#include "core/compile/trace_placement.hpp"

#include <vector>

namespace motes::detail {

/// The op that writes a particle's `Billboard`.
[[nodiscard]] Real trace_billboard(RenderAttributes& attributes, const Placement& placed);

/// The words of its `Sprite`.
[[nodiscard]] std::vector<Real> trace_sprite(RenderAttributes& attributes, const Placement& placed);

} // namespace motes::detail
