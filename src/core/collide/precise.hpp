#pragma once

#include <motes/math.hpp>

#include <concepts>

// Vectors of doubles, for the few sums in which large numbers cancel.
namespace motes::detail {

struct Vec3d {
    double x = 0;
    double y = 0;
    double z = 0;
};

// These are templates so that a braced list stays a `Vec3`.
template <class Type>
concept Precise = std::same_as<Type, Vec3d>;

// clang-format off
inline Vec3d widened(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 rounded(Vec3d v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }
template <Precise V> V operator+(V a, V b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
template <Precise V> V operator-(V a, V b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
template <Precise V> V operator*(V a, double scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
template <Precise V> double dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
// clang-format on

template <Precise V>
V cross(V a, V b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The rotation need not have a length of exactly 1.
inline Vec3d rotated_precisely(Quat rotation, Vec3d v) {
    if (rotation == Quat{}) return v;
    const Vec3d axis{rotation.x, rotation.y, rotation.z};
    const double w = rotation.w;
    const Vec3d twice = cross(axis, v) * (2 / (dot(axis, axis) + w * w));
    return v + (twice * w + cross(axis, twice));
}

/// The nearest that floats can hold. The vectoriser of g++ 12 drops a plain conversion there and
/// back.
inline Vec3d representable(Vec3d v) {
    const volatile auto x = static_cast<float>(v.x);
    const volatile auto y = static_cast<float>(v.y);
    const volatile auto z = static_cast<float>(v.z);
    return {x, y, z};
}

} // namespace motes::detail
