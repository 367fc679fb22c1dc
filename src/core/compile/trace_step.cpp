#include "core/compile/trace_step.hpp"

#include "core/compile/trace_brakes.hpp"
#include "core/compile/trace_collision.hpp"
#include "core/compile/trace_external_forces.hpp"
#include "core/compile/trace_modules.hpp"
#include "core/compile/trace_rules.hpp"
#include "core/compile/trace_shift.hpp"
#include "core/compile/trace_spawned_effect.hpp"
#include "core/compile/trace_strip.hpp"
#include "core/compile/trace_texture_motion.hpp"
#include "core/compile/trace_transform.hpp"
#include "core/compile/trace_velocity.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/validate_draw.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace motes::detail {
namespace {

/// Runs the modules that change the particle in a whole step, up to the next pause.
void change_until_pause(Trace& trace, Step& step, std::optional<std::size_t> resume_at,
                        Stepped& result) {
    const auto found = [&](std::size_t index) { return trace.graph().read(Bank::exchange, index); };
    step.push = {trace.convert_slot(slot::position, found(exchange::push)),
                 found(exchange::push + 1), trace.flat() ? Real() : found(exchange::push + 2)};
    step.touches = found(exchange::touches);
    const Real span = std::exchange(step.dt, trace.input(input::step_seconds));
    const auto is_callback = [&](std::size_t index) {
        return trace.source().emitter.update[index].type == "callback";
    };
    // While the host has the particle, its shift is held less its position.
    const Vector from = resume_at && is_callback(*resume_at) ? Vector{} : step.particle.position();
    const auto visit = [&](const ModuleType& type, const Settings& settings) {
        if (type.pause != nullptr && step.module != resume_at) {
            const Pause pause = type.pause(step, settings);
            if (pause.kind != Pause::Kind::spawn_callback) {
                result.pause = pause;
                result.paused_at = step.module;
                return false;
            }
            result.spawn_callbacks.push_back(pause.callback);
        }
        if (type.body != nullptr) type.body(step, settings);
        return true;
    };
    visit_modules(trace, step, Stage::change, resume_at.value_or(0), visit);
    step.dt = span;
    const bool to_host = result.pause && is_callback(result.paused_at);
    add_shift(step.particle, from, to_host ? Vector{} : step.particle.position());
}

/// Runs the modules that change a newborn. Where they put it is its birthplace, so its speed is
/// taken from what they would do a step later.
void change_newborn(Trace& trace, Step& step) {
    const Vector born = step.particle.position();
    run_modules(trace, step, Stage::change);
    if (same(born, step.particle.position())) return;

    Step next = step;
    next.newborn = false;
    next.dt = trace.input(input::step_seconds);
    next.time = step.time + next.dt;
    next.particle = coasted(trace, step.particle, 1.0F);
    const Vector from = next.particle.position();
    run_modules(trace, next, Stage::change);
    start_shifting(trace, step.particle, next.particle.position() - from);
}

/// Forces act on the particle as it is halfway through the step, which keeps orbits from gaining
/// energy. Returns what multiplies its spin.
Parts gather_forces(Trace& trace, Step& step, Real steps) {
    ParticleState& particle = step.particle;
    const ParticleState before = particle;
    const Real half = step.dt * 0.5F;
    particle.set(slot::position, multiply_add(before.velocity(), half, before.position()));
    particle.slots[slot::age] = before.slots[slot::age] + steps * 0.5F;
    step.time = step.time + half;
    run_modules(trace, step, Stage::force);
    step.may_rest = may_come_to_rest(trace.source(), step);
    add_external_forces(trace, step);

    ParticleScope halfway(trace, particle, step.time, step.dt);
    const Value& spin = trace.source().emitter.over_life.spin;
    const Parts turning = trace_number_or_vector(
        spin, fields::over_life_spin, trace.place(".over_life", fields::over_life_spin), halfway);
    integrate_texture_motion(trace, particle, step.time, step.dt);
    std::copy_n(before.slots.begin(), slot::scroll, particle.slots.begin());
    return turning;
}

/// Moves and ages the particle, and returns its life left.
Real move(Trace& trace, Step& step, Pass pass, const Vector& a, Real steps) {
    const Real dt = steps * trace.input(input::step_seconds);
    const auto [decay, once, twice] = step.drag.is(0)
                                          ? std::array<Real, 3>{1.0F, dt, dt * dt * 0.5F}
                                          : apply<Op::drag_terms>(step.drag, dt);
    std::vector<Real>& slots = step.particle.slots;
    const Vector p = step.particle.position();
    const Vector v = step.particle.velocity();
    if (pass == Pass::ahead) { // Most drawing reads no velocity.
        const auto [x, y, z, age, life_left] = apply<Op::extrapolate>(
            p.x, p.y, p.z, v.x, v.y, v.z, slots[slot::age], slots[slot::life], a.x, a.y, a.z, once,
            twice, trace.input(input::step_rate), steps);
        step.particle.set(slot::position, Vector{x, y, z});
        step.particle.set(slot::velocity, multiply_add(v, decay, a * once));
        slots[slot::age] = age;
        return life_left;
    }
    const auto moved =
        apply<Op::move>(p.x, p.y, p.z, v.x, v.y, v.z, slots[slot::age], slots[slot::life], a.x, a.y,
                        a.z, decay, once, twice, trace.input(input::step_rate), steps);
    std::copy_n(moved.begin(), slot::age + 1, slots.begin());
    return moved.back();
}

void turn(Step& step, const Parts& factors) {
    std::vector<Real>& slots = step.particle.slots;
    const auto advance = [&](std::size_t angle, std::size_t spin, std::size_t axis) {
        slots[angle] =
            multiply_add(slots[spin] * factors.at[axis % factors.size], step.dt, slots[angle]);
    };
    advance(slot::rotation, slot::spin, 2);
    for (std::size_t i = 0; i < 3; ++i) advance(slot::angles + i, slot::angular_spin + i, i);
}

/// Whether anything depends on where and when exactly a particle's way ends.
bool is_followed(const Emitter& emitter, const Step& step) {
    return step.collision || emitter.report.death || !emitter.on.empty();
}

/// A surface meets all of the particle's motion, and changes its own velocity to suit.
void sweep(Trace& trace, Step& step, SweptPath& path) {
    const Velocities free = velocities_of(trace, step.particle, step.time);
    if (same(free.drift(), {})) return trace_collision(trace, step, path);

    path.from_velocity = path.from_velocity + free.drift();
    path.shift =
        multiply_add(free.displaced, path.steps * -trace.input(input::step_seconds), path.shift);
    const Vector arriving = free.own + free.drift();
    step.particle.set(slot::velocity, arriving);
    trace_collision(trace, step, path);
    // These differences are exactly 0 for a particle that met nothing.
    const Velocities met = velocities_of(trace, step.particle, step.time);
    Vector changed = free.own + (met.own - arriving);
    if (step.collision->response != Response::kill)
        changed = changed + (free.drift() - met.drift());
    step.particle.set(slot::velocity, if_less(0.0F, abs(step.particle.slots[slot::anchor]),
                                              met.own - met.drift(), changed));
}

/// All of a step that comes after the changes.
void fly(Trace& trace, Step& step, Pass pass, Real steps, Stepped& result) {
    const Shift shift = pass == Pass::step ? take_shift(trace, step.particle) : Shift{};
    if (pass == Pass::step || pass == Pass::birth)
        remember_place(trace, step.particle, pass == Pass::birth ? Real(1) : shift.jumped);
    run_modules(trace, step, Stage::collide);
    const ParticleState unmoved = step.particle;
    ParticleScope before(trace, unmoved, step.time, step.dt);
    step.unmoved = &unmoved;
    step.before = &before;
    const Real began = step.time;
    const Parts turning = gather_forces(trace, step, steps);
    if (step.may_rest) remember_heading(trace, step.particle, began);
    const Vector own = pass == Pass::ahead ? Vector{} : step.own_acceleration;
    SweptPath path{
        unmoved.position(), unmoved.velocity(), own + step.shared_acceleration, {}, steps, steps};

    std::vector<Real>& slots = step.particle.slots;
    const bool followed = pass != Pass::ahead && is_followed(trace.source().emitter, step);
    if (followed || runs_out(trace.source().emitter.draw)) {
        const Real left = slots[slot::life] * trace.input(input::step_rate) - slots[slot::age];
        path.steps = min(max(left, 0.0F), steps);
    }
    Real life_left = move(trace, step, pass, path.acceleration, path.steps);
    trace_brakes(trace, step, path);
    if (pass == Pass::rest) align_trail_age(trace, step.particle);
    turn(step, turning);

    step.time = trace.input(input::time);
    const Vector moved = step.particle.position();
    run_modules(trace, step, Stage::displace);
    if (!same(step.particle.position(), moved)) path.shift = step.particle.position() - moved;
    if (step.collision) sweep(trace, step, path);
    if (const Vector p = step.particle.position(); !same(p, moved)) {
        life_left = nan_unless_finite(life_left, p.x + p.y + p.z);
    }
    if (pass != Pass::ahead) run_modules(trace, step, Stage::kill);
    if (trace.source().traits.spawns) step.is_killed = has_ended_its_effect(trace, step.particle);
    step.is_killed = if_equal(trace.presence(), 0.0F, 1.0F, step.is_killed);
    if (followed) result.notes = trace_notes(trace, step, path, shift);
    const Real most = if_equal(step.is_killed, 0.0F, std::numeric_limits<float>::infinity(), 0.0F);
    result.life_left = step.is_killed.is(0) ? life_left : min(most, life_left);
    result.acceleration =
        step.own_acceleration + step.shared_acceleration - unmoved.velocity() * step.drag;
    result.collision = step.collision;
    step.unmoved = nullptr;
    step.before = nullptr;
}

} // namespace

