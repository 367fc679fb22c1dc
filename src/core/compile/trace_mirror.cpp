#include "core/compile/trace_mirror.hpp"

#include "core/compile/inputs.hpp"
#include "core/effect/validate_draw.hpp"

namespace motes::detail {
namespace {

/// What has a place in its frame is stretched with that. What faces the camera keeps its shape.
void stretch_with_frame(RenderAttributes& attributes, Placement& placed) {
    Trace& trace = attributes.trace();
    Frame frame = trace.pose();
    if (frame.stretches.empty() || facing_of(attributes.draw()) < Facing::flat) return;
    if (!trace.source().local()) frame.rotation = attributes.bearing();
    const Vector position = attributes.look().position;
    placed.middle = position + frame.stretched(placed.middle - position);
    for (Vector& axis : placed.axes) axis = frame.stretched(axis);
    for (const Stretch& each : frame.stretches)
        placed.reach = placed.reach * max(each.factors.x, max(each.factors.y, each.factors.z));
}

} // namespace

Placement in_world(RenderAttributes& attributes, Placement placed) {
    Trace& trace = attributes.trace();
    stretch_with_frame(attributes, placed);
    attributes.move_to(trace.to_world(attributes.look().position));
    placed.middle = trace.to_world(placed.middle);
    for (Vector& axis : placed.axes) axis = trace.to_world(axis);
    // A billboard's width has no sign, so it is flipped upside down and turned by half.
    placed.degrees = if_less(trace.handedness(), 0.0F, 180.0F - placed.degrees, placed.degrees);
    return placed;
}

std::vector<Real> in_world(Trace& trace, std::vector<Real> results) {
    const Real sign = trace.handedness();
    for (const std::size_t x : {control_point::position, control_point::axis})
        results[x] = results[x] * sign;
    const bool is_trail = trace.source().emitter.draw.type == DrawType::trail;
    for (std::size_t x = control_point::places; is_trail && x < results.size(); x += 3)
        results[x] = results[x] * sign;
    // A strip's left and right change places in a mirror. One that lies along its axis is made to.
    if (trace.source().emitter.draw.facing == Facing::axis) {
        for (Real& part : std::span(results).subspan(control_point::axis, 3)) part = part * sign;
    }
    Real& top = results[control_point::frame + 1];
    Real& height = results[control_point::frame + 3];
    top = if_less(sign, 0.0F, top + height, top);
    height = height * sign;
    return results;
}

} // namespace motes::detail
