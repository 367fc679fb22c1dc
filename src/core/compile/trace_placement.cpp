#include "core/compile/trace_placement.hpp"

#include "core/compile/trace_transform.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/validate_draw.hpp"

namespace motes::detail {
namespace {

using Axes = std::array<Vector, 3>;

Axes axes_of(const Quaternion& rotation) {
    const auto [x, y, z] = rotation.axis;
    const std::array at = apply<Op::axes>(x, y, z, rotation.w);
    return {{{at[0], at[1], at[2]}, {at[3], at[4], at[5]}, {at[6], at[7], at[8]}}};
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

Axes camera_axes(Trace& trace) {
    return {trace.input_vector(input::view), trace.input_vector(input::view + 3),
            trace.input_vector(input::view + 6)};
}

/// How the world's up is turned in the picture. 0 for a camera that looks along it.
Real upright_degrees(Trace& trace) {
    const auto [right, up, back] = camera_axes(trace);
    const Real degrees = atan2(-right.y, up.y) / radians_per_degree;
    return if_less(right.y * right.y + up.y * up.y, 1e-8F, 0.0F, degrees);
}

/// What `facing` and `rotation` make of a particle.
struct Heading {
    Axes axes{};
    Real degrees{};
    Real speed{};   ///< Along its height.
    Real fastest{}; ///< The most that that is from any side.
};

Heading along_velocity(RenderAttributes& attributes) {
    Trace& trace = attributes.trace();
    const Look& look = attributes.look();
    const TracedMotion motion = motion_of(trace, attributes.particle());
    const Real whole = length(motion.velocity);
    if (attributes.draw().type == DrawType::mesh) {
        const Vector way = direction_or(motion.heading, {0.0F, 1.0F, 0.0F});
        return {turned(axes_of(tilt_to(way)), 1, look.rotation), 0.0F, whole, whole};
    }
    const auto [p, v] = std::pair(look.position, motion.heading);
    std::vector inputs{p.x, p.y, p.z, v.x, v.y, v.z};
    for (std::size_t i = input::view; i < input::pixel; ++i) inputs.push_back(trace.input(i));
    std::array<Real, 2> seen;
    Graph::apply(Op::course, inputs, seen);
    const Real degrees = seen[0] + look.rotation;
    const Real speed = seen[1] * motion.moving;
    return {turned(camera_axes(trace), 2, degrees), degrees, speed, max(speed, whole)};
}

Heading heading_of(RenderAttributes& attributes) {
    const Look& look = attributes.look();
    Trace& trace = attributes.trace();
    switch (facing_of(attributes.draw())) {
    case Facing::camera: break;
    case Facing::velocity: return along_velocity(attributes);
    case Facing::axis: {
        const Vector up = rotate(attributes.bearing(), attributes.axis());
        const Vector toward = multiply_add(look.position, -trace.input(input::eye + 3),
                                           trace.input_vector(input::eye));
        const Vector right = direction_or(cross(up, toward), camera_axes(trace)[0]);
        return {turned({right, up, cross(right, up)}, 2, look.rotation)};
    }
    case Facing::flat: {
        const auto [x, y, z] = axes_of(attributes.bearing() * tilt_to(attributes.axis()));
        return {turned({x, Vector{} - z, y}, 2, look.rotation)};
    }
    case Facing::fixed: {
        const SinCos half = sin_cos(look.rotation * (radians_per_degree / 2));
        return {axes_of(attributes.bearing() * Quaternion{attributes.axis() * half.sin, half.cos})};
    }
    }
    Real degrees = look.rotation + look.roll;
    if (!attributes.draw().allow_roll) degrees = degrees + upright_degrees(trace);
    return {turned(camera_axes(trace), 2, degrees), degrees};
}

/// Turns the texture within the same rectangle.
void lead_with(Front front, Placement& placed) {
    for (int quarter = 0; quarter < static_cast<int>(front); ++quarter) {
        placed.axes = {placed.axes[1] * -1.0F, placed.axes[0], placed.axes[2]};
        placed.degrees = placed.degrees - 90.0F;
        std::swap(placed.width, placed.height);
    }
}

} // namespace

Placement trace_placement(RenderAttributes& attributes) {
    const Draw& draw = attributes.draw();
    const Look& look = attributes.look();
    const Heading heading = heading_of(attributes);
    Placement placed{.axes = heading.axes, .degrees = heading.degrees};
    const Parts angles = attributes.parts(fields::draw_angles, draw.angles);
    const bool is_xyz = draw.rotation_order == RotationOrder::xyz;
    for (const std::size_t about : is_xyz ? std::array{2U, 1U, 0U} : std::array{1U, 0U, 2U})
        placed.axes = turned(placed.axes, about, angles.at[about]);

    const Real size = attributes.world_size();
    const Real stretch =
        if_less(0.0F, size, attributes.number(fields::draw_stretch, draw.stretch), 0.0F);
    const Real height = size * (attributes.number(fields::draw_aspect, draw.aspect) *
                                attributes.number(fields::draw_height, draw.height));
    placed.width = size * attributes.number(fields::draw_width, draw.width);
    placed.height = multiply_add(stretch, heading.speed, height);
    placed.depth = size * attributes.number(fields::draw_depth, draw.depth);

    const Parts pivot = attributes.parts(fields::draw_pivot, draw.pivot);
    placed.middle =
        multiply_add(placed.axes[0], -pivot.at[0] * placed.width,
                     multiply_add(placed.axes[1], -pivot.at[1] * placed.height, look.position));
    Trace& trace = attributes.trace();
    const Vector back = camera_axes(trace)[2];
    const Vector at = placed.middle;
    const Real eye = dot(back, trace.input_vector(input::eye)) * trace.input(input::eye + 3);
    placed.nearness =
        multiply_add(back.x, at.x, multiply_add(back.y, at.y, multiply_add(back.z, at.z, -eye)));
    const Real longest = multiply_add(stretch, heading.fastest, height);
    placed.reach =
        length({placed.width * (abs(pivot.at[0]) + 0.5F), longest * (abs(pivot.at[1]) + 0.5F),
                draw.type == DrawType::mesh ? placed.depth * 0.5F : 0.0F});
    lead_with(draw.front, placed);
    return placed;
}

} // namespace motes::detail
