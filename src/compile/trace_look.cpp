#include "compile/trace_look.hpp"

#include "effect/fields.hpp"
#include "program/line.hpp"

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
    look.size = particle.slots[slot::size];
    look.growth = number(fields::over_life_size, over.size);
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

Real trace_record(Trace& trace, const ParticleState& particle, Real fate) {
    const Look look = trace_look(trace, particle);
    const auto [x, y, z] = look.position;
    const auto [r, g, b, a] = look.color.at;
    const Real size = if_less(0.0F, fate, look.size, 0.0F);
    const Real least_weight = trace.source().emitter.draw.blend.premultiply ? 0.0F : 1.0F;

    const Real age = particle.slots[slot::age];
    const Real life = particle.slots[slot::life];
    const Real rate = trace.input(input::step_rate);
    const Real share = apply<Op::life_share>(age, life, rate)[0];
    std::vector fading{x, y, z, age, life, size, look.rotation, rate};
    for (const Real value : {look.growth, r, g, b, a}) {
        const std::optional<Line> line = as_line(value, share);
        if (line) fading.insert(fading.end(), {line->base, line->slope});
    }
    fading.insert(fading.end(), {look.aspect, least_weight});
    if (fading.size() == signature(Op::fading_sprite).inputs && !look.aspect.varies()) {
        return trace.graph().record(Op::fading_sprite, fading);
    }
    return trace.graph().record(Op::sprite, std::array{x, y, z, size * look.growth, look.rotation,
                                                       r, g, b, a, look.aspect, least_weight});
}

} // namespace motes::detail
