#pragma once

#include "files/import/convert/values.hpp"

#include <array>

namespace motes::detail {

/// A point or a direction, in doubles.
struct Double3 {
    double x = 0;
    double y = 0;
    double z = 0;

    [[nodiscard]] Double3 operator+(Double3 b) const { return {x + b.x, y + b.y, z + b.z}; }
    [[nodiscard]] Double3 operator-(Double3 b) const { return {x - b.x, y - b.y, z - b.z}; }
    [[nodiscard]] Double3 operator*(double k) const { return {x * k, y * k, z * k}; }
    [[nodiscard]] Double3 operator*(Double3 b) const { return {x * b.x, y * b.y, z * b.z}; }
    [[nodiscard]] double dot(Double3 b) const { return x * b.x + y * b.y + z * b.z; }
    [[nodiscard]] Double3 cross(Double3 b) const {
        return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
    }
    [[nodiscard]] double length() const;
    /// At length 1, or `otherwise` if it has none.
    [[nodiscard]] Double3 unit_or(Double3 otherwise) const;
    /// With no part negative.
    [[nodiscard]] Double3 absolute() const;
    /// Of its three parts.
    [[nodiscard]] double median() const;
    /// Both are tidied.
    [[nodiscard]] Value to_value() const;
    [[nodiscard]] Vec3 to_floats() const { return {tidy(x), tidy(y), tidy(z)}; }

    bool operator==(const Double3&) const = default;
};

/// As a term of an expression.
[[nodiscard]] inline std::string term(Double3 vector) {
    return term(vector.to_value());
}

/// A node's place in its parent.
struct NodePose {
    std::array<Double3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}; ///< Where x, y and z go.
    Double3 origin{};

    /// Anticlockwise when the unit axis points at the viewer.
    [[nodiscard]] static NodePose turning(Double3 axis, double degrees);
    /// By the quaternion with this vector and `w`, of any length.
    [[nodiscard]] static NodePose from_quaternion(Double3 vector, double w);
    [[nodiscard]] static NodePose scaling(Double3 factors);
    [[nodiscard]] static NodePose moving(Double3 way) { return {.origin = way}; }

    [[nodiscard]] Double3 offset(Double3 v) const {
        return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
    }
    [[nodiscard]] Double3 point(Double3 p) const { return offset(p) + origin; }
    /// Applies `inner` first.
    [[nodiscard]] NodePose operator*(const NodePose& inner) const;
    /// Of one that only turns.
    [[nodiscard]] NodePose turned_back() const;
};

/// A `NodePose` as a scale, then a turn, then a move.
struct Decomposed {
    Double3 position{};
    NodePose turn{};
    Double3 degrees{};      ///< The same turn, about x, then y, then z.
    Double3 scale{1, 1, 1}; ///< Never negative.
    bool mirrored = false;  ///< Before the scale, x changes its sign.
    bool sheared = false;   ///< The rest is then only near.

    /// Without the mirror. Defaults stay, so that they are not written.
    [[nodiscard]] EmitterTransform to_transform(bool is_2d) const;
};

[[nodiscard]] Decomposed decompose(const NodePose& pose);

} // namespace motes::detail
