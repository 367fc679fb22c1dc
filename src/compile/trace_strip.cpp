#include "compile/trace_strip.hpp"

#include "compile/trace_modules.hpp"
#include "compile/trace_shift.hpp"
#include "effect/fields.hpp"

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

} // namespace

void remember_place(Trace& trace, ParticleState& particle, Real anew) {
    const Draw& draw = trace.source().emitter.draw;
    if (draw.type != DrawType::trail) return;
    std::vector<Real>& slots = particle.slots;
    const Real steps = floor(slots[slot::age]);
    const Real late = steps - last_multiple(steps, trail_period(trace));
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

std::vector<Real> trace_control_point(RenderAttributes& attributes, Real stored_age) {
    Trace& trace = attributes.trace();
    const Draw& draw = attributes.draw();
    const ParticleState& particle = attributes.particle();
    const bool is_trail = draw.type == DrawType::trail;
    const Real age = particle.slots[slot::age];
    const Vector at = attributes.look().position;
    const Vector axis =
        draw.facing > Facing::camera ? rotate(attributes.bearing(), attributes.axis()) : Vector{};
    const auto [u, v, tiles, up] = attributes.scrolled();
    const Real across = draw.ribbon.tile_length > 0 ? tiles / trace.instance_scale() : tiles;
    const auto [r, g, b, a] = attributes.look().color.at;
    std::vector results{at.x, at.y, at.z, axis.x, axis.y, axis.z, u, v, across, up};
    const Real width = attributes.world_size() * attributes.number(fields::draw_width, draw.width);
    results.insert(results.end(),
                   {width, r, g, b, a, attributes.number(fields::draw_additive, draw.additive),
                    attributes.number(fields::draw_erosion, draw.erosion)});
    if (!is_trail) {
        const Real strand = attributes.scope()
                                .field(".draw.ribbon", fields::ribbon_strand, draw.ribbon.strand)
                                .at[0];
        // Zero has two signs.
        results.push_back(hash(hash(particle.slots[slot::lineage], integer(1)),
                               if_equal(strand, 0.0F, 0.0F, strand)));
        return results;
    }
    const Real period = trail_period(trace);
    // The places are already those of the end of a step that is under way.
    const Real part = trace.input(input::part);
    if (takes_partial_steps(trace.source()))
        stored_age = if_less(0.0F, part, snapped(stored_age + (1.0F - part)), stored_age);
    const Real steps = floor(stored_age);
    results.insert(results.end(),
                   {age, last_multiple(steps - 1.0F, period) + (stored_age - steps), period,
                    if_equal(has_jumped(trace, particle), 0.0F, trail_steps(trace), 0.0F)});
    for (std::size_t i = 0; i < draw.ribbon.points; ++i) {
        const Vector place =
            attributes.space().point(particle.get(slot::trail + 3 * i, 3).vector());
        results.insert(results.end(), {place.x, place.y, place.z});
    }
    return results;
}

std::vector<Real> trace_strip(Trace& trace) {
    const Draw& draw = trace.source().emitter.draw;
    const auto given = [&](std::size_t index) { return trace.graph().read(Bank::exchange, index); };
    StripScope scope(trace);
    const Real width = given(strip_point::width) *
                       scope.field(".draw.ribbon", fields::ribbon_width, draw.ribbon.width).at[0];
    std::array<Real, 4> color =
        scope.field(".draw.ribbon", fields::ribbon_color, draw.ribbon.color).at;
    for (std::size_t i = 0; i < 4; ++i) color[i] = color[i] * given(strip_point::color + i);
    const auto [r, g, b, a] = blendable(color, given(strip_point::additive), draw.blend);
    const auto [red_green, blue_alpha] = apply<Op::pack_color>(r, g, b, a);
    const Real erosion_width =
        apply<Op::pack_color>(given(strip_point::erosion), width, 0.0F, 0.0F)[0];
    return {width, erosion_width, red_green, blue_alpha};
}

} // namespace motes::detail
