#pragma once

#include <motes/math.hpp>

#include <cstdint>
#include <span>

namespace motes {

/// What the host changes in one instance of any effect. docs/how-to/modifiers.md has the details.
///
/// The first use of each modifier with an effect compiles a variant of the effect's programs, which
/// the effect keeps. Instances that use none pay nothing.
struct Modifiers {
    /// Multiplies the colour of all the instance's particles, live ones too. No part is negative.
    Color tint{};
    /// Fades the instance, whatever its blend: from 1 to 0, where nothing of it shows.
    float opacity = 1;
    /// Flips the instance along its own x: shapes, motion, forces, rotations, textures and its own
    /// colliders. Live particles in world space go on as they were born.
    bool mirror = false;
    /// Stretches the instance along its own axes, on top of its scale. Each part is from 0.001 to
    /// 1000. Particles that face the camera keep their shape, and are scaled by the median of the
    /// three.
    Vec3 axis_scale{1, 1, 1};
    /// Whether gravity, and every other length in the effect, is scaled with the instance. The
    /// effect then shows the same picture at any size.
    bool scale_forces = false;

    bool operator==(const Modifiers&) const = default;
};

/// Triangles of the host's for an instance to emit from, in the instance's space.
struct EmissionMesh {
    std::span<const Vec3> positions{};
    /// Three for each triangle, in the winding of the host's front faces: anticlockwise from
    /// outside with right-handed axes, and clockwise with left-handed ones.
    std::span<const std::uint32_t> indices{};
};

} // namespace motes
