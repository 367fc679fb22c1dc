#include "core/compile/trace_strip.hpp"

#include "core/compile/trace_beam.hpp"
#include "core/compile/trace_extras.hpp"
#include "core/compile/trace_frames.hpp"
#include "core/compile/trace_modules.hpp"
#include "core/compile/trace_shift.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/validate_draw.hpp"
#include "core/program/functions.hpp"

namespace motes::detail {
namespace {

Real trail_steps(Trace& trace) {
    return trace.source().emitter.draw.ribbon.seconds * trace.input(input::step_rate);
}

/// The whole steps from each place to the next, with which they reach back far enough.
Real trail_period(Trace& trace) {
    const auto gaps = static_cast<float>(trace.source().emitter.draw.ribbon.points - 1);
    return max(-floor(static_cast<float>(step_tolerance) - trail_steps(trace) / gaps), 1.0F);
}

/// The greatest multiple of the period that is not above a whole number.
Real last_multiple(Real steps, Real period) {
    return floor((steps + 0.5F) / period) * period;
}

/// An age that the parts of a step have added up to, without their rounding if it is whole.
Real snapped(Real steps) {
    const Real whole = floor(steps + 0.5F);
    return if_less(abs(steps - whole), 0.01F, whole, steps);
}

class StripScope : public InstanceScope {
public:
    explicit StripScope(Trace& trace)
        : InstanceScope(trace, trace.input(input::time), trace.input(input::step_seconds),
                        integer(0)) {}

