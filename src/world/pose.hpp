#pragma once

#include <motes/math.hpp>

#include <optional>

namespace motes::detail {

// clang-format off
inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
// clang-format on

[[nodiscard]] bool is_finite(Vec3 v);
[[nodiscard]] double distance(Vec3 a, Vec3 b);

/// The transform with a rotation of length 1. Nothing if it is not valid.
[[nodiscard]] std::optional<Transform> checked(const Transform& transform);

/// `rotation`, or its negative, which turns alike: whichever is nearer to `other`.
[[nodiscard]] Quat nearest(Quat rotation, Quat other);

/// Turns the short way. Exactly `from` at 0, and exactly `to` at 1.
[[nodiscard]] Transform between(const Transform& from, const Transform& to, double share);

} // namespace motes::detail
