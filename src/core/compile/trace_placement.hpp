#pragma once

#include "core/compile/trace_look.hpp"

namespace motes::detail {

/// Where a billboard, a disc or a mesh is, in world units.
struct Placement {
    Vector middle{};
    std::array<Vector, 3> axes{}; ///< Its own x, y and z, of length 1.
    Real width{};
    Real height{};
    Real depth{};
    Real degrees{};  ///< Its rotation in the picture, if it lies in the camera's plane.
    Real nearness{}; ///< Of its middle, as `Frustum` has it.
    Real reach{};    ///< From the particle's position to its farthest corner, seen from any side.
};

[[nodiscard]] Placement trace_placement(RenderAttributes& attributes);

} // namespace motes::detail
