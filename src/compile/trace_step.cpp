#include "compile/trace_step.hpp"

#include "effect/fields.hpp"
#include "modules/module.hpp"
#include "program/hashing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace motes::detail {
namespace {

void run_modules(Trace& trace, Step& step, Stage stage) {
    const EmitterSource& source = trace.source();
    ParticleScope scope(trace, step.particle, step.time, step.dt);
    std::map<std::string_view, std::uint64_t> seen;
    for (std::size_t i = 0; i < source.emitter.update.size(); ++i) {
        const Module& module = source.emitter.update[i];
        const ModuleType& type = **std::ranges::find(
            module_types(), module.type, [](const ModuleType* t) { return t->kind.name; });
        if (type.stage != stage) continue;
        const Place place{fmt::format("{}.update[{}]", source.place.path, i),
                          combine(combine(source.place.salt, module.type), seen[module.type]++)};
        constexpr std::size_t terms_of_a_body = 4;
        if (trace.spend(place, terms_of_a_body)) type.body(step, {module.settings, place, scope});
    }
}

void set_frames(Trace& trace, Step& step) {
    const Frame pose = frame_of(trace.input_pose(input::pose));
    const Vector shift = trace.input_vector(input::shift);
    step.birth = frame_of(std::span(step.particle.slots).subspan(slot::birth_pose));
    if (trace.source().local()) {
        step.world = pose.inverse();
        step.world.origin = step.world.point(shift);
    } else {
        step.instance = pose;
        step.world.origin = shift;
        step.home = trace.input_vector(input::home);
    }
}

/// Forces act on the particle as it is halfway through the step, which keeps orbits from gaining
/// energy. Returns how fast it turns.
Real gather_forces(Trace& trace, Step& step, Real steps) {
    ParticleState& particle = step.particle;
    const ParticleState before = particle;
    const Real half = step.dt * 0.5F;
    particle.set(slot::position, multiply_add(before.velocity(), half, before.position()));
    particle.slots[slot::age] = before.slots[slot::age] + steps * 0.5F;
    step.time = step.time + half;
    run_modules(trace, step, Stage::force);

    ParticleScope halfway(trace, particle, step.time, step.dt);
    const Value& spin = trace.source().emitter.over_life.spin;
    const Real turning = halfway.field(".over_life", fields::over_life_spin, spin).at[0];
    particle = before;
    return particle.slots[slot::spin] * turning;
}

bool same(const Vector& a, const Vector& b) {
    return a.x.same_as(b.x) && a.y.same_as(b.y) && a.z.same_as(b.z);
}

/// Moves and ages the particle, and returns its fate.
Real move(Trace& trace, Step& step, const Vector& a, Real steps) {
    const Real dt = step.dt;
    const auto [decay, once, twice] = step.drag.is(0)
                                          ? std::array<Real, 3>{1.0F, dt, dt * dt * 0.5F}
                                          : apply<Op::drag_terms>(step.drag, dt);
    std::vector<Real>& slots = step.particle.slots;
    const Vector p = step.particle.position();
    const Vector v = step.particle.velocity();
    const auto moved =
        apply<Op::move>(p.x, p.y, p.z, v.x, v.y, v.z, slots[slot::age], slots[slot::life], a.x, a.y,
                        a.z, decay, once, twice, trace.input(input::step_rate), steps);
    std::copy_n(moved.begin(), slot::age + 1, slots.begin());
    return moved.back();
}

} // namespace

Real tainted(Real fate, Real value) {
    return apply<Op::multiply_add>(value, 0.0F, fate)[0];
}

Stepped trace_step(Trace& trace, ParticleState particle, Pass pass) {
    const Real steps = pass == Pass::birth ? trace.graph().read(Bank::birth, birth::rest)
                                           : trace.input(input::span);
    const Real end = trace.input(input::time);
    Step step{.particle = std::move(particle), .newborn = pass == Pass::birth};
    step.dt = steps * trace.input(input::step_seconds);
    step.time = end - step.dt;
    InstanceScope instance(trace, end, step.dt, integer(0));
    step.instance_scope = &instance;
    set_frames(trace, step);

    if (pass != Pass::ahead) run_modules(trace, step, Stage::change);
    const ParticleState unmoved = step.particle;
    ParticleScope before(trace, unmoved, step.time, step.dt);
    step.before = &before;

    const Real turning = gather_forces(trace, step, steps);
    const Vector own = pass == Pass::ahead ? Vector{} : step.own_acceleration;
    Real fate = move(trace, step, own + step.shared_acceleration, steps);
    std::vector<Real>& slots = step.particle.slots;
    slots[slot::rotation] = multiply_add(turning, step.dt, slots[slot::rotation]);

    step.time = end;
    const Vector moved = step.particle.position();
    run_modules(trace, step, Stage::displace);
    if (const Vector p = step.particle.position(); !same(p, moved)) {
        fate = tainted(fate, p.x + p.y + p.z);
    }
    if (pass != Pass::ahead) run_modules(trace, step, Stage::judge);
    return {step.particle, if_equal(step.doomed, 0.0F, fate, min(0.0F, fate))};
}

} // namespace motes::detail
