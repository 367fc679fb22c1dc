#pragma once

#include <motes/bodies.hpp>

#include <array>

namespace motes::detail {

/// Where a space's origin and axes are in another. The axes may be of any length, and lean.
struct ColliderFrame {
    Vec3 origin{};
    std::array<Vec3, 3> axes{};
};

/// One of an effect's own colliders, in that other space. It keeps its kind: what is round stays
/// so, and grows by the median of the axes' lengths, and a box keeps its right angles.
[[nodiscard]] Geometry mapped(const Geometry& collider, const ColliderFrame& frame);

/// Flips one along x, with no rounding.
void mirror(Geometry& collider);

} // namespace motes::detail
