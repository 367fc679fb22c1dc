#include "compile/trace_step.hpp"

#include "compile/trace_band.hpp"
#include "compile/trace_collision.hpp"
#include "compile/trace_rules.hpp"
#include "effect/fields.hpp"
#include "program/hashing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace motes::detail {
namespace {

/// Calls `visit(index, type, settings)` for the modules of a stage, until it returns false.
template <class Visit>
void visit_modules(Trace& trace, Step& step, Stage stage, std::size_t first, Visit visit) {
    const EmitterSource& source = trace.source();
    ParticleScope scope(trace, step.particle, step.time, step.dt);
    std::map<std::string_view, std::uint64_t> seen;
    for (std::size_t i = 0; i < source.emitter.update.size(); ++i) {
        const Module& module = source.emitter.update[i];
        const ModuleType& type = **std::ranges::find(
            module_types(), module.type, [](const ModuleType* t) { return t->kind.name; });
        if (type.stage != stage) continue;
        const std::uint64_t alike_before = seen[module.type]++;
        if (i < first) continue;
        const Place place{fmt::format("{}.update[{}]", source.place.path, i),
                          combine(combine(source.place.salt, module.type), alike_before)};
        constexpr std::size_t terms_of_a_body = 4;
        if (!trace.spend(place, terms_of_a_body) ||
            !visit(i, type, Settings(module.settings, place, scope)))
            return;
    }
}

void run_modules(Trace& trace, Step& step, Stage stage) {
    visit_modules(trace, step, stage, 0,
                  [&](std::size_t, const ModuleType& type, const Settings& settings) {
                      if (type.body != nullptr) type.body(step, settings);
                      return true;
                  });
}

/// Runs the modules that change the particle in a whole step, up to the next pause.
void change_until_pause(Trace& trace, Step& step, std::optional<std::size_t> resume_at,
                        Stepped& result) {
    const auto found = [&](std::size_t index) { return trace.graph().read(Bank::exchange, index); };
    step.push = {found(exchange::push), found(exchange::push + 1),
                 trace.flat() ? Real() : found(exchange::push + 2)};
    step.touches = found(exchange::touches);
    const auto visit = [&](std::size_t index, const ModuleType& type, const Settings& settings) {
        if (type.pause != nullptr && index != resume_at) {
            const Pause pause = type.pause(settings);
            if (pause.kind != Pause::Kind::spawn_callback) {
                result.pause = pause;
                result.paused_at = index;
                return false;
            }
            result.spawn_callbacks.push_back(pause.callback);
        }
        if (type.body != nullptr) type.body(step, settings);
        return true;
    };
    visit_modules(trace, step, Stage::change, resume_at.value_or(0), visit);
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
    const Real dt = steps * trace.input(input::step_seconds);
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

/// Whether anything depends on where and when exactly a particle's way ends.
bool is_followed(const Emitter& emitter, const Step& step) {
    return step.collision || emitter.report.death || !emitter.on.empty();
}

/// All of a step that comes after the changes.
void fly(Trace& trace, Step& step, Pass pass, Real steps, Stepped& result) {
    if (pass != Pass::ahead) remember_place(trace, step.particle, pass == Pass::birth);
    run_modules(trace, step, Stage::collide);
    const ParticleState unmoved = step.particle;
    ParticleScope before(trace, unmoved, step.time, step.dt);
    step.before = &before;
    const Real turning = gather_forces(trace, step, steps);
    const Vector own = pass == Pass::ahead ? Vector{} : step.own_acceleration;
    Flight flight{
        unmoved.position(), unmoved.velocity(), own + step.shared_acceleration, {}, steps, steps};

    std::vector<Real>& slots = step.particle.slots;
    const bool followed = pass != Pass::ahead && is_followed(trace.source().emitter, step);
    if (followed) {
        const Real left = slots[slot::life] * trace.input(input::step_rate) - slots[slot::age];
        flight.steps = min(max(left, 0.0F), steps);
    }
    Real fate = move(trace, step, flight.acceleration, flight.steps);
    slots[slot::rotation] = multiply_add(turning, step.dt, slots[slot::rotation]);

    step.time = trace.input(input::time);
    const Vector moved = step.particle.position();
    run_modules(trace, step, Stage::displace);
    if (!same(step.particle.position(), moved)) flight.shift = step.particle.position() - moved;
    if (step.collision) trace_collision(trace, step, flight);
    if (const Vector p = step.particle.position(); !same(p, moved)) {
        fate = tainted(fate, p.x + p.y + p.z);
    }
    if (pass != Pass::ahead) run_modules(trace, step, Stage::judge);
    step.doomed = if_equal(trace.presence(), 0.0F, 1.0F, step.doomed);
    if (followed) result.notes = trace_notes(trace, step, flight);
    result.fate = if_equal(step.doomed, 0.0F, fate, min(0.0F, fate));
    result.collision = step.collision;
    step.before = nullptr;
}

/// Only the programs of emission are told the emitter's progress, so a curve here stays at its
/// start.
class StepScope final : public InstanceScope {
public:
    using InstanceScope::InstanceScope;

    Real curve_time() override { return 0.0F; }
};

} // namespace

Real tainted(Real fate, Real value) {
    return apply<Op::multiply_add>(value, 0.0F, fate)[0];
}

Stepped trace_step(Trace& trace, ParticleState particle, Pass pass,
                   std::optional<std::size_t> resume_at) {
    const Real steps = pass == Pass::birth ? trace.graph().read(Bank::birth, birth::rest)
                                           : trace.input(input::span);
    const Real end = trace.input(input::time);
    Step step{.particle = std::move(particle), .newborn = pass == Pass::birth};
    step.dt = steps * trace.input(input::step_seconds);
    step.time = end - step.dt;
    StepScope instance(trace, end, step.dt, integer(0));
    step.instance_scope = &instance;
    set_frames(trace, step);

    Stepped result;
    if (pass == Pass::birth) run_modules(trace, step, Stage::change);
    if (pass == Pass::step) change_until_pause(trace, step, resume_at, result);
    if (!result.pause) fly(trace, step, pass, steps, result);
    result.particle = std::move(step.particle);
    return result;
}

} // namespace motes::detail
