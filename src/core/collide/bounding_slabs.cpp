#include "core/collide/bounding_slabs.hpp"

#include "core/collide/sweeps.hpp"
#include "core/geometry/pose.hpp"

#include <limits>

namespace motes::detail {

BoundingSlabs slabs_round(const Bounds& box, std::ptrdiff_t number, bool flat) {
    return {number,
            {{{{1, 0, 0}, box.min.x, box.max.x},
              {{0, 1, 0}, box.min.y, box.max.y},
              {{0, 0, 1}, box.min.z, box.max.z}}},
            flat ? 2U : 3U};
}

BoundingSlabs slabs_round(const Placed& body, std::ptrdiff_t number, bool still, bool flat) {
    const Solid& solid = body.solid;
    const Transform& to = body.to;
    if (!still && body.motion.bend > 0)
        return solid.is_bounded() ? slabs_round(swept_bounds(body), number, flat)
                                  : BoundingSlabs{number};

    BoundingSlabs bounds = slabs_round(solid.box(), number, flat);
    bounds.hollow = solid.kind == Solid::Kind::walls;
    if (solid.kind == Solid::Kind::plane) {
        bounds.slabs[0] = {solid.half, -std::numeric_limits<float>::infinity(), 0};
        bounds.count = 1;
    }
    const Vec3 drift = still ? Vec3{} : body.motion.back * -1;
    const Vec3 middle = to.position - drift * 0.5F;
    const float margin =
        (magnitude(middle) + magnitude(drift) + (solid.extent + least_extent) * to.scale) *
        slab_share;
    for (std::size_t i = 0; i < bounds.count; ++i) {
        auto& [normal, low, high] = bounds.slabs[i];
        if (to.rotation != Quat{}) normal = rotated(to.rotation, normal);
        const float centre = dot(middle, normal);
        const float spare =
            (std::abs(dot(drift, normal)) + margin) * (bounds.hollow ? -1.0F : 1.0F);
        low = centre + low * to.scale - spare;
        high = centre + high * to.scale + spare;
    }
    return bounds;
}

void set_bounding_slabs(Scene& scene, Array<BoundingSlabs>& bounding_slabs) {
    bounding_slabs.clear();
    for (std::ptrdiff_t own = 1; own <= std::ssize(scene.own); ++own) {
        const Placed& body = scene.own[own - 1];
        if (body.layers != 0) bounding_slabs.push_back(slabs_round(body, -own, false, scene.flat));
    }
    const auto is_met = [&](std::uint32_t body) {
        return (scene.bodies[body].layers & scene.layers) != 0;
    };
    for (const std::uint32_t body : scene.unbounded) {
        if (is_met(body))
            bounding_slabs.push_back(
                slabs_round(scene.bodies[body], body + 1, scene.still, scene.flat));
    }
    if (scene.occupancy != nullptr) {
        for (const auto& [body, box] : scene.occupancy->large) {
            if (is_met(body)) bounding_slabs.push_back(slabs_round(box, body + 1, scene.flat));
        }
    }
    scene.bounding_slabs = bounding_slabs;
}

} // namespace motes::detail
