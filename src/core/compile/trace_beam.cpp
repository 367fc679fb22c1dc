#include "core/compile/trace_beam.hpp"

#include "core/compile/trace_modules.hpp"
#include "core/compile/trace_texture_motion.hpp"
#include "core/effect/fields.hpp"

namespace motes::detail {
namespace {

Vector end_of_beam(RenderAttributes& attributes, const Field& field, const Value& value) {
    Step step{.particle = attributes.particle()};
    set_frames(attributes.trace(), step);
    const Frame& anchor = attributes.draw().beam.world ? step.world : step.instance;
    const Vector given = attributes.scope().field(".draw.beam", field, value).vector();
    return attributes.space().point(anchor.point(given));
}

} // namespace

Vector beam_start(RenderAttributes& attributes) {
    const std::optional<Value>& from = attributes.draw().beam.from;
    return from ? end_of_beam(attributes, fields::beam_from, *from) : attributes.look().position;
}

std::vector<Real> trace_beam(RenderAttributes& attributes) {
    Trace& trace = attributes.trace();
    const Beam& beam = attributes.draw().beam;
    const auto number = [&](const Field& field, const Value& value) {
        return attributes.scope().field(".draw.beam", field, value).at[0];
    };
    const Vector to = trace.to_world(end_of_beam(attributes, fields::beam_to, beam.to));
    const Real shape = floor(beam_shapes_shown(attributes));
    const Real seed = attributes.scope().draw(trace.place(".draw", fields::draw_beam), 0);
    return {to.x,
            to.y,
            to.z,
            number(fields::beam_sag, beam.sag) * trace.instance_scale(),
            number(fields::beam_jitter, beam.jitter) * trace.instance_scale(),
            hash(seed, shape),
            number(fields::beam_branch_length, beam.branch_length),
            number(fields::beam_branch_angle, beam.branch_angle),
            number(fields::beam_branch_width, beam.branch_width),
            trace.handedness()};
}

} // namespace motes::detail
