#pragma once

#include <array>

// Plain data only: a game brings its own maths library. Axes are right-handed, with +y up.
namespace motes {

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vec3&) const = default;
};

/// A rotation. It need not be of unit length, but must not be zero.
struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    bool operator==(const Quat&) const = default;
};

/// The rotation about `axis` that is anticlockwise when the axis points at the viewer. In 2D the
/// axis is {0, 0, 1}. A zero axis gives no rotation. The bits are the same on every platform.
[[nodiscard]] Quat rotation_about(Vec3 axis, float degrees);

/// sRGB with straight alpha. Red, green and blue may exceed 1, for glow.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    bool operator==(const Color&) const = default;
};

/// A pose: it scales, then rotates, then moves.
struct Transform {
    Vec3 position{};
    Quat rotation{};
    float scale = 1; ///< Greater than 0.

    bool operator==(const Transform&) const = default;
};

/// A box along the world's axes.
struct Bounds {
    Vec3 min{};
    Vec3 max{};

    bool operator==(const Bounds&) const = default;
};

/// A matrix, column by column, as OpenGL and glm store it: the translation is elements 12 to 14.
using Mat4 = std::array<float, 16>;

inline constexpr Mat4 identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

} // namespace motes
