#include "collide/brute_force.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::test {
namespace {

struct Point {
    double x;
    double y;
    double z;

    Point(double a, double b, double c) : x(a), y(b), z(c) {}
    Point(Vec3 v) : x(v.x), y(v.y), z(v.z) {}
};

// clang-format off
Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Point operator*(Point a, double s) { return {a.x * s, a.y * s, a.z * s}; }
double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
double length(Point a) { return std::sqrt(dot(a, a)); }
// clang-format on

Point cross(Point a, Point b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// By Rodrigues' formula.
Point unturned(Quat q, Point p) {
    const Point along{q.x, q.y, q.z};
    if (length(along) == 0) return p;
    const Point axis = along * (1 / length(along));
    const double angle = -2 * std::atan2(length(along), double{q.w});
    return p * std::cos(angle) + cross(axis, p) * std::sin(angle) +
           axis * (dot(axis, p) * (1 - std::cos(angle)));
}

double to_segment(Point p, Point a, Point b) {
    const double square = dot(b - a, b - a);
    return length(p - a -
                  (b - a) * (square > 0 ? std::clamp(dot(p - a, b - a) / square, 0.0, 1.0) : 0));
}

double to_triangle(Point p, Point a, Point b, Point c) {
    const Point n = cross(b - a, c - a);
    const double u = dot(cross(p - a, c - a), n) / dot(n, n);
    const double v = dot(cross(b - a, p - a), n) / dot(n, n);
    if (u >= 0 && v >= 0 && u + v <= 1) return std::abs(dot(p - a, n)) / length(n);
    return std::min({to_segment(p, a, b), to_segment(p, b, c), to_segment(p, c, a)});
}

double to(const geometry::Plane& plane, Point p) {
    return dot(p - plane.point, plane.normal) / length(plane.normal);
}

double to(const geometry::Sphere& sphere, Point p) {
    return length(p - sphere.center) - sphere.radius;
}

double to(const geometry::Capsule& capsule, Point p) {
    return to_segment(p, capsule.from, capsule.to) - capsule.radius;
}

double to(const geometry::Box& box, Point p) {
    const Point q = unturned(box.rotation, p - box.center);
    const Point past = Point{std::abs(q.x), std::abs(q.y), std::abs(q.z)} - Point(box.size) * 0.5;
    const double outside =
        length({std::max(past.x, 0.0), std::max(past.y, 0.0), std::max(past.z, 0.0)});
    return outside > 0 ? outside : std::max({past.x, past.y, past.z});
}

double to(const geometry::Walls& walls, Point p) {
    return -to(geometry::Box{walls.center, walls.size, walls.rotation}, p);
}

double to(const geometry::TriangleMesh& mesh, Point p) {
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return mesh.vertices[mesh.indices[i + k]]; };
        least = std::min(least, to_triangle(p, corner(0), corner(1), corner(2)));
    }
    return least;
}

double to(const geometry::HeightField& field, Point p) {
    double least = HUGE_VAL;
    bool under = false;
    for (std::uint32_t row = 0; row + 1 < field.rows; ++row) {
        for (std::uint32_t column = 0; column + 1 < field.columns; ++column) {
            const auto at = [&](std::uint32_t x, std::uint32_t z) {
                return Point{(column + x) * double{field.spacing_x},
                             field.heights[(row + z) * field.columns + column + x],
                             (row + z) * double{field.spacing_z}};
            };
            for (const auto& [a, b, c] : {std::array{at(0, 0), at(0, 1), at(1, 1)},
                                          std::array{at(0, 0), at(1, 1), at(1, 0)}}) {
                least = std::min(least, to_triangle(p, a, b, c));
                const bool within = cross(b - a, p - a).y >= 0 && cross(c - b, p - b).y >= 0 &&
                                    cross(a - c, p - c).y >= 0;
                under = under || (within && dot(p - a, cross(b - a, c - a)) < 0);
            }
        }
    }
    return under ? -least : least;
}

double to(const Thing& thing, Point p) {
    const BodyOptions& pose = thing.options;
    const Point local = unturned(pose.rotation, p - pose.position) * (1.0 / pose.scale);
    return pose.scale *
           std::visit([&](const auto& each) { return to(each, local); }, thing.geometry);
}

} // namespace

double distance_to(const Thing& thing, Vec3 point) {
    return to(thing, point);
}

// It steps by the distance, within which there is nothing.
std::optional<double> first_touch(const Thing& thing, Vec3 from, Vec3 end, double radius) {
    const Point way = Point(end) - from;
    for (double share = 0; share <= 1;) {
        const double gap = to(thing, Point(from) + way * share) - radius;
        if (gap < 1e-7) return share;
        share += gap / length(way);
    }
    return std::nullopt;
}

Thing SceneDice::thing(std::size_t kind) {
    const BodyOptions anywhere{point(8), rotation(), between(0.5F, 2)};
    const Vec3 size{between(0, 3), between(0, 3), between(0, 3)};
    switch (kind) {
    case 0: return {geometry::Sphere{point(1), between(0, 1.5F)}, anywhere};
    case 1: return {geometry::Capsule{point(2), point(2), between(0, 0.7F)}, anywhere};
    case 2: return {geometry::Box{point(1), size, rotation()}, anywhere};
    case 3: {
        geometry::TriangleMesh mesh;
        for (std::uint32_t i = 0; i < 60; ++i) {
            mesh.vertices.push_back(point(2));
            mesh.indices.push_back(i);
        }
        return {mesh, anywhere};
    }
    case 4:
        return {geometry::Plane{{0, -9, 0}, {between(-1, 1), 3, between(-1, 1)}},
                {.rotation = rotation()}};
    case 5: return {geometry::Walls{point(1), {22, 24, 26}, rotation()}, {.rotation = rotation()}};
    default:
        geometry::HeightField field{.columns = 6, .rows = 7, .spacing_x = 4, .spacing_z = 3.5F};
        for (int i = 0; i < 42; ++i) field.heights.push_back(between(-1.5F, 1.5F));
        return {field, {.position = {-20, -7, -20}, .scale = 2}};
    }
}

} // namespace motes::test
