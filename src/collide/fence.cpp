#include "collide/fence.hpp"

#include "collide/sweeps.hpp"
#include "geometry/pose.hpp"

#include <limits>

namespace motes::detail {

Fence fence_round(const Bounds& box, std::ptrdiff_t number, bool flat) {
    return {number,
            {{{{1, 0, 0}, box.min.x, box.max.x},
              {{0, 1, 0}, box.min.y, box.max.y},
              {{0, 0, 1}, box.min.z, box.max.z}}},
            flat ? 2U : 3U};
}

Fence fence_round(const Placed& body, std::ptrdiff_t number, bool still, bool flat) {
    const Solid& solid = body.solid;
    const Transform& to = body.to;
    if (!still && body.motion.bend > 0)
        return solid.is_bounded() ? fence_round(swept_bounds(body), number, flat) : Fence{number};

    const Vec3 half = solid.half + Vec3{1, 1, 1} * solid.rounding;
    Fence fence = fence_round(solid.kind == Solid::Kind::surface ? solid.surface->bounds()
                                                                 : Bounds{half * -1, half},
                              number, flat);
    fence.hollow = solid.kind == Solid::Kind::walls;
    if (solid.kind == Solid::Kind::plane) {
        fence.slabs[0] = {solid.half, -std::numeric_limits<float>::infinity(), 0};
        fence.count = 1;
    }
    const Vec3 drift = still ? Vec3{} : body.motion.back * -1;
    const Vec3 middle = to.position - drift * 0.5F;
    const float margin =
        (magnitude(middle) + magnitude(drift) + (solid.extent + least_extent) * to.scale) *
        fence_share;
    for (std::size_t i = 0; i < fence.count; ++i) {
        auto& [normal, low, high] = fence.slabs[i];
        if (to.rotation != Quat{}) normal = rotated(to.rotation, normal);
        const float centre = dot(middle, normal);
        const float spare = (std::abs(dot(drift, normal)) + margin) * (fence.hollow ? -1.0F : 1.0F);
        low = centre + low * to.scale - spare;
        high = centre + high * to.scale + spare;
    }
    return fence;
}

void put_up_fences(Scene& scene, std::vector<Fence>& fences) {
    fences.clear();
    for (std::ptrdiff_t own = 1; own <= std::ssize(scene.own); ++own) {
        const Placed& body = scene.own[own - 1];
        if (body.layers != 0) fences.push_back(fence_round(body, -own, false, scene.flat));
    }
    const auto is_met = [&](std::uint32_t body) {
        return (scene.bodies[body].layers & scene.layers) != 0;
    };
    for (const std::uint32_t body : scene.unbounded) {
        if (is_met(body))
            fences.push_back(fence_round(scene.bodies[body], body + 1, scene.still, scene.flat));
    }
    if (scene.sieve != nullptr) {
        for (const auto& [body, box] : scene.sieve->large) {
            if (is_met(body)) fences.push_back(fence_round(box, body + 1, scene.flat));
        }
    }
    scene.fences = fences;
}

} // namespace motes::detail
