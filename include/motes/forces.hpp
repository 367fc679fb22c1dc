#pragma once

#include <motes/math.hpp>

namespace motes {

/// A sphere in the world that pushes the particles in it, for a blast, a magnet, a whirlwind or a
/// fan. It acts on the emitters whose `external_forces` is above 0. Strengths are accelerations, in
/// units a second², and they add up.
struct ForceField {
    Vec3 position{};
    float radius = 1; ///< Above 0. Nothing outside the radius is pushed.
    /// The share of the radius over which the field fades to nothing at its edge, from 0 to 1.
    float falloff = 1;
    float attraction = 0; ///< The acceleration toward `position`. A negative one repels.
    /// The acceleration round `axis`: anticlockwise when the axis points at the viewer, with
    /// right-handed axes.
    float vortex = 0;
    /// The vortex's axis, through `position`. With zero it points up. For a 2D effect it is always
    /// the third axis.
    Vec3 axis{};
    Vec3 acceleration{}; ///< An acceleration in one direction, all through the sphere.
    float drag = 0;      ///< Speed decays as e^(−drag·t). Not negative.

    bool operator==(const ForceField&) const = default;
};

} // namespace motes
