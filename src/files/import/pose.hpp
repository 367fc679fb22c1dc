#pragma once

#include <motes/effect.hpp>

#include <array>

namespace motes::detail {

/// A point or a direction, in doubles.
struct Triple {
    double x = 0;
    double y = 0;
    double z = 0;

    [[nodiscard]] Triple operator+(Triple b) const { return {x + b.x, y + b.y, z + b.z}; }
    [[nodiscard]] Triple operator-(Triple b) const { return {x - b.x, y - b.y, z - b.z}; }
    [[nodiscard]] Triple operator*(double k) const { return {x * k, y * k, z * k}; }
    [[nodiscard]] Triple operator*(Triple b) const { return {x * b.x, y * b.y, z * b.z}; }
    [[nodiscard]] double dot(Triple b) const { return x * b.x + y * b.y + z * b.z; }
    [[nodiscard]] Triple cross(Triple b) const {
        return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
    }
    [[nodiscard]] double length() const;
    /// At length 1, or `otherwise` if it has none.
    [[nodiscard]] Triple unit_or(Triple otherwise) const;
    /// Tidied.
    [[nodiscard]] Value to_value() const;

    bool operator==(const Triple&) const = default;
};

/// A node's place in its parent.
struct NodePose {
    std::array<Triple, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}; ///< Where x, y and z go.
    Triple origin{};

    /// Anticlockwise when the unit axis points at the viewer.
    [[nodiscard]] static NodePose turning(Triple axis, double degrees);
    /// By the quaternion with this vector and `w`, of any length.
    [[nodiscard]] static NodePose from_quaternion(Triple vector, double w);
    [[nodiscard]] static NodePose scaling(Triple factors);
    [[nodiscard]] static NodePose moving(Triple way) { return {.origin = way}; }

    [[nodiscard]] Triple offset(Triple v) const {
        return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
    }
    [[nodiscard]] Triple point(Triple p) const { return offset(p) + origin; }
    /// Applies `inner` first.
    [[nodiscard]] NodePose operator*(const NodePose& inner) const;
    /// Of one that only turns.
    [[nodiscard]] NodePose turned_back() const;
};

/// A `NodePose` as a scale, then a turn, then a move.
struct Decomposed {
    Triple position{};
    NodePose turn{};
    Triple degrees{};      ///< The same turn, about x, then y, then z.
    Triple scale{1, 1, 1}; ///< Never negative.
    bool mirrored = false; ///< Before the scale, x changes its sign.
    bool sheared = false;  ///< The rest is then only near.

    /// Without the mirror. Defaults stay, so that they are not written.
    [[nodiscard]] EmitterTransform to_transform(bool is_flat) const;
};

[[nodiscard]] Decomposed decompose(const NodePose& pose);

} // namespace motes::detail