Real nan_unless_finite(Real life_left, Real value) {
    return apply<Op::multiply_add>(value, 0.0F, life_left)[0];
}

Stepped trace_step(Trace& trace, ParticleState particle, Pass pass,
                   std::optional<std::size_t> resume_at) {
    const Real steps =
        pass == Pass::birth ? trace.birth_input(birth::rest) : trace.input(input::span);
    const Real end = trace.input(input::time);
    Step step{.particle = std::move(particle), .newborn = pass == Pass::birth};
    step.dt = steps * trace.input(input::step_seconds);
    step.time = end - step.dt;
    StepScope instance(trace, end, step.dt);
    step.instance_scope = &instance;
    set_frames(trace, step);

    Stepped result;
    const std::vector<Real> before = step.particle.slots;
    const Parts stored_shift = step.particle.get(slot::shift, 3);
    if (!resume_at) step.particle.set(slot::shift, Vector{});
    if (pass == Pass::birth) change_newborn(trace, step);
    if (pass == Pass::step) change_until_pause(trace, step, resume_at, result);
    if (!result.pause) {
        fly(trace, step, pass, steps, result);
        step.particle.set(slot::shift, stored_shift);
    }
    result.particle = std::move(step.particle);
    run_trail_out(trace, before, steps, result);
    return result;
}

} // namespace motes::detail
