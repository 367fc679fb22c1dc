#include "files/import/assets/meshes.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/godot/images.hpp"
#include "files/import/godot/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace motes::detail::godot {
namespace {

enum class ShapeKind : std::uint8_t { point, ball, sphere, box, points, directed, ring, unknown };

ShapeKind kind_of(const System& system) {
    const int given = system.process().choice("emission_shape");
    const int kind = given > 0 && !system.is_4 ? given + 1 : given;
    return kind < 0 || kind > 6 ? ShapeKind::unknown : static_cast<ShapeKind>(kind);
}

/// The radius is even, so the middle of a ball is denser. In 2D it is seen from the front.
Shape sphere_shape(const System& system, bool is_filled) {
    const double radius =
        std::abs(system.process().number("emission_sphere_radius", 1)) * system.start_unit;
    const MinMax drawn{is_filled ? 0 : radius, radius};
    if (radius == 0) return {};
    if (!system.is_2d) return {"sphere", {{"radius", range_value(drawn)}, {"surface", true}}};
    if (is_filled && !system.on_gpu) return {"ring", {{"radius", range_value(drawn)}}};
    return {"ring", {{"radius", term(drawn) + " * sqrt(1 - pow(random(), 2))"}}};
}

Shape box_shape(const System& system) {
    const Object& from = system.process();
    const Double3 half =
        from.vector(from.either("emission_rect_extents", "emission_box_extents"), {1, 1, 1});

    return {"box", {{"size", system.vector(half.absolute() * (2 * system.start_unit))}}};
}

struct Ring {
    Double3 axis{};
    double outer = 1;
    double inner = 0;
    double height = 0;
    double top = 1;       ///< The share of its radius that a cone has at its top.
    bool is_even = false; ///< By area, and not by radius.

    /// An expression, in which `rise` is the share of the height.
    [[nodiscard]] std::string radius() const {
        const std::string base = is_even && inner != outer
                                     ? "sqrt(" + term(MinMax{inner * inner, outer * outer}) + ")"
                                     : term(MinMax{inner, outer});
        return top == 1 ? base : fmt::format("{} * mix(1, {}, rise)", base, tidy(top));
    }
};

Ring ring_of(const System& system) {
    const Object& from = system.process();
    const double unit = system.start_unit;
    Ring ring{system.own(from.vector("emission_ring_axis", {0, 0, 1})).unit_or({0, 0, 1}),
              std::abs(from.number("emission_ring_radius", 1)) * unit,
              std::abs(from.number("emission_ring_inner_radius")) * unit,
              from.number("emission_ring_height", system.is_2d && !system.on_gpu ? 0 : 1) * unit};
    const double angle = std::clamp(from.number("emission_ring_cone_angle", 90), 0.1, 90.0);
    if (angle < 90 && ring.outer > 0) {
        const double narrowing = std::tan((90 - angle) * one_degree) * ring.height;
        ring.top = std::clamp(1 - narrowing / ring.outer, 0.0, 1e3);
    }
    ring.is_even = system.is_from(4, 3);
    return ring;
}

/// Returns an expression for what is added to the shape's point, if anything is.
std::string set_ring(System& system) {
    const Ring ring = ring_of(system);
    const Double3 side =
        ring.axis.cross(std::abs(ring.axis.x) > 0.9 ? Double3{0, 1, 0} : Double3{1, 0, 0})
            .unit_or({0, 0, 1});
    std::string along = term(MinMax{-ring.height / 2, ring.height / 2});
    if (ring.top != 1) {
        const double skew = std::max(std::min(ring.top, 1 / std::max(ring.top, 1e-3)), 0.5);
        system.define("rise",
                      fmt::format("{}pow(random(), {})", ring.top < 1 ? "1 - " : "", tidy(skew)));
        along = fmt::format("(rise - 0.5) * {}", tidy(ring.height));
    }
    along = fmt::format("{} * {}", along, term(ring.axis));
    const bool faces_z = std::abs(ring.axis.z) > 0.9999;
    if (system.is_2d && !faces_z) {
        system.define("turn", Value::range(0, tidy(2 * std::numbers::pi)));
        return fmt::format("{} * (cos(turn) * {} + sin(turn) * {}) + {}", ring.radius(), term(side),
                           term(side.cross(ring.axis)), along);
    }
    Shape& shape = system.emitter.shape;
    if (ring.top != 1) {
        shape = {"ring", {{"radius", ring.radius()}}};
    } else if (ring.is_even && ring.inner < ring.outer) {
        shape = {"disc", {{"radius", tidy(ring.outer)}}};
        if (ring.inner > 0)
            shape.settings.push_back({"thickness", tidy(1 - ring.inner / ring.outer)});
    } else {
        shape = {"ring", {{"radius", range_value({ring.inner, ring.outer})}}};
    }
    if (!system.is_2d && std::abs(ring.axis.y) < 0.9999) {
        const Double3 degrees = decompose({{side, ring.axis, side.cross(ring.axis)}}).degrees;
        shape.settings.push_back({"rotation", faces_z ? Value{90, 0, 0} : degrees.to_value()});
    }
    return system.is_2d || ring.height == 0 ? "" : along;
}

/// From a packed array of a CPU node, or else from the pixels of a texture.
std::vector<std::array<float, 4>> rows_of(const System& system, std::string_view array,
                                          std::string_view texture, std::size_t parts) {
    const Object& from = system.process();
    std::vector<std::array<float, 4>> rows;
    if (system.on_gpu) {
        rows = raw_pixels(from, texture, system.emitter.name);
        const double count = std::max(from.number("emission_point_count", 1), 1.0);
        rows.resize(std::min(rows.size(), static_cast<std::size_t>(count)));
        return rows;
    }
    for (auto rest = from.numbers(array); rest.size() >= parts; rest = rest.subspan(parts))
        std::copy_n(rest.begin(), parts, rows.emplace_back().begin());
    return rows;
}

/// Godot turns the start velocity into the frame of a point's normal.
Double3 heading_at(const System& system, Double3 normal) {
    const Double3 way = system.process().vector("direction", {1, 0, 0});
    if (system.is_planar) return normal * way.x + Double3{normal.y, -normal.x} * way.y;
    const Double3 other = std::abs(normal.z) < 0.999 ? Double3{0, 0, 1} : Double3{0, 1, 0};
    const Double3 tangent = other.cross(normal).unit_or({});
    return tangent * way.x + tangent.cross(normal).unit_or({}) * way.y + normal * way.z;
}

void set_points(System& system, bool is_directed) {
    const std::size_t parts = system.is_2d ? 2 : 3;
    const auto points = rows_of(system, "emission_points", "emission_point_texture", parts);
    const auto normals = rows_of(system, "emission_normals", "emission_normal_texture", parts);
    const auto colors = rows_of(system, "emission_colors", "emission_color_texture", 4);
    if (points.empty() || !system.reader().spend(32 * points.size())) return;
    is_directed = is_directed && normals.size() == points.size();
    const auto as_vec3 = [&](Double3 v) {
        return Vec3{tidy(v.x), tidy(v.y), system.is_2d ? 0 : tidy(v.z)};
    };
    MeshData cloud;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const auto row = [&](const auto& rows) {
            return Double3{rows[i][0], rows[i][1], rows[i][2]};
        };
        const Double3 heading =
            is_directed ? system.own(heading_at(system, row(normals))) : Double3{};
        cloud.vertices.push_back({as_vec3(system.own(row(points)) * system.start_unit),
                                  as_vec3(heading.unit_or({0, 1, 0}))});
        cloud.indices.insert(cloud.indices.end(), {i, i, i});
        if (colors.size() == points.size())
            cloud.colors.push_back({colors[i][0], colors[i][1], colors[i][2], colors[i][3]});
    }
    Shape& shape = system.emitter.shape;
    shape = {"mesh",
             {{"file", embed_mesh(cloud, system.emitter.name + " points")}, {"from", "vertices"}}};
    if (!cloud.colors.empty()) shape.settings.push_back({"color", true});
    if (is_directed) system.emitter.start.direction = "outward";
}

} // namespace

