#include "compile/trace_texture_motion.hpp"

#include "effect/fields.hpp"
#include "program/names_read.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

bool plays_at_changing_rate(const Draw& draw) {
    return draw.flipbook && draw.flipbook->play == Playback::rate &&
           !is_steady(draw.flipbook->rate);
}

Real frame_rate(InstanceScope& scope, const Draw& draw) {
    return scope.field(".draw.flipbook", fields::flipbook_rate, draw.flipbook->rate).at[0];
}

/// A small offset that shows the same.
Real wrapped(Real x, const Draw& draw) {
    if (draw.wrap == Wrap::clamp) return x;
    return draw.wrap == Wrap::mirror ? x - floor(x * 0.5F) * 2.0F : x - floor(x);
}

} // namespace

void integrate_texture_motion(Trace& trace, ParticleState& particle, Real time, Real dt) {
    const Draw& draw = trace.source().emitter.draw;
    if (draw.type == DrawType::none) return;
    MotionScope scope(trace, particle, time, dt);
    const Real age = particle.slots[slot::age] / trace.input(input::step_rate);
    const Real began = (draw.type == DrawType::ribbon ? time : age) - dt * 0.5F;
    const auto integrate = [&](std::size_t index, Real rate) {
        Real& stored = particle.slots[index];
        stored = multiply_add(rate, dt, integral_so_far(stored, rate, began));
    };
    if (plays_at_changing_rate(draw)) integrate(slot::flipbook, frame_rate(scope, draw));
    if (is_steady(draw.scroll) || scrolls_as_one(trace.source())) return;
    const Parts speed = scope.field(".draw", fields::draw_scroll, draw.scroll);
    for (std::size_t i = 0; i < 2; ++i) {
        if (!speed.at[i].is(0)) integrate(slot::scroll + i, speed.at[i]);
    }
}

bool scrolls_as_one(const EmitterSource& source) {
    const Draw& draw = source.emitter.draw;
    const auto is_shared = [&](std::string_view name) {
        const bool is_own = std::ranges::count(source.attributes, name, &Attribute::name) != 0;
        return source.has_parameter(name) ||
               (!is_own && (name == "time" || name == "detail" || name == "pi"));
    };
    return draw.type == DrawType::ribbon && !is_steady(draw.scroll) &&
           source.traits.attachment == Attachment::instance &&
           std::ranges::all_of(names_read(draw.scroll), is_shared);
}

std::array<Real, 2> scroll_offset(RenderAttributes& attributes) {
    Trace& trace = attributes.trace();
    const Draw& draw = attributes.draw();
    const bool is_ribbon = draw.type == DrawType::ribbon;
    const Parts speed = attributes.parts(fields::draw_scroll, draw.scroll);
    std::array<Real, 2> moved;
    for (std::size_t i = 0; i < 2; ++i) {
        moved[i] = integral_so_far(attributes.particle().slots[slot::scroll + i], speed.at[i],
                                   is_ribbon ? trace.input(input::time) : attributes.age());
        if (!scrolls_as_one(trace.source())) continue;
        moved[i] = trace.input(input::scrolled + i) +
                   speed.at[i] * (trace.input(input::span) * trace.input(input::step_seconds));
    }
    // Neighbours on a ribbon that wrapped at different times would leave a seam between them.
    const bool may_wrap = !is_ribbon || is_steady(draw.scroll) || scrolls_as_one(trace.source());
    if (!may_wrap) return {-moved[0], moved[1]};
    return {wrapped(-moved[0], draw), wrapped(moved[1], draw)};
}

Real frames_played(RenderAttributes& attributes) {
    return integral_so_far(attributes.particle().slots[slot::flipbook],
                           frame_rate(attributes.scope(), attributes.draw()), attributes.age());
}

} // namespace motes::detail
