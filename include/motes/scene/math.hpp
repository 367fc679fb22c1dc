#pragma once

#include <motes/math.hpp>

#include <cmath>
#include <cstdint>

// The arithmetic that a game's rules need, on the engine's own plain types.
namespace motes::scene {

/// A place or a size on the screen, or the size of a sprite.
struct Vec2 {
    float x = 0;
    float y = 0;

    bool operator==(const Vec2&) const = default;
};

// clang-format off
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 v, float k) { return {v.x * k, v.y * k}; }

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 v, float k) { return {v.x * k, v.y * k, v.z * k}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }
inline float distance(Vec3 a, Vec3 b) { return length(b - a); }

/// The vector at length 1. A zero vector stays zero.
inline Vec3 normalize(Vec3 v) { return v == Vec3{} ? v : v * (1 / length(v)); }

constexpr float mix(float a, float b, float share) { return a + (b - a) * share; }
constexpr Vec3 mix(Vec3 a, Vec3 b, float share) { return a + (b - a) * share; }

constexpr float radians(float angle) { return angle * 0.01745329252F; }
constexpr float degrees(float angle) { return angle * 57.29577951F; }

constexpr Color with_alpha(Color color, float alpha) { return {color.r, color.g, color.b, alpha}; }
// clang-format on

constexpr Color mix(Color a, Color b, float share) {
    return {mix(a.r, b.r, share), mix(a.g, b.g, share), mix(a.b, b.b, share), mix(a.a, b.a, share)};
}

/// The colour 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex, float alpha = 1) {
    const auto part = [hex](unsigned shift) {
        return static_cast<float>(hex >> shift & 255U) / 255;
    };
    return {part(16), part(8), part(0), alpha};
}

/// Eases from 0 at `from` to 1 at `to`, and holds those values outside them.
[[nodiscard]] float smoothstep(float from, float to, float x);

/// Wanders smoothly between -1 and 1 as the point moves by about 1. Each further octave adds detail
/// that is twice as fine.
[[nodiscard]] float noise(Vec3 point, int octaves = 1);

/// The same angle, from 0 to below 360.
[[nodiscard]] float wrap_degrees(float angle);

/// The shorter turn from one angle to another, from -180 to 180.
[[nodiscard]] float turn_between(float from, float to);

/// The angle about y that makes an actor face this way. 0 is along -z, and 90 along -x.
[[nodiscard]] float bearing_of(Vec3 way);

/// The level unit vector that has this bearing.
[[nodiscard]] Vec3 along_bearing(float bearing);

/// Turns by `angles.y` degrees about y, then about the turned x, then about the turned z.
[[nodiscard]] Quat rotation_of(Vec3 angles);

[[nodiscard]] Vec3 rotate(Quat rotation, Vec3 v);

/// Where a point of the transform's own space lies.
[[nodiscard]] Vec3 place(const Transform& transform, Vec3 point);

/// The transform in the world of a child whose own is given in its parent's space.
[[nodiscard]] Transform compose(const Transform& parent, const Transform& child);

/// The box along the world's axes that holds the eight corners of a box, once they are placed.
[[nodiscard]] Bounds world_box(const Bounds& box, const Transform& transform);

} // namespace motes::scene
