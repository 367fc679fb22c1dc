#include "core/compile/trace_look.hpp"

#include "core/compile/trace_texture_motion.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/validate_draw.hpp"

namespace motes::detail {

namespace {

/// A blend that does not weigh a colour by its alpha is faded by the colour itself.
void apply_tint(const Vector& tint, Real alpha, const Blend& blend, Look& look) {
    const bool heeds_alpha = blend.premultiply || blend.source == BlendFactor::source_alpha;
    const Parts factors = tint;
    for (Parts* color : {&look.color, &look.tint}) {
        for (std::size_t i = 0; i < 3; ++i)
            color->at[i] = color->at[i] * (factors.at[i] * (heeds_alpha ? 1.0F : alpha));
        color->at[3] = color->at[3] * alpha;
    }
    const auto [r, g, b] = look.instance_tint;
    look.instance_tint = {r * tint.x, g * tint.y, b * tint.z};
}

} // namespace

RenderAttributes::RenderAttributes(Trace& trace, const ParticleState& particle, Real life_left,
                                   Section section)
    : trace_(trace), particle_(particle), section_(section),
      scope_(trace, particle, trace.input(input::time), trace.input(input::step_seconds)) {
    const OverLife& over = trace.source().emitter.over_life;
    const auto over_life = [&](const Field& field, const Value& value) {
        return scope_.field(".over_life", field, value);
    };
    look_ = {particle.position(), particle.slots[slot::size]};
    look_.growth = over_life(fields::over_life_size, over.size).at[0];
    look_.rotation =
        particle.slots[slot::rotation] + over_life(fields::over_life_rotation, over.rotation).at[0];
    look_.tint = over_life(fields::over_life_color, over.color);
    const Real alpha = over_life(fields::over_life_alpha, over.alpha).at[0];
    look_.color = look_.tint;
    for (std::size_t i = 0; i < 4; ++i)
        look_.color.at[i] = look_.color.at[i] * particle.slots[slot::color + i];
    for (Parts* each : {&look_.color, &look_.tint})
        each->at[3] = each->at[3] * alpha * trace.presence();

    if (trace.source().effect.spawns_with_color &&
        trace.source().traits.attachment != Attachment::instance) {
        const Parts inherited = particle.get(slot::frame + attached::color, 4);
        const auto [r, g, b, a] = inherited.at;
        apply_tint({r, g, b}, a, draw().blend, look_);
    }
    if (trace.source().features.tinted)
        apply_tint(trace.raw_vector(input::tint), trace.input(input::tint + 3), draw().blend,
                   look_);
    if (trace.source().local()) {
        const Frame pose = space();
        look_.position = pose.point(look_.position);
        look_.size = look_.size * pose.scale;
        const Vector right = pose.direction({1.0F, 0.0F, 0.0F});
        if (trace.flat()) look_.roll = atan2(right.y, right.x) / radians_per_degree;
    }
    look_.size = if_less(0.0F, life_left, look_.size, 0.0F);
}

Parts RenderAttributes::parts(const Field& field, const Value& value) {
    const Parts given = scope_.field(section(), field, value);
    if (&field != &fields::draw_angles) return given;
    return given.vector() + particle_.get(slot::angles, 3).vector();
}

Real RenderAttributes::additive() {
    return number(fields::draw_additive, draw().additive);
}

Real RenderAttributes::age() {
    return particle_.slots[slot::age] / trace_.input(input::step_rate);
}

Real RenderAttributes::world_size() {
    const Real size = max(look_.size * look_.growth, 0.0F);
    if (draw().size_unit == SizeUnit::world && !limits_pixels(draw())) return size;
    const Real pixel =
        max(dot(trace_.input_vector(input::pixel), look_.position) + trace_.input(input::pixel + 3),
            0.0F);
    const Real wanted = draw().size_unit == SizeUnit::world ? size : size * pixel;
    if (!limits_pixels(draw())) return wanted;
    // A particle of no size stays so. Where nothing is known of the camera, a pixel has none.
    const Real most = number(fields::draw_max_pixels, draw().max_pixels) * pixel;
    const Real least = number(fields::draw_min_pixels, draw().min_pixels) * pixel;
    const Real enough = if_less(0.0F, wanted, max(wanted, least), 0.0F);
    return if_less(0.0F, most, min(enough, most), enough);
}

Frame RenderAttributes::space() {
    return trace_.source().local() ? trace_.pose() : Frame{};
}

Quaternion RenderAttributes::bearing() {
    const Quaternion at_birth =
        frame_of(std::span(particle_.slots).subspan(slot::birth_pose)).rotation;
    return space().rotation * at_birth;
}

Vector RenderAttributes::axis() {
    return direction_or(parts(fields::draw_axis, draw().axis).vector(), {0.0F, 1.0F, 0.0F});
}

std::array<Real, 4> RenderAttributes::scrolled() {
    const auto [left, top] = scroll_offset(*this);
    const Parts tiles = parts(fields::draw_tiles, draw().tiles);
    return {left, top, tiles.at[0], tiles.at[1]};
}

std::array<Real, 4> blendable(std::array<Real, 4> color, Real additive, const Blend& blend) {
    const Real alpha = min(max(color[3], 0.0F), 1.0F);
    const Real weight = blend.premultiply ? alpha : 1.0F;
    return {color[0] * weight, color[1] * weight, color[2] * weight, alpha * (1.0F - additive)};
}

} // namespace motes::detail
