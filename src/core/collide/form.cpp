#include "core/collide/form.hpp"

#include "core/geometry/pose.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

Status check_radius(float radius) {
    if (radius >= 0 && radius <= limits::body_reach) return {};
    return Error{
        fmt::format("the radius is {}; it must be from 0 to {}", radius, limits::body_reach)};
}

Form block(Vec3 half, float rounding, const Transform& place) {
    return {{Solid::Kind::block, half, rounding, magnitude(half) + rounding}, place};
}

// A centre and a rotation round the ends off their places. The radius is at least as large as that,
// so segments that share an end leave no gap there.
Form rounded_segment(const geometry::Capsule& capsule) {
    const Vec3d from = widened(capsule.from);
    const Vec3d to = widened(capsule.to);
    const Vec3d centre = representable((from + to) * 0.5);
    const Vec3d half = representable({0, distance(capsule.from, capsule.to) / 2, 0});
    const Quat rotation = turning_up_to(capsule.to - capsule.from);
    const Vec3d arm = rotated_precisely(rotation, half);
    const Vec3d first = (centre - arm) - from;
    const Vec3d last = (centre + arm) - to;
    const auto error = static_cast<float>(std::sqrt(std::max(dot(first, first), dot(last, last))));
    return block(rounded(half), std::max(capsule.radius, error), {rounded(centre), rotation});
}

/// The first failure, or else what `make` gives.
template <class Make>
Result<Form> unless(std::initializer_list<Status> checks, Make make) {
    for (const Status& status : checks) {
        if (!status) return status.error();
    }
    return make();
}

Result<Form> form_of(const geometry::Plane& plane) {
    if (!is_finite(plane.normal) || plane.normal == Vec3{}) {
        return Error{"the plane's normal must be finite and not zero"};
    }
    return unless({check_point("the plane's point", plane.point)}, [&] {
        return Form{{Solid::Kind::plane, direction_of(plane.normal)}, {plane.point}};
    });
}

Result<Form> form_of(const geometry::Sphere& sphere) {
    return unless({check_point("the sphere's centre", sphere.center), check_radius(sphere.radius)},
                  [&] { return block({}, sphere.radius, {sphere.center}); });
}

Result<Form> form_of(const geometry::Capsule& capsule) {
    return unless({check_point("the capsule's 'from'", capsule.from),
                   check_point("the capsule's 'to'", capsule.to), check_radius(capsule.radius)},
                  [&] { return rounded_segment(capsule); });
}

Result<Form> form_of(const geometry::Box& box) {
    const std::optional<Transform> turned = checked({.rotation = box.rotation});
    if (!turned) return Error{"the box's rotation must be finite and not zero"};
    return unless(
        {check_point("the box's centre", box.center), check_size("the box's size", box.size)},
        [&] { return block(box.size * 0.5F, 0, {box.center, turned->rotation}); });
}

Result<Form> form_of(const geometry::Walls& walls) {
    Result<Form> form = form_of(geometry::Box{walls.center, walls.size, walls.rotation});
    if (form) form->solid.kind = Solid::Kind::walls;
    return form;
}

/// An error quotes the host's own numbers, unless only the converted ones are out of reach.
template <class Shape>
Result<Form> converted_form(const Shape& shape, const Mapping& in) {
    Result<Form> form = form_of(shape);
    return !form || in.is_identity() ? form : form_of(in(shape));
}

Result<Form> converted_form(const geometry::TriangleMesh& mesh, const Mapping& in) {
    Triangles triangles{
        .mesh = {Array<Vec3>(mesh.vertices.size()), {mesh.indices.begin(), mesh.indices.end()}}};
    std::ranges::transform(mesh.vertices, triangles.mesh.vertices.begin(), in);
    return make_form(std::move(triangles));
}

// The host's rows run along its second level axis. Where that is the world's -z, the field is
// transposed and turned by a right angle, which keeps each cell's diagonal.
Result<Form> converted_form(const geometry::HeightField& given, const Mapping& in) {
    Triangles triangles{.field = {given.columns,
                                  given.rows,
                                  {given.heights.begin(), given.heights.end()},
                                  in.length(given.spacing_x),
                                  in.length(given.spacing_z)},
                        .is_terrain = true};
    Terrain& field = triangles.field;
    for (float& height : field.heights) height = in.length(height);
    if (in.direction({0, 1, 1}).z > 0 || !check(field)) return make_form(std::move(triangles));
    for (std::size_t i = 0; i < field.heights.size(); ++i)
        field.heights[i % field.columns * field.rows + i / field.columns] =
            in.length(given.heights[i]);
    std::swap(field.columns, field.rows);
    std::swap(field.spacing_x, field.spacing_z);
    Result<Form> form = make_form(std::move(triangles));
    if (form) form->place.rotation = rotation_about({0, 1, 0}, 90);
    return form;
}

} // namespace

Result<Form> make_form(Triangles triangles) {
    const auto surface = Surface::make(std::move(triangles));
    if (!surface) return surface.error();
    const Bounds& box = (*surface)->bounds();
    return Form{.solid = {.kind = Solid::Kind::surface,
                          .extent = std::max(magnitude(box.min), magnitude(box.max)),
                          .surface = surface->get()},
                .surface = *surface};
}

Result<Form> make_form(const Geometry& geometry, const Mapping& in) {
    return std::visit([&](const auto& each) { return converted_form(each, in); }, geometry);
}

Bounds bounds_of(const Solid& solid, const Transform& pose) {
    Vec3 middle{};
    Vec3 half = solid.half;
    if (solid.surface != nullptr) {
        const auto& [low, high] = solid.surface->bounds();
        middle = (low + high) * 0.5F;
        half = (high - low) * 0.5F;
    }
    if (pose.rotation != Quat{}) {
        const auto side = [&](Vec3 axis) { return absolute(rotated(pose.rotation, axis)); };
        half = side({half.x, 0, 0}) + side({0, half.y, 0}) + side({0, 0, half.z});
    }
    half = (half + Vec3{1, 1, 1} * solid.rounding) * pose.scale;
    middle = to_world(pose, middle);
    return {middle - half, middle + half};
}

bool is_in_reach(Vec3 point) {
    const Vec3 size = absolute(point);
    return size.x <= limits::body_reach && size.y <= limits::body_reach &&
           size.z <= limits::body_reach;
}

Status check_point(std::string_view what, Vec3 point) {
    if (is_in_reach(point)) return {};
    return Error{fmt::format("{} is ({}, {}, {}); each part must be within ±{}", what, point.x,
                             point.y, point.z, limits::body_reach)};
}

Status check_size(std::string_view what, Vec3 size) {
    if (is_in_reach(size) && size == absolute(size)) return {};
    return Error{fmt::format("{} is ({}, {}, {}); each part must be from 0 to {}", what, size.x,
                             size.y, size.z, limits::body_reach)};
}

Bounds Solid::box() const {
    const Vec3 reach = half + Vec3{1, 1, 1} * rounding;
    return surface != nullptr ? surface->bounds() : Bounds{reach * -1, reach};
}

} // namespace motes::detail
