#include "core/collide/placed.hpp"

#include "core/collide/sweeps.hpp"
#include "core/geometry/pose.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

/// Of any length but 0.
struct Quatd {
    Vec3d axis;
    double w;
};

Quatd widened(Quat q) {
    return {{q.x, q.y, q.z}, q.w};
}

Quatd product(const Quatd& a, const Quatd& b) {
    return {b.axis * a.w + a.axis * b.w + cross(a.axis, b.axis), a.w * b.w - dot(a.axis, b.axis)};
}

Vec3d world_point(const SolidPose& at, Vec3d point) {
    for (const Transform* pose : {&at.place, &at.pose}) {
        point = rotated_precisely(pose->rotation, point) * double{pose->scale} +
                detail::widened(pose->position);
    }
    return point;
}

Vec3d solid_point(const SolidPose& at, Vec3d point) {
    for (const Transform* pose : {&at.pose, &at.place}) {
        point = rotated_precisely(inverse(pose->rotation), point - detail::widened(pose->position));
        if (pose->scale != 1) point = point * (1.0 / pose->scale);
    }
    return point;
}

Vec3d clamped(Vec3d point, const Bounds& box) {
    return {std::clamp<double>(point.x, box.min.x, box.max.x),
            std::clamp<double>(point.y, box.min.y, box.max.y),
            std::clamp<double>(point.z, box.min.z, box.max.z)};
}

/// Puts the frame's origin at the point of the solid's box that is nearest to the world's. The
/// centre of a small solid that is far away does as well.
void set_frame(Placed& body, const SolidPose& at) {
    const Solid& solid = body.solid;
    const bool is_centred = at.place == Transform{};
    body.frame = body.to = is_centred ? at.pose : composed(at.pose, at.place);
    body.origin = {};
    const bool is_plane = solid.kind == Solid::Kind::plane;
    const bool is_far =
        !is_plane && magnitude(body.to.position) >= 4 * solid.extent * body.to.scale;
    if (is_far && is_centred) return;
    const Vec3d origin =
        is_plane ? Vec3d{}
                 : representable(world_point(at, clamped(solid_point(at, {}), solid.box())));
    body.frame.position = rounded(origin);
    body.origin = solid_point(at, origin);
}

Measures measures_of(const Solid& solid, Vec3d origin) {
    const Vec3d half = detail::widened(solid.half);
    if (solid.kind == Solid::Kind::plane) return {.core = rounded(half * -dot(origin, half))};
    const Bounds box =
        solid.surface != nullptr ? solid.surface->bounds() : Bounds{solid.half * -1, solid.half};
    const Vec3d base = solid.rounding > 0 ? clamped(origin, box) : origin;
    const Vec3d core = base - origin;
    const double flat_excess =
        core.x * core.x + core.y * core.y - double{solid.rounding} * solid.rounding;
    return {rounded(detail::widened(box.min) - base), rounded(detail::widened(box.max) - base),
            rounded(core), static_cast<float>(flat_excess + core.z * core.z),
            static_cast<float>(flat_excess)};
}

/// From the solid's rotation at `to` to that at `from`.
Quat turn_between(const SolidPose& from, const SolidPose& to) {
    if (from.pose.rotation == to.pose.rotation && from.place.rotation == to.place.rotation)
        return {};
    Quatd turn = widened(from.pose.rotation);
    if (from.place.rotation != to.place.rotation) {
        turn = product(turn,
                       product(widened(from.place.rotation), widened(inverse(to.place.rotation))));
    }
    turn = product(turn, widened(inverse(to.pose.rotation)));
    const double unit =
        (turn.w < 0 ? -1 : 1) / std::sqrt(dot(turn.axis, turn.axis) + turn.w * turn.w);
    const Vec3 axis = rounded(turn.axis * unit);
    return {axis.x, axis.y, axis.z, static_cast<float>(turn.w * unit)};
}

// The pivot is the body's origin, or the solid's own if that moves within the body.
BodyMotion motion_between(const SolidPose& from, const SolidPose& to, const Placed& body) {
    const bool is_fixed = from.place == to.place;
    const auto pivot = [&](const SolidPose& at) {
        return is_fixed ? detail::widened(at.pose.position) : world_point(at, {});
    };
    BodyMotion motion{.back = rounded(pivot(from) - pivot(to)), .turn = turn_between(from, to)};
    motion.travel = magnitude(motion.back);
    if (motion.turn == Quat{} && from.pose.scale == to.pose.scale) return motion;

    constexpr double max_growth = 4;
    const double ratio = double{from.pose.scale} / to.pose.scale;
    const auto [x, y, z, w] = motion.turn;
    const float angle = 2 * std::sqrt(x * x + y * y + z * z + (1 - w) * (1 - w));
    motion.arm = rounded(detail::widened(body.frame.position) - pivot(to));
    motion.growth = static_cast<float>(ratio - 1);
    motion.bend = static_cast<float>(angle + std::min(std::max(ratio, 1 / ratio) - 1, max_growth));
    motion.travel += magnitude(motion.arm) * motion.bend;
    if (body.solid.is_bounded()) {
        motion.reach = reach_of(body.solid, is_fixed ? to.place : Transform{}) *
                       std::max(from.pose.scale, to.pose.scale);
    }
    return motion;
}

} // namespace

void place(Placed& body, const SolidPose& from, const SolidPose& to) {
    set_frame(body, to);
    body.measures = measures_of(body.solid, body.origin);
    body.motion = motion_between(from, to, body);
    body.slabs = slabs_round(body);
}

float reach_of(const Solid& solid, const Transform& place) {
    const auto [low, high] = bounds_of(solid, place);
    const Vec3 corner =
        joined({absolute(low), absolute(low)}, {absolute(high), absolute(high)}).max;
    return static_cast<float>(distance(corner, {})) * (1 + chord_share);
}

Bounds swept_bounds(const Placed& body) {
    const BodyMotion& motion = body.motion;
    const float size = body.solid.extent * body.to.scale;
    Bounds box = bounds_of(body.solid, body.to);
    if (motion.bend > 0) {
        const Vec3 pivot = body.frame.position - motion.arm;
        box = {pivot - Vec3{1, 1, 1} * motion.reach, pivot + Vec3{1, 1, 1} * motion.reach};
    }
    box = joined(box, {box.min + motion.back, box.max + motion.back});
    const float extent = std::max(magnitude(box.min), magnitude(box.max)) + size + min_extent;
    const Vec3 margin = Vec3{1, 1, 1} * (extent * 8 * skin_share);
    return {box.min - margin, box.max + margin};
}

} // namespace motes::detail
