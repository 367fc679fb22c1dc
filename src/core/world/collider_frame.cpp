#include "core/world/collider_frame.hpp"

#include "core/geometry/pose.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

float length_of(Vec3 v) {
    return static_cast<float>(distance(v, {}));
}

/// The rotation that takes y along `up`, and x as near to `right` as it can.
Quat rotation_to(Vec3 right, Vec3 up) {
    const Quat tilt = turning_up_to(up);
    const Vec3 seen = rotated(inverse(tilt), right);
    const Vec3 level = direction_of({seen.x, 0, seen.z});
    const Quat twist =
        level.x < 0 ? Quat{0, 1 - level.x, 0, -level.z} : Quat{0, -level.z, 0, 1 + level.x};
    return composed({.rotation = tilt}, {.rotation = twist}).rotation;
}

class ColliderMapping {
public:
    explicit ColliderMapping(const ColliderFrame& frame) : frame_(frame) {}

    Geometry operator()(const geometry::Plane& plane) const {
        const auto& [x, y, z] = frame_.axes;
        const Vec3 n = plane.normal;
        const Vec3 normal = cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z;
        return geometry::Plane{point(plane.point), direction_of(normal)};
    }

    Geometry operator()(const geometry::Sphere& sphere) const {
        return geometry::Sphere{point(sphere.center), sphere.radius * growth()};
    }

    Geometry operator()(const geometry::Capsule& capsule) const {
        return geometry::Capsule{point(capsule.from), point(capsule.to), capsule.radius * growth()};
    }

    Geometry operator()(const geometry::Box& box) const { return map_box(box); }
    Geometry operator()(const geometry::Walls& walls) const { return map_box(walls); }

    /// An effect has no other kind.
    Geometry operator()(const auto& other) const { return other; }

private:
    [[nodiscard]] Vec3 offset(Vec3 v) const {
        return frame_.axes[0] * v.x + frame_.axes[1] * v.y + frame_.axes[2] * v.z;
    }

    [[nodiscard]] Vec3 point(Vec3 v) const { return frame_.origin + offset(v); }

    [[nodiscard]] float growth() const {
        const auto [low, high] =
            std::minmax({length_of(frame_.axes[1]), length_of(frame_.axes[2])});
        return std::min(std::max(length_of(frame_.axes[0]), low), high);
    }

    template <class Box>
    [[nodiscard]] Box map_box(const Box& box) const {
        const Vec3 x = offset(rotated(box.rotation, {1, 0, 0}));
        const Vec3 y = offset(rotated(box.rotation, {0, 1, 0}));
        const Vec3 z = offset(rotated(box.rotation, {0, 0, 1}));
        return {point(box.center),
                {box.size.x * length_of(x), box.size.y * length_of(y), box.size.z * length_of(z)},
                rotation_to(x, y)};
    }

    const ColliderFrame& frame_;
};

} // namespace

Geometry mapped(const Geometry& collider, const ColliderFrame& frame) {
    return std::visit(ColliderMapping(frame), collider);
}

void mirror(Geometry& collider) {
    const auto flip = [](auto&... points) { ((points.x = -points.x), ...); };
    const auto flip_any = [&](auto& it) {
        if constexpr (requires { it.normal; }) flip(it.point, it.normal);
        if constexpr (requires { it.center; }) flip(it.center);
        if constexpr (requires { it.from; }) flip(it.from, it.to);
        if constexpr (requires { it.rotation; })
            it.rotation = {it.rotation.x, -it.rotation.y, -it.rotation.z, it.rotation.w};
    };
    std::visit(flip_any, collider);
}

} // namespace motes::detail
