#include "core/compile/trace_shift.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

struct Judged {
    Vector velocity;
    Real recent;
    Real jumped;
};

Judged judge(Trace& trace, const ParticleState& particle, const Vector& shift) {
    // A shift counts for 0.1 s, which is longer than a slow host's frame.
    const Real fading = pow(8.0F, trace.input(input::step_seconds) * -10.0F);
    // A move within the particle's own width leaves no gap to see.
    const bool has_width = trace.source().emitter.draw.size_unit == SizeUnit::world;
    const Real allowed = has_width ? particle.slots[slot::size] * 0.5F : Real(0);
    const Vector v = particle.velocity();
    const Vector last = particle.get(slot::shift_velocity, 3).vector();
    const auto [x, y, z, recent, jumped] =
        apply<Op::judge_shift>(shift.x, shift.y, shift.z, v.x, v.y, v.z, last.x, last.y, last.z,
                               particle.slots[slot::recent_shift], particle.slots[slot::age],
                               allowed, trace.input(input::step_rate), fading);
    return {{x, y, z}, recent, jumped};
}

Judged judge_host(Trace& trace, const ParticleState& particle) {
    const Real distance = particle.slots[slot::host_shift];
    if (distance.is(0)) return {{}, 0.0F, 0.0F};
    return judge(trace, particle, {distance, 0.0F, 0.0F});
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
    Real& recent = particle.slots[slot::recent_shift];
    const Judged by_host = judge_host(trace, particle);
    particle.slots[slot::host_shift] = 0.0F;
    const Vector shift = particle.get(slot::shift, 3).vector();
    if (same(shift, {})) {
        if (!by_host.recent.is(0)) recent = by_host.recent;
        return {{}, by_host.jumped};
    }
    const Judged own = judge(trace, particle, shift);
    recent = by_host.recent.is(0) ? own.recent : max(own.recent, by_host.recent);
    particle.set(slot::shift_velocity, own.velocity);
    return {if_less(0.0F, own.jumped, Vector{}, shift), own.jumped + by_host.jumped};
}

Real has_jumped(Trace& trace, const ParticleState& particle) {
    return judge_host(trace, particle).jumped;
}

bool leaves_strips(const EmitterSource& source) {
    return source.emitter.draw.type == DrawType::trail ||
           std::ranges::any_of(source.emitter.on,
                               [&](const Rule& rule) { return leaves_ribbon(source, rule); });
}

bool leaves_ribbon(const EmitterSource& source, const Rule& rule) {
    return rule.event == Trigger::flight &&
           source.effect.expanded.emitters[source.children_of(rule)].draw.type == DrawType::ribbon;
}

} // namespace motes::detail
