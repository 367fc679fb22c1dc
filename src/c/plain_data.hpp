#pragma once

#include "c/boundary.hpp"

#include <motes/world.hpp>

#include <bit>

// Small values, from C to C++ and back.
namespace motes::detail::c {

inline Vec3 from_c(motes_vec3 vector) {
    return std::bit_cast<Vec3>(vector);
}

inline Quat from_c(motes_quat rotation) {
    return std::bit_cast<Quat>(rotation);
}

inline Color from_c(motes_color color) {
    return std::bit_cast<Color>(color);
}

inline Transform from_c(const motes_transform& transform) {
    return std::bit_cast<Transform>(transform);
}

inline motes_vec3 to_c(Vec3 vector) {
    return std::bit_cast<motes_vec3>(vector);
}

inline motes_color to_c(Color color) {
    return std::bit_cast<motes_color>(color);
}

inline motes_transform to_c(const Transform& transform) {
    return std::bit_cast<motes_transform>(transform);
}

inline motes_counts to_c(const Counts& counts) {
    return {0, counts.live, counts.spawned, counts.died, counts.dropped, counts.non_finite};
}

/// The value of a field, or its default if it is 0.
template <class T>
T or_default(T value, T fallback) {
    return value == T{} ? fallback : value;
}

inline Quat or_no_rotation(motes_quat rotation) {
    return from_c(rotation) == Quat{0, 0, 0, 0} ? Quat{} : from_c(rotation);
}

/// Calls `visit` with the region as a sphere or as a box.
template <class Visit>
void visit_region(const motes_region& region, Visit visit) {
    switch (region.type) {
    case MOTES_REGION_SPHERE: return visit(geometry::Sphere{from_c(region.center), region.radius});
    case MOTES_REGION_BOX: return visit(std::bit_cast<Bounds>(region.box));
    default: throw Misuse{"the region's type is unknown"};
    }
}

} // namespace motes::detail::c