    Real curve_time() override { return trace().graph().read(Bank::exchange, strip_point::along); }

private:
    std::optional<Parts> particle_variable(std::string_view name) override {
        return name == "along" ? std::optional<Parts>(curve_time()) : std::nullopt;
    }
};

/// The part of the texture that one tile shows, with its width for each `tile_length`.
std::array<Real, 4> strip_frame(RenderAttributes& attributes) {
    const Draw& draw = attributes.draw();
    const std::array frames = trace_frames(attributes);
    if (draw.ribbon.tile_length == 0) return {frames[0], frames[1], frames[2], frames[3]};
    const Real across = frames[2] / attributes.trace().instance_scale();
    Real left = frames[0];
    if (draw.type == DrawType::trail && draw.ribbon.anchor == TextureAnchor::ground) {
        const ParticleState& particle = attributes.particle();
        const Real way = max(particle.slots[slot::travelled], 0.0F) +
                         length(particle.position() - particle.get(slot::trail, 3).vector());
        left =
            left - modulo(way * attributes.space().scale * across / draw.ribbon.tile_length, 2.0F);
    }
    return {left, frames[1], across, frames[3]};
}

std::vector<Real> ribbon_results(RenderAttributes& attributes) {
    const ParticleState& particle = attributes.particle();
    const Ribbon& ribbon = attributes.draw().ribbon;
    const Real strand =
        attributes.scope().field(".draw.ribbon", fields::ribbon_strand, ribbon.strand).at[0];
    // Zero has two signs.
    return {
        hash(hash(particle.slots[slot::lineage], integer(1)), if_equal(strand, 0.0F, 0.0F, strand)),
        particle.slots[slot::travelled] * attributes.space().scale};
}

/// The particle's age at the end of the last step in which its trail could remember a place.
Real age_of_places(Trace& trace, const ParticleState& stored) {
    const Real dead_for = max(stored.slots[slot::dead_for], 0.0F);
    Real age = stored.slots[slot::age] + dead_for;
    // The places are already those of the end of a step that is under way.
    const Real part = trace.input(input::part);
    if (takes_partial_steps(trace.source()))
        age = if_less(0.0F, part, snapped(age + (1.0F - part)), age);
    if (!runs_out(trace.source().emitter.draw)) return age;
    return if_less(0.0F, dead_for, snapped(age - floor(age - stored.slots[slot::age] + 0.001F)),
                   age);
}

std::vector<Real> trail_results(RenderAttributes& attributes, const ParticleState& stored) {
    Trace& trace = attributes.trace();
    const ParticleState& particle = attributes.particle();
    const Real period = trail_period(trace);
    const Real dead_for = particle.slots[slot::dead_for];
    const Real stored_age = age_of_places(trace, stored);
    const Real steps = floor(stored_age);
    const Real reach = max(trail_steps(trace) - max(dead_for, 0.0F), 0.0F);
    std::vector results{particle.slots[slot::age],
                        last_multiple(steps - 1.0F, period) + (stored_age - steps), period,
                        if_equal(has_jumped(trace, particle), 0.0F, reach, 0.0F)};
    for (std::size_t i = 0; i < attributes.draw().ribbon.points; ++i) {
        const Vector place =
            attributes.space().point(particle.get(slot::trail + 3 * i, 3).vector());
        results.insert(results.end(), {place.x, place.y, place.z});
    }
    return results;
}

} // namespace

void remember_place(Trace& trace, ParticleState& particle, Real anew) {
    const Draw& draw = trace.source().emitter.draw;
    if (draw.type != DrawType::trail) return;
    std::vector<Real>& slots = particle.slots;
    const Real steps = floor(slots[slot::age]);
    const Real late = steps - last_multiple(steps, trail_period(trace));
    if (draw.ribbon.anchor == TextureAnchor::ground) {
        const Real so_far = max(slots[slot::travelled], 0.0F);
        const Real further =
            so_far + length(particle.position() - particle.get(slot::trail, 3).vector());
        slots[slot::travelled] = if_equal(anew, 0.0F, if_equal(late, 0.0F, further, so_far), 0.0F);
    }
    // From the oldest on, so that each moves in place.
    for (std::size_t i = std::size_t{3} * draw.ribbon.points; i-- > 0;) {
        const Real here = slots[slot::position + i % 3];
        const Real newer = i < 3 ? here : slots[slot::trail + i - 3];
        Real& place = slots[slot::trail + i];
        place = if_equal(anew, 0.0F, if_equal(late, 0.0F, newer, place), here);
    }
}

void align_trail_age(Trace& trace, ParticleState& particle) {
    if (trace.source().emitter.draw.type != DrawType::trail) return;
    Real& age = particle.slots[slot::age];
    age =
        if_less(trace.input(input::part) + trace.input(input::span), 0.999999F, age, snapped(age));
}

void run_trail_out(Trace& trace, std::span<const Real> before, Real steps, Stepped& after) {
    if (!runs_out(trace.source().emitter.draw)) return;
    if (after.pause || !after.spawn_callbacks.empty()) {
        return trace.fail(trace.place(".draw.ribbon", fields::ribbon_run_out),
                          "'run_out' cannot be used with contacts or a callback, which would meet "
                          "the dead; leave a ribbon behind by a rule for 'flight' instead");
    }
    std::vector<Real>& slots = after.particle.slots;
    const Real was_dead_for = before[slot::dead_for];
    const auto if_was_dead = [&](Real then, Real otherwise) {
        return if_less_equal(0.0F, was_dead_for, then, otherwise);
    };
    const Real since_death = max(steps - (slots[slot::age] - before[slot::age]), 0.0F);
    const Real dies = if_less_equal(after.life_left, 0.0F, trace.presence(), 0.0F);
    for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = if_was_dead(before[i], slots[i]);
    const Real dead_for =
        if_was_dead(was_dead_for + steps, if_less(0.0F, dies, since_death, was_dead_for));
    slots[slot::dead_for] = dead_for;
    const Real left = (trail_steps(trace) - dead_for) * trace.presence();
    after.life_left = if_was_dead(if_less(0.0F, left, run_out::remains, run_out::ends),
                                  if_less(0.0F, dies, run_out::dies, after.life_left));
}

Real unless_running_out(Trace& trace, const Stepped& stepped) {
    if (!runs_out(trace.source().emitter.draw)) return stepped.life_left;
    return if_less_equal(0.0F, stepped.particle.slots[slot::dead_for], 0.0F, stepped.life_left);
}

std::vector<Real> trace_control_point(RenderAttributes& attributes, const ParticleState& stored) {
    const Draw& draw = attributes.draw();
    const Vector at =
        draw.type == DrawType::beam ? beam_start(attributes) : attributes.look().position;
    const Vector axis =
        draw.facing > Facing::camera ? rotate(attributes.bearing(), attributes.axis()) : Vector{};
    const auto [u, v, across, up] = strip_frame(attributes);
    const auto [r, g, b, a] = attributes.look().color.at;
    std::vector results{at.x, at.y, at.z, axis.x, axis.y, axis.z, u, v, across, up};
    const Real width = attributes.world_size() * attributes.number(fields::draw_width, draw.width);
    results.insert(results.end(), {width, r, g, b, a, attributes.additive(),
                                   attributes.number(fields::draw_erosion, draw.erosion)});
    const std::vector<Real> rest = draw.type == DrawType::beam ? trace_beam(attributes)
                                   : draw.type == DrawType::trail
                                       ? trail_results(attributes, stored)
                                       : ribbon_results(attributes);
    results.insert(results.end(), rest.begin(), rest.end());
    return results;
}

std::vector<Real> trace_strip(Trace& trace, const Extras& extras) {
    const Draw& draw = trace.source().emitter.draw;
    const auto given = [&](std::size_t index) { return trace.graph().read(Bank::exchange, index); };
    StripScope scope(trace);
    const Real asked = given(strip_point::width) *
                       scope.field(".draw.ribbon", fields::ribbon_width, draw.ribbon.width).at[0];
    const Real width = if_less(asked, 1e18F, max(asked, 0.0F), 0.0F);
    const StripPoint point{scope.field(".draw.ribbon", fields::ribbon_color, draw.ribbon.color).at,
                           given(strip_point::along)};
    std::array<Real, 4> color = point.color;
    for (std::size_t i = 0; i < 4; ++i) color[i] = color[i] * given(strip_point::color + i);
    const auto [r, g, b, a] = blendable(color, given(strip_point::additive), draw.blend);
    const auto [red_green, blue_alpha] = apply<Op::pack_color>(r, g, b, a);
    const Real erosion_width =
        apply<Op::pack_color>(given(strip_point::erosion), width, 0.0F, 0.0F)[0];
    std::vector<Real> values(extras.values);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = given(strip_point::extras + i);
    std::vector results =
        extra_words(extras, values, given(strip_point::additive), draw.blend, point);
    results.insert(results.begin(), {width, erosion_width, red_green, blue_alpha});
    return results;
}

std::shared_ptr<const Style> compact_strip(const Style& style, const Draw& draw) {
    const Draw plain;
    const auto is_plain_across = [&](Value Draw::* pair) {
        const Value& value = draw.*pair;
        const Value& across = value.form == Value::Form::vector ? value.parts.at(1) : value;
        return across == (plain.*pair).parts.at(1);
    };
    // Reversing a ribbon's points would leave its head at the wrong end.
    if (style.extra_words != 0 || style.newest_first || draw.erosion != plain.erosion ||
        !is_plain_across(&Draw::scroll) || !is_plain_across(&Draw::tiles))
        return nullptr;
    auto compact = std::make_shared<Style>(style);
    compact->layout = Layout::ribbon_points;
    auto extras = std::make_shared<Extras>();
    extras->host_material = style.extras->host_material;
    const std::span attributes = record_attributes(compact->layout, style.size_unit);
    extras->attributes.assign(attributes.begin(), attributes.end());
    compact->set_extras(std::move(extras));
    return compact;
}

} // namespace motes::detail
