#include "core/compile/trace_external_forces.hpp"

#include "core/compile/inputs.hpp"

namespace motes::detail {
namespace {

/// From a vector of the world to the emitter's space, in a 2D effect within its plane.
Vector in_emitter_space(Trace& trace, Vector v) {
    if (trace.flat()) v.z = 0.0F;
    v = trace.to_world(v);
    return trace.source().local() ? trace.pose().inverse().offset(v) : v;
}

// Drag acts on the velocity through the air. A particle that has none is pushed as by this much,
// but never slowed.
void add_wind(Trace& trace, Step& step) {
    constexpr float nominal_drag = 1;
    const EmitterTraits& traits = trace.source().traits;
    const Vector wind = in_emitter_space(trace, trace.raw_vector(input::wind)) *
                        (traits.external_forces / traits.time_scale);
    if (!step.drag.is(0)) return step.accelerate(wind * step.drag);
    const Polar air = polar(wind);
    const Real lacking = air.length - dot(step.particle.velocity(), air.direction);
    step.accelerate(air.direction * (clamp(lacking, 0.0F, air.length) * nominal_drag));
}

struct Push {
    Vector acceleration{};
    Real drag{};
};

void add_field(Trace& trace, std::size_t first, const Vector& point, Push& sum) {
    const auto number = [&](std::size_t part) { return trace.raw_input(first + part); };
    Vector away = point - trace.raw_vector(first + force_field::position);
    if (trace.flat()) away.z = 0.0F;
    const Polar bearing = polar(away);
    const Vector axis =
        trace.flat() ? Vector{0.0F, 0.0F, 1.0F} : trace.raw_vector(first + force_field::axis);
    const Real share =
        apply<Op::ramp>(bearing.length, number(force_field::radius), number(force_field::slope))[0];
    Vector push = trace.raw_vector(first + force_field::acceleration);
    push = multiply_add(bearing.direction, -number(force_field::attraction), push);
    push = multiply_add(polar(cross(axis, away)).direction, number(force_field::vortex), push);
    sum.acceleration = multiply_add(push, share, sum.acceleration);
    sum.drag = multiply_add(number(force_field::drag), share, sum.drag);
}

} // namespace

void add_external_forces(Trace& trace, Step& step) {
    const EmitterSource& source = trace.source();
    if (source.features.wind) add_wind(trace, step);
    if (source.features.force_fields == 0) return;

    const Vector own = step.particle.position();
    const Vector point = trace.to_world(source.local() ? trace.pose().point(own) : own);
    Push sum;
    for (std::size_t i = 0; i < source.features.force_fields; ++i)
        add_field(trace, input::force_fields + i * force_field::count, point, sum);
    const float share = source.traits.external_forces;
    step.accelerate(in_emitter_space(trace, sum.acceleration) * share);
    step.drag = multiply_add(sum.drag, share, step.drag);
}

} // namespace motes::detail
