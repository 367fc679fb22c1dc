#pragma once

#include "core/compile/trace_placement.hpp"

#include <vector>

// What is drawn is traced before the stretches of its frame, and in the mirror's world for a
// mirrored particle. These take it to the world itself.
namespace motes::detail {

/// It also moves the attributes' `look`, so only the record is traced after it.
[[nodiscard]] Placement in_world(RenderAttributes& attributes, Placement placed);

/// For the results that `control_point` lists.
[[nodiscard]] std::vector<Real> in_world(Trace& trace, std::vector<Real> results);

} // namespace motes::detail
