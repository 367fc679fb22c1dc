#include "core/collide/overlap.hpp"

#include "core/geometry/pose.hpp"
#include "core/program/scalar.hpp"

#include <algorithm>

namespace motes::detail {
namespace scalar {
namespace {

#include "core/collide/batch.inl"

#include "core/collide/distance.inl"

#include "core/collide/shapes.inl"

#include "core/collide/approach.inl"

} // namespace
} // namespace scalar

namespace {

using scalar::spread;

/// A box region in a body's space.
struct Crate {
    Vec3 centre;
    std::array<Vec3, 3> axes;
    Vec3 half;

    [[nodiscard]] float reach_along(Vec3 way) const {
        return dot(absolute({dot(axes[0], way), dot(axes[1], way), dot(axes[2], way)}), half);
    }

    [[nodiscard]] Vec3 reach() const {
        return {reach_along({1, 0, 0}), reach_along({0, 1, 0}), reach_along({0, 0, 1})};
    }
};

constexpr std::array<Vec3, 3> unit_axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// Two convex solids are apart only if they are so along a face's normal or across two edges.
template <class IsApart>
bool meets(const Crate& crate, std::span<const Vec3> normals, std::span<const Vec3> edges,
           IsApart is_apart) {
    if (std::ranges::any_of(normals, is_apart) || std::ranges::any_of(crate.axes, is_apart))
        return false;
    return std::ranges::none_of(edges, [&](Vec3 edge) {
        return std::ranges::any_of(crate.axes,
                                   [&](Vec3 axis) { return is_apart(cross(edge, axis)); });
    });
}

bool meets(const Crate& crate, Vec3 half) {
    return meets(crate, unit_axes, unit_axes, [&](Vec3 way) {
        return std::abs(dot(crate.centre, way)) > crate.reach_along(way) + dot(absolute(way), half);
    });
}

bool meets(const Crate& crate, const Triangle& triangle) {
    const std::array<Vec3, 3>& p = triangle.corners;
    return meets(crate, {&triangle.normal, 1}, std::array{p[1] - p[0], p[2] - p[1], p[0] - p[2]},
                 [&](Vec3 way) {
                     const auto along = [&](std::size_t i) {
                         return dot(p[i] - crate.centre, way);
                     };
                     const auto [low, high] = std::minmax({along(0), along(1), along(2)});
                     return std::max(low, -high) > crate.reach_along(way);
                 });
}

/// A sphere or a capsule is a ball that is swept from one of its ends to the other.
bool meets_rounded(const Bounds& region, const Placed& body) {
    const Vec3 middle = (region.min + region.max) * 0.5F;
    const Vec3 from = to_world(body.to, body.solid.half) - middle;
    const Vec3 to = to_world(body.to, body.solid.half * -1) - middle;
    const float skin = (magnitude(from) + magnitude(to) + min_extent) * skin_share;
    const scalar::Path path{
        spread(from), spread(to - from), body.solid.rounding * body.to.scale, skin, 0, skin, skin,
        skin};
    scalar::Touch touch{};
    return scalar::approach(scalar::Block{spread(region.min - middle), spread(region.max - middle)},
                            path, true, touch);
}

template <class Meets>
bool meets_surface(const Placed& body, Vec3d precise, Vec3 reach, const Finder& finder,
                   Meets meets_triangle) {
    const Surface& surface = *body.solid.surface;
    const Vec3 centre = rounded(precise);
    if (surface.triangle_over(precise)) return true;
    const std::uint32_t each = surface.triangles_per_item();
    for (const Visit visit : finder.within(surface.bvh(), {centre - reach, centre + reach})) {
        for (std::uint32_t i = 0; i < each; ++i) {
            const Triangle triangle =
                triangle_of(surface.corners(visit.index() * each + i), body.origin);
            if (triangle.normal != Vec3{} && meets_triangle(triangle)) return true;
        }
    }
    return false;
}

bool leaves_walls(Vec3 centre, Vec3 reach, const Measures& walls) {
    const Vec3 under = walls.low - (centre - reach);
    const Vec3 over = (centre + reach) - walls.high;
    return std::max({under.x, under.y, under.z, over.x, over.y, over.z}) >= 0;
}

} // namespace

bool is_sound(const geometry::Sphere& region) {
    return is_sound(bounds_of(region)) && region.radius >= 0;
}

bool is_sound(const Bounds& region) {
    const Vec3 size = region.max - region.min;
    return is_finite(size) && size == absolute(size);
}

Bounds bounds_of(const geometry::Sphere& region) {
    const Vec3 reach = Vec3{1, 1, 1} * region.radius;
    return {region.center - reach, region.center + reach};
}

bool touches(const Placed& body, const geometry::Sphere& region, const Finder& finder) {
    const Vec3 centre = to_local(body.frame, region.center);
    const float radius = region.radius / body.frame.scale;
    const Vec3 reach{radius, radius, radius};
    const auto is_near = [&](const auto& shape) {
        return scalar::nearest_to(shape, spread(centre)).distance <= radius;
    };
    switch (body.solid.kind) {
    case Solid::Kind::plane: return is_near(scalar::plane_of(body));
    case Solid::Kind::block:
        return body.solid.rounding > 0 ? is_near(scalar::rounded_block_of(body, false))
                                       : is_near(scalar::block_of(body, false));
    case Solid::Kind::walls: return leaves_walls(centre, reach, body.measures);
    case Solid::Kind::surface: break;
    }
    return meets_surface(
        body, widened(centre) + body.origin, reach, finder, [&](const Triangle& triangle) {
            const auto [a, b, c] = triangle.corners;
            return is_near(scalar::facet_of(body, {spread(a), spread(b), spread(c)},
                                            spread(triangle.sides), spread(triangle.normal),
                                            triangle.offset, 0));
        });
}

bool touches(const Placed& body, const Bounds& region, const Finder& finder) {
    const Solid& solid = body.solid;
    const Vec3 half = (region.max - region.min) * 0.5F;
    const Vec3 centre = to_local(body.frame, region.min + half);
    const Vec3d in_solid = widened(centre) + body.origin;
    Crate crate{rounded(in_solid), unit_axes, half * (1 / body.frame.scale)};
    for (Vec3& axis : crate.axes) axis = rotated(inverse(body.frame.rotation), axis);
    switch (solid.kind) {
    case Solid::Kind::plane:
        return dot(centre - body.measures.core, solid.half) <= crate.reach_along(solid.half);
    case Solid::Kind::block:
        return solid.rounding > 0 ? meets_rounded(region, body) : meets(crate, solid.half);
    case Solid::Kind::walls: return leaves_walls(centre, crate.reach(), body.measures);
    case Solid::Kind::surface: break;
    }
    return meets_surface(body, in_solid, crate.reach(), finder,
                         [&](const Triangle& triangle) { return meets(crate, triangle); });
}

} // namespace motes::detail
