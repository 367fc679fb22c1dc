#pragma once

#include <motes/bodies.hpp>
#include <motes/camera.hpp>
#include <motes/conventions.hpp>
#include <motes/draw.hpp>
#include <motes/events.hpp>
#include <motes/math.hpp>

#include <array>
#include <cstdint>

namespace motes::detail {

/// Takes numbers from one system of axes and units to another. An axis only changes places and
/// signs, so with equal units nothing is rounded.
class Mapping {
public:
    Mapping() = default;

    /// From an effect's axes and metres to the host's.
    Mapping(Axes axes, float units_per_meter);

    [[nodiscard]] Mapping inverse() const;
    [[nodiscard]] bool is_identity() const { return is_identity_; }

    /// Whether it makes a right hand a left one.
    [[nodiscard]] bool mirrors() const { return mirrors_; }

    [[nodiscard]] float length(float value) const {
        return divides_ ? value / unit_ : value * unit_;
    }

    /// A particle's.
    [[nodiscard]] float size(float value, SizeUnit unit) const {
        return unit == SizeUnit::world ? length(value) : value;
    }

    /// A point, an offset, a velocity or an acceleration.
    [[nodiscard]] Vec3 operator()(Vec3 v) const {
        return is_identity_ ? v : direction({length(v.x), length(v.y), length(v.z)});
    }

    /// A normal, or another vector that has no unit.
    [[nodiscard]] Vec3 direction(Vec3 v) const {
        const Vec3 moved = per_axis(v);
        return {moved.x * signs_.x, moved.y * signs_.y, moved.z * signs_.z};
    }

    /// A number for each axis, such as a scale.
    [[nodiscard]] Vec3 per_axis(Vec3 v) const { return swaps_ ? Vec3{v.x, v.z, v.y} : v; }

    /// What something turns about.
    [[nodiscard]] Vec3 axis(Vec3 v) const {
        return direction(mirrors_ ? Vec3{-v.x, -v.y, -v.z} : v);
    }

    [[nodiscard]] Quat operator()(Quat q) const {
        const Vec3 v = axis({q.x, q.y, q.z});
        return {v.x, v.y, v.z, q.w};
    }

    [[nodiscard]] Transform operator()(const Transform& pose) const {
        return is_identity_ ? pose
                            : Transform{(*this)(pose.position), (*this)(pose.rotation), pose.scale};
    }

    [[nodiscard]] Bounds operator()(const Bounds& box) const;
    [[nodiscard]] geometry::Plane operator()(const geometry::Plane& plane) const;
    [[nodiscard]] geometry::Sphere operator()(const geometry::Sphere& sphere) const;
    [[nodiscard]] geometry::Capsule operator()(const geometry::Capsule& capsule) const;
    [[nodiscard]] geometry::Box operator()(const geometry::Box& box) const;
    [[nodiscard]] geometry::Walls operator()(const geometry::Walls& walls) const;
    [[nodiscard]] Ray operator()(const Ray& ray) const;
    [[nodiscard]] ParticleEvent operator()(ParticleEvent event) const; ///< But for its size.

private:
    Vec3 signs_{1, 1, 1};
    float unit_ = 1;
    bool divides_ = false;
    bool swaps_ = false; ///< y and z, before the signs.
    bool mirrors_ = false;
    bool is_identity_ = true;
};

/// A world's edge. Inside it all is right-handed, with +y up, in metres and sRGB, and all that
/// comes `in` from the host or goes `out` to it passes through here.
struct Converter {
    Converter() = default;
    Converter(Axes host_axes, float units_per_meter, ColorSpace of_records)
        : axes(host_axes), color_space(of_records), out(axes, units_per_meter), in(out.inverse()) {}

    /// The same picture of the world's inside, with a `standard_view`. A `Camera{}` stays one.
    [[nodiscard]] Camera camera(const Camera& of_host) const;

    /// The host's sweeper, for the world's numbers.
    [[nodiscard]] Sweeper wrap(Sweeper sweeper) const;

    Axes axes = Axes::y_up;
    ColorSpace color_space = ColorSpace::srgb;
    Mapping out;
    Mapping in;
};

[[nodiscard]] bool has_finite_matrices(const Camera& camera);

/// The same camera, in the same world, but with a view space that has x to the right and y up, and
/// looks along -z. A left-handed host's may look along +z, and with y down its y may be down too.
[[nodiscard]] Camera standard_view(const Camera& camera, Axes axes);

} // namespace motes::detail
