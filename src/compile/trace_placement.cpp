#include "compile/trace_placement.hpp"

#include "effect/fields.hpp"
#include "effect/validate_draw.hpp"

namespace motes::detail {
namespace {

using Axes = std::array<Vector, 3>;

Axes world_axes() {
    return {{{1.0F, 0.0F, 0.0F}, {0.0F, 1.0F, 0.0F}, {0.0F, 0.0F, 1.0F}}};
}

Axes rotated(const Quaternion& rotation, Axes axes) {
    for (Vector& axis : axes) axis = rotate(rotation, axis);
    return axes;
}

/// Turns the axes about one of their own.
Axes turned(Axes axes, std::size_t about, Real degrees) {
    const SinCos turn = sin_cos(degrees * radians_per_degree);
    const Vector first = axes[(about + 1) % 3];
    const Vector second = axes[(about + 2) % 3];
    axes[(about + 1) % 3] = multiply_add(first, turn.cos, second * turn.sin);
    axes[(about + 2) % 3] = multiply_add(second, turn.cos, first * -turn.sin);
    return axes;
}

/// The least rotation that takes +y to a unit vector.
Quaternion tilt_to(const Vector& up) {
    const Real rise = 1.0F + up.y;
    const Real scale = inverse_or_zero(sqrt(up.x * up.x + up.z * up.z + rise * rise));
    return {{up.z * scale, 0.0F, if_equal(scale, 0.0F, 1.0F, -up.x * scale)}, rise * scale};
}

/// The camera, as a particle sees it.
struct Viewer {
    Axes axes;
    Vector toward;
};

Viewer viewer_at(Trace& trace, const Vector& position) {
    return {{trace.input_vector(input::view), trace.input_vector(input::view + 3),
             trace.input_vector(input::view + 6)},
            multiply_add(position, -trace.input(input::eye + 3), trace.input_vector(input::eye))};
}

/// The velocity in the camera's plane, as its right and up, that looks the same as this one.
Vector as_seen(const Vector& velocity, const Viewer& viewer) {
    const auto& [right, up, back] = viewer.axes;
    const Real approach =
        dot(velocity, back) * inverse_or_zero(max(dot(viewer.toward, back), 0.0F));
    const Vector in_plane = multiply_add(viewer.toward, -approach, velocity);
    return {dot(in_plane, right), dot(in_plane, up), 0.0F};
}

/// What `facing` and `rotation` make of a particle.
struct Heading {
    Axes axes{};
    Real degrees{};
    Real speed{}; ///< Along its height.
};

Heading along_velocity(Portrait& portrait, const Viewer& viewer) {
    const Look& look = portrait.look();
    if (portrait.draw().type == DrawType::mesh) {
        const Vector way = direction_or(look.velocity, {0.0F, 1.0F, 0.0F});
        return {turned(rotated(tilt_to(way), world_axes()), 1, look.rotation), 0.0F,
                length(look.velocity)};
    }
    const Vector seen = as_seen(look.velocity, viewer);
    const Real speed = length(seen);
    const Real course = if_less(0.0F, speed, atan2(-seen.x, seen.y) / radians_per_degree, 0.0F);
    return {turned(viewer.axes, 2, course + look.rotation), course + look.rotation, speed};
}

Heading heading_of(Portrait& portrait) {
    const Look& look = portrait.look();
    const Viewer viewer = viewer_at(portrait.trace(), look.position);
    switch (facing_of(portrait.draw())) {
    case Facing::camera: break;
    case Facing::velocity: return along_velocity(portrait, viewer);
    case Facing::axis: {
        const Vector up = rotate(portrait.bearing(), portrait.axis());
        const Vector right = direction_or(cross(up, viewer.toward), viewer.axes[0]);
        return {turned({right, up, cross(right, up)}, 2, look.rotation)};
    }
    case Facing::flat: {
        const Axes on_ground{{{1.0F, 0.0F, 0.0F}, {0.0F, 0.0F, -1.0F}, {0.0F, 1.0F, 0.0F}}};
        const Axes across = rotated(tilt_to(portrait.axis()), on_ground);
        return {turned(rotated(portrait.bearing(), across), 2, look.rotation)};
    }
    case Facing::fixed: {
        const SinCos half = sin_cos(look.rotation * (radians_per_degree / 2));
        return {rotated(portrait.bearing(),
                        rotated({portrait.axis() * half.sin, half.cos}, world_axes()))};
    }
    }
    return {turned(viewer.axes, 2, look.rotation + look.roll), look.rotation + look.roll};
}

} // namespace

Placement trace_placement(Portrait& portrait) {
    const Draw& draw = portrait.draw();
    const Look& look = portrait.look();
    const Heading heading = heading_of(portrait);
    Placement placed{.axes = heading.axes, .degrees = heading.degrees};
    const Parts angles = portrait.parts(fields::draw_angles, draw.angles);
    for (std::size_t about = 3; about-- > 0;)
        placed.axes = turned(placed.axes, about, angles.at[about]);

    const Real size = portrait.world_size();
    const Real stretch =
        if_less(0.0F, size, portrait.number(fields::draw_stretch, draw.stretch), 0.0F);
    const Real height = size * (portrait.number(fields::draw_aspect, draw.aspect) *
                                portrait.number(fields::draw_height, draw.height));
    placed.width = size * portrait.number(fields::draw_width, draw.width);
    placed.height = multiply_add(stretch, heading.speed, height);
    placed.depth = size * portrait.number(fields::draw_depth, draw.depth);

    const Parts pivot = portrait.parts(fields::draw_pivot, draw.pivot);
    placed.middle =
        multiply_add(placed.axes[0], -pivot.at[0] * placed.width,
                     multiply_add(placed.axes[1], -pivot.at[1] * placed.height, look.position));
    const Real longest = multiply_add(stretch, max(heading.speed, length(look.velocity)), height);
    placed.reach =
        length({placed.width * (abs(pivot.at[0]) + 0.5F), longest * (abs(pivot.at[1]) + 0.5F),
                draw.type == DrawType::mesh ? placed.depth * 0.5F : 0.0F});
    return placed;
}

} // namespace motes::detail
