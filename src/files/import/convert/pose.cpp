#include "files/import/convert/pose.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

/// To a hundredth, since files keep a turn as six digits of its sines.
double angle_of(double y, double x) {
    const double degrees = std::round(std::atan2(y, x) / one_degree * 100) / 100;
    return degrees == -180 ? 180 : degrees;
}

Double3 euler_angles(const NodePose& turn) {
    const auto& [x, y, z] = turn.axes;
    const double level = std::sqrt(x.x * x.x + x.y * x.y);
    if (level < 1e-4) return {angle_of(-z.y, y.y), angle_of(-x.z, 0), 0};
    const Double3 usual{angle_of(y.z, z.z), angle_of(-x.z, level), angle_of(x.y, x.x)};
    // The same turn the other way round is plainer for one past 90 degrees about y.
    const Double3 other{angle_of(-y.z, -z.z), angle_of(-x.z, -level), angle_of(-x.y, -x.x)};
    return other.dot(other) < usual.dot(usual) ? other : usual;
}

Double3 any_normal_to(Double3 v) {
    return v.cross(std::abs(v.z) < 0.9 ? Double3{0, 0, -1} : Double3{1, 0, 0}).unit_or({0, 1, 0});
}

} // namespace

double Double3::length() const {
    return std::sqrt(dot(*this));
}

Double3 Double3::unit_or(Double3 otherwise) const {
    const double size = length();
    return size > 1e-12 && std::isfinite(size) ? *this * (1 / size) : otherwise;
}

Double3 Double3::absolute() const {
    return {std::abs(x), std::abs(y), std::abs(z)};
}

double Double3::median() const {
    return std::clamp(x, std::min(y, z), std::max(y, z));
}

Value Double3::to_value() const {
    return {tidy(x), tidy(y), tidy(z)};
}

NodePose NodePose::turning(Double3 axis, double degrees) {
    const double half = degrees * one_degree / 2;
    return from_quaternion(axis * std::sin(half), std::cos(half));
}

NodePose NodePose::from_quaternion(Double3 vector, double w) {
    const double square = vector.dot(vector) + w * w;
    NodePose turn;
    if (!(square > 1e-24)) return turn;
    for (Double3& axis : turn.axes)
        axis = axis + vector.cross(vector.cross(axis) + axis * w) * (2 / square);
    return turn;
}

NodePose NodePose::scaling(Double3 factors) {
    return {{{{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}}}};
}

NodePose NodePose::operator*(const NodePose& inner) const {
    return {{offset(inner.axes[0]), offset(inner.axes[1]), offset(inner.axes[2])},
            point(inner.origin)};
}

NodePose NodePose::turned_back() const {
    const auto& [x, y, z] = axes;
    return {{{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}}};
}

Decomposed decompose(const NodePose& pose) {
    auto [x, y, z] = pose.axes;
    Decomposed parts{.position = pose.origin, .scale = {x.length(), y.length(), z.length()}};
    parts.mirrored = x.cross(y).dot(z) < 0;
    if (parts.mirrored) x = x * -1;
    const Double3 across = x.unit_or(y.cross(z).unit_or({1, 0, 0}));
    const Double3 up =
        (y - across * y.dot(across)).unit_or(z.cross(across).unit_or(any_normal_to(across)));
    parts.turn.axes = {across, up, across.cross(up)};
    parts.degrees = euler_angles(parts.turn);
    const auto leans = [](Double3 a, Double3 b) {
        return std::abs(a.dot(b)) > 0.02 * a.length() * b.length();
    };
    parts.sheared = leans(x, y) || leans(y, z) || leans(z, x);
    return parts;
}

EmitterTransform Decomposed::to_transform(bool is_2d) const {
    const auto rounded = [](double factor) {
        return std::abs(factor - std::round(factor)) < 1e-4 * factor ? std::round(factor) : factor;
    };
    const Double3 size{rounded(scale.x), rounded(scale.y), rounded(scale.z)};
    const auto is_like_x = [&](double factor) {
        return std::abs(factor - size.x) <= 1e-4 * size.x;
    };
    EmitterTransform transform;
    transform.position = (is_2d ? position * Double3{1, 1, 0} : position).to_value();
    if (is_2d || (degrees.x == 0 && degrees.y == 0)) {
        transform.rotation = tidy(degrees.z);
    } else {
        transform.rotation = degrees.to_value();
    }
    if (is_like_x(size.y) && (is_2d || is_like_x(size.z))) {
        transform.scale = tidy(size.x);
    } else {
        transform.scale = Double3{size.x, size.y, is_2d ? 1 : size.z}.to_value();
    }
    return transform;
}

} // namespace motes::detail
