#pragma once

#include "core/geometry/pose.hpp"

#include <array>

namespace motes::detail {

/// A transform that may stretch, shear and mirror, as the nodes of a mesh file do.
struct NodeTransform {
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3 origin{};

    [[nodiscard]] static NodeTransform translation(Vec3 by) { return {.origin = by}; }

    [[nodiscard]] static NodeTransform scaling(Vec3 by) {
        return {{{{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}}};
    }

    /// Of a unit quaternion.
    [[nodiscard]] static NodeTransform rotation(Quat by) {
        return {{rotated(by, {1, 0, 0}), rotated(by, {0, 1, 0}), rotated(by, {0, 0, 1})}};
    }

    [[nodiscard]] Vec3 offset(Vec3 v) const {
        return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
    }
    [[nodiscard]] Vec3 point(Vec3 v) const { return offset(v) + origin; }
    [[nodiscard]] bool mirrors() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }

    /// Where a normal points afterward. It has a length of 1, or 0.
    [[nodiscard]] Vec3 normal(Vec3 n) const {
        const Vec3 turned = cross(axes[1], axes[2]) * n.x + cross(axes[2], axes[0]) * n.y +
                            cross(axes[0], axes[1]) * n.z;
        return direction_of(mirrors() ? turned * -1 : turned);
    }

    /// `inner`, then this.
    [[nodiscard]] NodeTransform operator*(const NodeTransform& inner) const {
        return {{offset(inner.axes[0]), offset(inner.axes[1]), offset(inner.axes[2])},
                point(inner.origin)};
    }
};

} // namespace motes::detail
