#include "compile/trace_shift.hpp"

#include "effect/validate_rules.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

/// How many times as long as a recent shift the next may be. That margin is used up in
/// `shift_memory` seconds, which is longer than a slow host's frame.
constexpr float shift_margin = 8;
constexpr float shift_memory = 0.1F;

// A move within the particle's own width leaves no gap to see.
Real is_jump(Trace& trace, const ParticleState& particle, Real distance) {
    if (distance.is(0)) return 0.0F;
    const bool has_width = trace.source().emitter.draw.size_unit == SizeUnit::world;
    const Real radius = has_width ? particle.slots[slot::size] * 0.5F : Real(0);
    const Real usual =
        multiply_add(length(particle.velocity()), trace.input(input::step_seconds) * 2.0F,
                     multiply_add(particle.slots[slot::recent_shift], shift_margin, radius));
    return if_less(usual, distance, 1.0F, 0.0F);
}

} // namespace

void add_shift(ParticleState& particle, const Vector& from, const Vector& to) {
    const auto change = [](Real a, Real b) { return a.same_as(b) ? Real(0) : b - a; };
    particle.set(slot::shift,
                 particle.get(slot::shift, 3).vector() +
                     Vector{change(from.x, to.x), change(from.y, to.y), change(from.z, to.z)});
}

void start_shifting(Trace& trace, ParticleState& particle, const Vector& shift) {
    particle.set(slot::shift_velocity, shift * trace.input(input::step_rate));
    particle.slots[slot::recent_shift] = length(shift);
}

Shift take_shift(Trace& trace, ParticleState& particle) {
    std::vector<Real>& slots = particle.slots;
    const Vector shift = particle.get(slot::shift, 3).vector();
    const Real distance = length(shift) + slots[slot::host_shift];
    if (distance.is(0)) return {};
    const Real jumped = is_jump(trace, particle, distance);
    const Vector motion = if_less(0.0F, jumped, Vector{}, shift);

    const Real fading = pow(shift_margin, trace.input(input::step_seconds) / -shift_memory);
    // The least keeps it from fading into subnormal numbers, which are slow.
    slots[slot::recent_shift] = max(distance, max(slots[slot::recent_shift] * fading, 1e-20F));
    // A particle's first shift may span less than a step.
    if (!same(shift, {})) {
        particle.set(slot::shift_velocity,
                     if_less(slots[slot::age], 1.0F, particle.get(slot::shift_velocity, 3).vector(),
                             motion * trace.input(input::step_rate)));
    }
    particle.set(slot::shift, Vector{});
    slots[slot::host_shift] = 0.0F;
    return {motion, jumped};
}

Real has_jumped(Trace& trace, const ParticleState& particle) {
    return is_jump(trace, particle, particle.slots[slot::host_shift]);
}

bool leaves_strips(const EmitterSource& source) {
    return source.emitter.draw.type == DrawType::trail ||
           std::ranges::any_of(source.emitter.on,
                               [&](const Rule& rule) { return leaves_ribbon(source, rule); });
}

bool leaves_ribbon(const EmitterSource& source, const Rule& rule) {
    const Effect& effect = source.effect.source;
    return rule.event == Trigger::flight &&
           effect.emitters[index_of(effect, rule.spawn)].draw.type == DrawType::ribbon;
}

} // namespace motes::detail