void convert_shape(System& system) {
    // A sub-emitter's particles start where their parents are.
    if (system.is_sub_emitter) return;
    const Object& from = system.process();
    Shape& shape = system.emitter.shape;
    std::string added;
    switch (const ShapeKind kind = kind_of(system)) {
    case ShapeKind::point: break;
    case ShapeKind::ball:
    case ShapeKind::sphere: shape = sphere_shape(system, kind == ShapeKind::ball); break;
    case ShapeKind::box: shape = box_shape(system); break;
    case ShapeKind::points:
    case ShapeKind::directed: set_points(system, kind == ShapeKind::directed); break;
    case ShapeKind::ring: added = set_ring(system); break;
    case ShapeKind::unknown:
        system.report(from.place("emission_shape"), Topic::emission,
                      "its shape is unknown, and is a point");
    }
    Double3 scale = from.vector("emission_shape_scale", {1, 1, 1}).absolute();
    if (system.is_2d || system.is_planar) scale.z = system.is_2d ? 1 : 0;
    if (scale != Double3{1, 1, 1}) {
        if (!added.empty()) added = fmt::format("({}) * {}", added, term(scale));
        // The shape is stretched before it is turned, and Godot's after.
        if (!shape.settings.empty() && shape.settings.back().name == "rotation") {
            const Double3 axis = ring_of(system).axis;
            scale = std::abs(axis.z) > 0.9999 ? Double3{scale.x, scale.z, scale.y}
                                              : Double3{scale.y, scale.x, scale.z};
        }
        if (shape.type != "point") shape.settings.push_back({"scale", scale.to_value()});
    }
    const Double3 offset = system.own(from.vector("emission_shape_offset")) * system.start_unit;
    if (!added.empty()) {
        system.emitter.start.position = offset == Double3{} ? added : added + " + " + term(offset);
    } else if (offset != Double3{}) {
        system.emitter.start.position = system.vector(offset);
    }
}

} // namespace motes::detail::godot
