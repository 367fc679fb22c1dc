#pragma once

#include "core/collide/bounding_slabs.hpp"
#include "core/collide/form.hpp"
#include "core/collide/precise.hpp"

#include <cstdint>

namespace motes::detail {

/// How a body gets from its pose at the end of a span back to that at the start. It turns and grows
/// about a pivot that goes along a straight line, so solids on one pivot move as a rigid whole.
struct BodyMotion {
    Vec3 back{};      ///< The pivot's way.
    Vec3 arm{};       ///< From the pivot to the origin of `Placed::frame`, at the end.
    Quat turn{};      ///< In the world's axes, the short way.
    float growth = 0; ///< The ratio of the scales, less 1.
    float bend = 0; ///< The turn in radians and the growth: 0 if lines stay straight in its frame.
    float travel = 0;    ///< About how far the frame's origin goes.
    float reach = 1e30F; ///< Of the solid from the pivot, if it bends and has an end.
};

/// A solid, measured from the origin of `Placed::frame`.
struct Measures {
    Vec3 low{}; ///< Of the box. Of a rounded block it is measured from `core`.
    Vec3 high{};
    Vec3 core{};           ///< The nearest point of a plane, or of a rounded block's box.
    float excess = 0;      ///< Of the square of `core` over that of the rounding.
    float flat_excess = 0; ///< The same without z.
};

/// A solid that moves evenly from one pose to another during a span of time.
///
/// Sweeps work in a frame whose origin is no farther from any point of the solid than the world's
/// is. So their rounding errors are in proportion to a particle's own coordinates, however large
/// the solid is and wherever its centre lies.
struct Placed {
    Solid solid{};
    std::uint64_t id = 0;
    std::uint32_t layers = 0;
    std::uint32_t generation = 0; ///< Tells it from others that have had its place.
    Transform to{};               ///< The solid's pose at the end.
    Transform frame{};            ///< The same, about another origin.
    Measures measures{};
    BodyMotion motion{};
    Vec3d origin{}; ///< The frame's, in the solid's space.
    BoundingSlabs slabs{};
};

/// A body's pose, and where its solid is in it.
struct SolidPose {
    const Transform& pose;
    const Transform& place;
};

/// Sets all that follows from the poses. The solid must be set.
void place(Placed& body, const SolidPose& from, const SolidPose& to);

/// How far a bounded solid reaches from the origin of the space that it has this place in.
[[nodiscard]] float reach_of(const Solid& solid, const Transform& place);

/// Round all that a bounded body covers during its span.
[[nodiscard]] Bounds swept_bounds(const Placed& body);

} // namespace motes::detail
