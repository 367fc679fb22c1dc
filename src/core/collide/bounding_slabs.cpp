#include "core/collide/bounding_slabs.hpp"

#include "core/collide/sweeps.hpp"
#include "core/geometry/pose.hpp"

namespace motes::detail {
namespace {

BoundingSlabs slabs_of(const Bounds& box) {
    return {.slabs = {{{{1, 0, 0}, box.min.x, box.max.x},
                       {{0, 1, 0}, box.min.y, box.max.y},
                       {{0, 0, 1}, box.min.z, box.max.z}}},
            .count = 3,
            .is_box = true};
}

void round_off(BoundingSlabs& box, float rounding) {
    box.rounding = rounding;
    for (BoundingSlabs::Slab& slab : box.slabs) {
        slab.low += rounding;
        slab.high -= rounding;
    }
}

} // namespace

BoundingSlabs slabs_round(const Placed& body) {
    const Solid& solid = body.solid;
    const Transform& to = body.to;
    if (body.motion.bend > 0)
        return solid.is_bounded() ? slabs_of(swept_bounds(body)) : BoundingSlabs{};

    const bool is_plane = solid.kind == Solid::Kind::plane;
    BoundingSlabs bounds = is_plane ? BoundingSlabs{.slabs = {{{solid.half, 0, 0}}}, .count = 1}
                                    : slabs_of(solid.box());
    bounds.hollow = solid.kind == Solid::Kind::walls;
    const bool is_turned = to.rotation != Quat{};
    bounds.is_box = bounds.is_box && !is_turned;
    const Vec3 drift = body.motion.back * -1;
    const Vec3 middle = to.position - drift * 0.5F;
    const float margin =
        (magnitude(middle) + magnitude(drift) + (solid.extent + min_extent) * to.scale) *
        slab_share;
    for (std::size_t i = 0; i < bounds.count; ++i) {
        auto& [normal, low, high] = bounds.slabs[i];
        if (is_turned) normal = rotated(to.rotation, normal);
        const float centre = dot(middle, normal);
        const float spare =
            (std::abs(dot(drift, normal)) + margin) * (bounds.hollow ? -1.0F : 1.0F);
        low = centre + low * to.scale - spare;
        high = centre + high * to.scale + spare;
    }
    if (bounds.is_box) round_off(bounds, solid.rounding * to.scale);
    return bounds;
}

} // namespace motes::detail
