#include "core/conventions/converter.hpp"

#include "core/geometry/pose.hpp"

#include <algorithm>
#include <cmath>

namespace motes {

Vec3 to_axes(Axes axes, Vec3 in_effect) {
    return detail::Mapping(axes, 1).direction(in_effect);
}

Vec3 from_axes(Axes axes, Vec3 in_host) {
    return detail::Mapping(axes, 1).inverse().direction(in_host);
}

namespace detail {
namespace {

Vec3 view_row(const Camera& camera, std::size_t row) {
    return {camera.view[row], camera.view[4 + row], camera.view[8 + row]};
}

/// Turns an axis of view space round, and the projection with it.
void flip_view_axis(Camera& camera, std::size_t axis) {
    for (std::size_t i = 0; i < 4; ++i) {
        camera.view[4 * i + axis] = -camera.view[4 * i + axis];
        camera.projection[4 * axis + i] = -camera.projection[4 * axis + i];
    }
}

} // namespace

Mapping::Mapping(Axes axes, float units_per_meter)
    : unit_(units_per_meter), swaps_(axes == Axes::z_up || axes == Axes::z_up_left_handed),
      mirrors_(axes == Axes::y_up_left_handed || axes == Axes::z_up_left_handed),
      is_identity_(axes == Axes::y_up && units_per_meter == 1) {
    if (axes == Axes::z_up || axes == Axes::y_down) signs_.y = -1;
    if (axes == Axes::y_up_left_handed || axes == Axes::y_down) signs_.z = -1;
}

Mapping Mapping::inverse() const {
    Mapping back = *this;
    back.signs_ = per_axis(signs_);
    back.divides_ = !divides_;
    return back;
}

// A box that is inside out, and so empty, stays so.
Bounds Mapping::operator()(const Bounds& box) const {
    Bounds to{(*this)(box.min), (*this)(box.max)};
    if (signs_.y < 0) std::swap(to.min.y, to.max.y);
    if (signs_.z < 0) std::swap(to.min.z, to.max.z);
    return to;
}

geometry::Plane Mapping::operator()(const geometry::Plane& plane) const {
    return {(*this)(plane.point), direction(plane.normal)};
}

geometry::Sphere Mapping::operator()(const geometry::Sphere& sphere) const {
    return {(*this)(sphere.center), length(sphere.radius)};
}

geometry::Capsule Mapping::operator()(const geometry::Capsule& capsule) const {
    return {(*this)(capsule.from), (*this)(capsule.to), length(capsule.radius)};
}

geometry::Box Mapping::operator()(const geometry::Box& box) const {
    const auto [x, y, z] = box.size;
    return {(*this)(box.center), per_axis({length(x), length(y), length(z)}),
            (*this)(box.rotation)};
}

geometry::Walls Mapping::operator()(const geometry::Walls& walls) const {
    const geometry::Box box = (*this)(geometry::Box{walls.center, walls.size, walls.rotation});
    return {box.center, box.size, box.rotation};
}

Ray Mapping::operator()(const Ray& ray) const {
    return {(*this)(ray.from), (*this)(ray.to), length(ray.radius), ray.layers};
}

ParticleEvent Mapping::operator()(ParticleEvent event) const {
    event.point = (*this)(event.point);
    event.normal = direction(event.normal);
    event.velocity = (*this)(event.velocity);
    return event;
}

bool has_finite_matrices(const Camera& camera) {
    const auto is_number = [](float it) { return std::isfinite(it); };
    return std::ranges::all_of(camera.view, is_number) &&
           std::ranges::all_of(camera.projection, is_number);
}

// A perspective shows which way it looks. A parallel view sees a world of y down from its front,
// and any other without a mirror.
Camera standard_view(const Camera& camera, Axes axes) {
    if (axes == Axes::y_up || axes == Axes::z_up) return camera;
    const float hand = dot(cross(view_row(camera, 0), view_row(camera, 1)), view_row(camera, 2));
    const bool looks_along_z = camera.projection[11] != 0 ? camera.projection[11] > 0
                               : axes == Axes::y_down     ? view_row(camera, 2).z > 0
                                                          : hand > 0;
    Camera standard = camera;
    if (looks_along_z) flip_view_axis(standard, 2);
    if (axes == Axes::y_down && looks_along_z == (hand > 0)) flip_view_axis(standard, 1);
    return standard;
}

// View space is in metres too, so the view still has no scale.
Camera Converter::camera(const Camera& of_host) const {
    if (in.is_identity() ||
        (of_host.view == identity_matrix && of_host.projection == identity_matrix))
        return of_host;
    Camera inner = standard_view(of_host, axes);
    for (std::size_t row = 0; row < 3; ++row) {
        const Vec3 axis = in.direction(view_row(inner, row));
        inner.view[row] = axis.x;
        inner.view[4 + row] = axis.y;
        inner.view[8 + row] = axis.z;
        inner.view[12 + row] = in.length(inner.view[12 + row]);
    }
    for (float& number : std::span(inner.projection).first(12)) number = out.length(number);
    return inner;
}

Sweeper Converter::wrap(Sweeper sweeper) const {
    if (!sweeper || in.is_identity()) return sweeper;
    return [sweeper = std::move(sweeper), in = in, out = out](std::span<const Ray> rays,
                                                              std::span<SweepAnswer> answers) {
        std::array<Ray, 64> given;
        for (std::size_t first = 0; first < rays.size(); first += given.size()) {
            const std::size_t count = std::min(given.size(), rays.size() - first);
            std::ranges::transform(rays.subspan(first, count), given.begin(), out);
            sweeper(std::span(given).first(count), answers.subspan(first, count));
        }
        for (SweepAnswer& answer : answers) {
            answer.normal = in.direction(answer.normal);
            answer.velocity = in(answer.velocity);
        }
    };
}

} // namespace detail
} // namespace motes
