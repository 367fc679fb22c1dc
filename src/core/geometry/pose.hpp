#pragma once

#include <motes/math.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace motes::detail {

// clang-format off
inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
// clang-format on

inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Vec3 absolute(Vec3 v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

/// The size of its largest part.
inline float magnitude(Vec3 v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

inline Bounds joined(const Bounds& a, const Bounds& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}

inline Vec3 rotated(Quat rotation, Vec3 v) {
    const Vec3 axis{rotation.x, rotation.y, rotation.z};
    const Vec3 twice = cross(axis, v) * 2;
    return v + (twice * rotation.w + cross(axis, twice));
}

inline Quat inverse(Quat rotation) {
    return {-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

inline Vec3 to_world(const Transform& pose, Vec3 point) {
    return rotated(pose.rotation, point) * pose.scale + pose.position;
}

inline Vec3 to_local(const Transform& pose, Vec3 point) {
    return rotated(inverse(pose.rotation), point - pose.position) * (1 / pose.scale);
}

[[nodiscard]] bool is_finite(Vec3 v);
[[nodiscard]] double distance(Vec3 a, Vec3 b);

/// Zero for a zero vector.
[[nodiscard]] Vec3 direction_of(Vec3 v);

/// The least rotation that takes +y to the direction; none if that is zero. A direction in the x–y
/// plane gives a rotation about z.
[[nodiscard]] Quat turning_up_to(Vec3 direction);

/// `inner`, then `outer`.
[[nodiscard]] Transform composed(const Transform& outer, const Transform& inner);

/// The transform with a rotation of length 1. Nothing if it is not valid.
[[nodiscard]] std::optional<Transform> checked(const Transform& transform);

/// `rotation`, or its negative, which turns alike: whichever is nearer to `other`.
[[nodiscard]] Quat nearest(Quat rotation, Quat other);

/// How fast a pose changes.
struct PoseRate {
    Vec3 velocity{};
    Vec3 angular_velocity{}; ///< In radians, about its own axes.
    float scale_rate = 0;    ///< As a share of its scale.
};

/// The rotation from one to the other, the short way, as its axis in their own space times its
/// angle in radians.
[[nodiscard]] Vec3 rotation_between(Quat from, Quat to);

/// Turns the short way. Exactly `from` at 0, and exactly `to` at 1.
[[nodiscard]] Transform between(const Transform& from, const Transform& to, double share);

} // namespace motes::detail
