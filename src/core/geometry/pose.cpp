#include "core/geometry/pose.hpp"

#include "core/program/float_mode.hpp"
#include "core/program/scalar.hpp"

#include <cmath>

namespace motes {
namespace detail {
namespace {

double inner_product(Quat a, Quat b) {
    return double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z + double{a.w} * b.w;
}

Quat scaled(Quat q, double by) {
    const auto part = [by](float x) { return static_cast<float>(x * by); };
    return {part(q.x), part(q.y), part(q.z), part(q.w)};
}

Quat normalized(Quat q) {
    return scaled(q, 1 / std::sqrt(inner_product(q, q)));
}

} // namespace

bool is_finite(Vec3 v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

double distance(Vec3 a, Vec3 b) {
    const double x = double{a.x} - b.x;
    const double y = double{a.y} - b.y;
    const double z = double{a.z} - b.z;
    return std::sqrt(x * x + y * y + z * z);
}

Vec3 direction_of(Vec3 v) {
    const double length = distance(v, {});
    const auto part = [length](float x) { return static_cast<float>(x / length); };
    return length > 0 ? Vec3{part(v.x), part(v.y), part(v.z)} : Vec3{};
}

Quat turning_up_to(Vec3 direction) {
    const Vec3 to = direction_of(direction);
    const float across = to.x * to.x + to.z * to.z;
    if (across < 1e-30F) return to.y < 0 ? Quat{0, 0, 1, 0} : Quat{};
    // 1 + y, without the cancellation near straight down.
    return normalized({to.z, 0, -to.x, to.y < 0 ? across / (1 - to.y) : 1 + to.y});
}

Transform composed(const Transform& outer, const Transform& inner) {
    const Quat a = outer.rotation;
    const Quat b = inner.rotation;
    const Vec3 u{a.x, a.y, a.z};
    const Vec3 v{b.x, b.y, b.z};
    const Vec3 axis = v * a.w + u * b.w + cross(u, v);
    return {to_world(outer, inner.position),
            {axis.x, axis.y, axis.z, a.w * b.w - dot(u, v)},
            outer.scale * inner.scale};
}

std::optional<Transform> checked(const Transform& transform) {
    const StandardFloatMode mode;
    const double square = inner_product(transform.rotation, transform.rotation);
    const bool valid = is_finite(transform.position) && std::isfinite(square) && square > 0 &&
                       std::isnormal(transform.scale) && transform.scale > 0;
    if (!valid) return std::nullopt;
    return Transform{transform.position, normalized(transform.rotation), transform.scale};
}

Quat nearest(Quat rotation, Quat other) {
    return inner_product(rotation, other) < 0 ? scaled(rotation, -1) : rotation;
}

Vec3 rotation_between(Quat from, Quat to) {
    const Quat turn = composed({.rotation = inverse(nearest(from, to))}, {.rotation = to}).rotation;
    const Vec3 axis{turn.x, turn.y, turn.z};
    return direction_of(axis) * (2 * scalar::atan2(std::sqrt(dot(axis, axis)), turn.w));
}

Transform between(const Transform& from, const Transform& to, double share) {
    if (share >= 1 || from == to) return to;
    if (share <= 0) return from;
    const auto mix = [share](double a, double b) {
        return static_cast<float>(a + (b - a) * share);
    };
    const Vec3 p = from.position;
    const Quat a = nearest(from.rotation, to.rotation);
    const Quat b = to.rotation;
    return {{mix(p.x, to.position.x), mix(p.y, to.position.y), mix(p.z, to.position.z)},
            a == b ? b : normalized({mix(a.x, b.x), mix(a.y, b.y), mix(a.z, b.z), mix(a.w, b.w)}),
            mix(from.scale, to.scale)};
}

} // namespace detail

Quat rotation_about(Vec3 axis, float degrees) {
    const detail::StandardFloatMode mode;
    const double length = detail::distance(axis, {});
    if (length == 0) return {};
    const double radians_per_half_degree = 3.141592653589793 / 360;
    const auto half = static_cast<float>(std::fmod(degrees, 720.0F) * radians_per_half_degree);
    const auto [sin, cos] = detail::scalar::sin_cos(half);
    Quat rotation = detail::scaled({axis.x, axis.y, axis.z, 0}, sin / length);
    rotation.w = cos;
    return rotation;
}

} // namespace motes
