#include "compile/trace_look.hpp"

#include "effect/fields.hpp"

namespace motes::detail {

Look trace_look(Trace& trace, const ParticleState& particle) {
    const Emitter& emitter = trace.source().emitter;
    const OverLife& over = emitter.over_life;
    ParticleScope scope(trace, particle, trace.input(input::time),
                        trace.input(input::step_seconds));
    const auto number = [&](const Field& field, const Value& value) {
        return scope.field(".over_life", field, value).at[0];
    };

    Look look{particle.position(), particle.velocity()};
    look.size = particle.slots[slot::size] * number(fields::over_life_size, over.size);
    look.rotation =
        particle.slots[slot::rotation] + number(fields::over_life_rotation, over.rotation);
    look.color = scope.field(".over_life", fields::over_life_color, over.color);
    for (std::size_t i = 0; i < 4; ++i) {
        look.color.at[i] = look.color.at[i] * particle.slots[slot::color + i];
    }
    look.color.at[3] = look.color.at[3] * number(fields::over_life_alpha, over.alpha);
    look.aspect = scope.field(".draw", fields::draw_aspect, emitter.draw.aspect).at[0];
    if (!trace.source().local()) return look;

    const Frame pose = frame_of(trace.input_pose(input::pose));
    look.position = pose.point(look.position);
    look.velocity = pose.offset(look.velocity) + trace.input_vector(input::velocity);
    look.size = look.size * pose.scale;
    if (trace.flat()) {
        const Vector right = pose.direction({1.0F, 0.0F, 0.0F});
        look.rotation = look.rotation + atan2(right.y, right.x) / radians_per_degree;
    }
    return look;
}

} // namespace motes::detail
