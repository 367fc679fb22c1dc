#include "collide/containers.hpp"

#include "core/geometry/pose.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

namespace motes::test {
namespace {

using detail::operator+;
using detail::operator-;
using detail::operator*;
using Side = Container::Side;

/// Through three points, with `inner` behind it.
Side side_through(Vec3 a, Vec3 b, Vec3 c, Vec3 inner) {
    Vec3 normal = detail::direction_of(detail::cross(b - a, c - a));
    if (detail::dot(normal, inner - a) > 0) normal = normal * -1;
    return {normal, detail::dot(normal, a)};
}

std::vector<Side> cube_sides(float width, bool is_flat) {
    std::vector<Side> sides;
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        if (!is_flat || axis.z == 0)
            sides.insert(sides.end(), {{axis, width / 2}, {axis * -1, width / 2}});
    }
    return sides;
}

/// Corners round the origin in the x–y plane. Those of a star are near and far by turns.
std::vector<Vec3> outline(Dice& dice, bool is_star) {
    const std::size_t count = is_star ? 6 + 2 * dice.below(3) : 3 + dice.below(6);
    const float stretch = dice.one_of({1.0F, 1.0F, 4.0F, 20.0F});
    std::vector<Vec3> corners;
    for (std::size_t i = 0; i < count; ++i) {
        const float turns =
            (static_cast<float>(i) + dice.between(0, 0.3F)) / static_cast<float>(count);
        const float angle = turns * 2 * std::numbers::pi_v<float>;
        const float radius = !is_star     ? 1
                             : i % 2 == 0 ? dice.between(1, 4)
                                          : dice.between(0.2F, 0.8F);
        corners.push_back({radius * std::cos(angle), radius * std::sin(angle) * stretch, 0});
    }
    return corners;
}

/// Two pyramids on one outline. In 2D the outline itself is the wall.
Container spindle(Dice& dice, bool is_star, bool is_flat) {
    Container container{is_star ? "star mesh" : "convex mesh"};
    geometry::TriangleMesh mesh{outline(dice, is_star)};
    const auto count = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const float way : {-1.0F, 1.0F}) {
        const Vec3 tip{0, 0, way * dice.one_of({0.3F, 1.0F, 5.0F, 30.0F})};
        mesh.vertices.push_back(tip);
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t next = (i + 1) % count;
            mesh.indices.insert(mesh.indices.end(), {i, next, way < 0 ? count : count + 1});
            const Vec3 a = mesh.vertices[i];
            const Vec3 b = mesh.vertices[next];
            container.cells.push_back({side_through(a, b, tip, {}), side_through({}, a, b, tip),
                                       side_through({}, a, tip, b), side_through({}, b, tip, a)});
        }
    }
    if (is_flat && dice.chance(0.5F)) {
        // The plane cuts through faces, and not along their edges.
        const Vec3 shift{0, 0, 0.1F};
        for (Vec3& vertex : mesh.vertices) vertex = vertex + shift;
        for (std::vector<Side>& cell : container.cells) {
            for (Side& side : cell) side.offset += detail::dot(side.normal, shift);
        }
    }
    container.parts = {mesh};
    return container;
}

/// For 2D: an outline of segments that meet end to end, or of thin boxes that just overlap.
Container polygon(Dice& dice, bool of_boxes) {
    Container container{of_boxes ? "polygon of boxes" : "polygon of segments"};
    const std::vector<Vec3> corners = outline(dice, dice.chance(0.5F));
    const float thickness = dice.one_of({0.0F, 0.0F, 0.02F});
    container.has_overlapping_boxes = of_boxes && thickness > 0;
    const Vec3 up{0, 0, 1};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 a = corners[i];
        const Vec3 b = corners[(i + 1) % corners.size()];
        const Vec3 size{thickness, static_cast<float>(detail::distance(a, b)) + 0.002F, 1};
        container.parts.push_back(
            of_boxes ? Geometry(geometry::Box{(a + b) * 0.5F, size, detail::turning_up_to(b - a)})
                     : geometry::Segment{a, b, thickness / 2});
        container.cells.push_back({side_through(a, b, a + up, {}), side_through({}, a, up, b),
                                   side_through({}, b, up, a)});
    }
    return container;
}

/// A pyramid, or in 2D a triangle, that stands on its tip.
Container funnel_of_planes(Dice& dice, bool is_flat) {
    Container container{"funnel of planes", {}, {{{{0, 1, 0}, 1}}}};
    const std::size_t count = is_flat ? 2 : 3 + dice.below(4);
    const float slope = dice.one_of({0.03F, 0.2F, 1.0F, 3.0F});
    for (std::size_t i = 0; i < count; ++i) {
        const float angle =
            static_cast<float>(i) / static_cast<float>(count) * 2 * std::numbers::pi_v<float>;
        const Vec3 normal =
            detail::direction_of({std::cos(angle), -slope, is_flat ? 0 : std::sin(angle)});
        container.cells[0].push_back({normal, 0.5F});
    }
    for (const auto& [normal, offset] : container.cells[0])
        container.parts.emplace_back(geometry::Plane{normal * offset, normal * -1});
    return container;
}

/// The hollow between spheres that overlap. It lies within the cube of their centres.
Container hollow_of_spheres(bool is_flat) {
    Container container{"hollow of spheres", {}, {cube_sides(4, is_flat)}};
    for (const Side& side : container.cells[0])
        container.parts.emplace_back(geometry::Sphere{side.normal * 2, 1.7F});
    return container;
}

std::ostream& operator<<(std::ostream& out, Vec3 v) {
    return out << '[' << v.x << ", " << v.y << ", " << v.z << ']';
}

template <class Box>
void write_box(std::ostream& out, std::string_view type, const Box& box) {
    const double degrees = std::atan2(box.rotation.z, box.rotation.w) * 360 / std::numbers::pi;
    out << type << R"(", "center": )" << box.center << R"(, "size": )" << box.size
        << R"(, "rotation": )" << degrees;
}

} // namespace

float Container::depth_outside(Vec3 point) const {
    float least = HUGE_VALF;
    for (const std::vector<Side>& cell : cells) {
        float depth = -HUGE_VALF;
        for (const Side& side : cell)
            depth = std::max(depth, detail::dot(side.normal, point) - side.offset);
        least = std::min(least, depth);
    }
    return least;
}

std::string Container::as_colliders() const {
    std::ostringstream out;
    out.precision(9);
    for (const Geometry& part : parts) {
        out << (&part == parts.data() ? R"("colliders": [)" : ", ") << R"({"type": ")";
        if (const auto* plane = std::get_if<geometry::Plane>(&part)) {
            out << R"(plane", "point": )" << plane->point << R"(, "normal": )" << plane->normal;
        } else if (const auto* sphere = std::get_if<geometry::Sphere>(&part)) {
            out << R"(sphere", "center": )" << sphere->center << R"(, "radius": )"
                << sphere->radius;
        } else if (const auto* capsule = std::get_if<geometry::Capsule>(&part)) {
            out << R"(capsule", "from": )" << capsule->from << R"(, "to": )" << capsule->to
                << R"(, "radius": )" << capsule->radius;
        } else if (const auto* box = std::get_if<geometry::Box>(&part)) {
            write_box(out, "box", *box);
        } else if (const auto* walls = std::get_if<geometry::Walls>(&part)) {
            write_box(out, "walls", *walls);
        } else {
            return {};
        }
        out << '}';
    }
    return out.str() + "]";
}

Container mesh_cube(float width) {
    geometry::TriangleMesh mesh;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const auto side = [&](unsigned bit) {
            return (corner & bit) != 0 ? width / 2 : -width / 2;
        };
        mesh.vertices.push_back({side(1), side(2), side(4)});
    }
    // The top is last.
    mesh.indices = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 2, 6, 0, 6, 4,
                    1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6};
    return {"mesh cube", {mesh}, {cube_sides(width, false)}};
}

Container cube_of_boxes(float width, float thickness) {
    Container container{"cube of boxes", {}, {cube_sides(width, false)}, thickness > 0};
    for (const Side& side : container.cells[0]) {
        const Vec3 size =
            Vec3{width, width, width} + detail::absolute(side.normal) * (thickness - width);
        container.parts.emplace_back(geometry::Box{side.normal * side.offset, size});
    }
    return container;
}

Container random_container(Dice& dice, bool is_flat) {
    switch (dice.below(8)) {
    case 0: return spindle(dice, false, is_flat);
    case 1:
    case 2: return spindle(dice, true, is_flat);
    case 3: return is_flat ? polygon(dice, false) : mesh_cube(2);
    case 4:
    case 5: return is_flat ? polygon(dice, true) : cube_of_boxes(2, dice.one_of({0.0F, 0.02F}));
    case 6: return funnel_of_planes(dice, is_flat);
    default: break;
    }
    if (dice.chance(0.5F)) return hollow_of_spheres(is_flat);
    return {"walls", {geometry::Walls{{}, {2, 2, 2}}}, {cube_sides(2, is_flat)}};
}

} // namespace motes::test
