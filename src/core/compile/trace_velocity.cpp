#include "core/compile/trace_velocity.hpp"

#include "core/compile/trace_modules.hpp"
#include "core/effect/validate_draw.hpp"

#include <algorithm>
#include <limits>

namespace motes::detail {
namespace {

/// The velocity that `Stage::displace` gives. It is measured over one step round the present, which
/// is kept within the particle's life, as a curve is flat outside that.
Vector displacement_velocity(Trace& trace, const ParticleState& particle, Real time,
                             std::string_view up_to = {}) {
    if (!has_modules(trace.source().emitter, Stage::displace)) return {};
    Step step{.particle = particle, .time = time, .dt = trace.input(input::step_seconds)};
    set_frames(trace, step);
    const Real age = particle.slots[slot::age];
    const Real last = particle.slots[slot::life] * trace.input(input::step_rate) - 1.0F;
    const Real first = max(min(age - 0.5F, last), 0.0F) - age;
    const ParticleState earlier = coasted(trace, particle, first);
    const ParticleState later = coasted(trace, earlier, 1.0F);
    const Real began = multiply_add(first, step.dt, time);
    ParticleScope before(trace, earlier, began, step.dt);
    ParticleScope after(trace, later, began + step.dt, step.dt);
    step.before = &before;
    step.after = &after;
    StepScope instance(trace, time, step.dt);
    step.instance_scope = &instance;

    visit_modules(trace, step, Stage::displace, 0,
                  [&](const ModuleType& type, const Settings& settings) {
                      if (type.kind.name == up_to) return false;
                      step.carried = step.carried + type.velocity(step, settings);
                      return true;
                  });
    return step.carried;
}

Real squared(const Vector& v) {
    return multiply_add(v.x, v.x, multiply_add(v.y, v.y, v.z * v.z));
}

/// Next to the last heading, what rounding leaves of a velocity counts as rest.
Real rest_threshold(const Vector& heading) {
    return multiply_add(squared(heading), 1e-8F, 1e-20F);
}

/// A particle that is stuck keeps its heading, as one at rest does, however it is carried.
Real unless_stuck(const ParticleState& particle, Real squared_speed) {
    return if_less(0.0F, abs(particle.slots[slot::anchor]), 0.0F, squared_speed);
}

/// Infinite if it is not plain to see.
float longest_life(const Value& life) {
    if (life.form == Value::Form::number) return life.number;
    if (life.form == Value::Form::text || life.has_tangents())
        return std::numeric_limits<float>::infinity();
    float longest = 0;
    for (const Value& part : life.parts) longest = std::max(longest, longest_life(part));
    return longest;
}

} // namespace

Velocities velocities_of(Trace& trace, const ParticleState& particle, Real time) {
    const Vector displaced = displacement_velocity(trace, particle, time) +
                             particle.get(slot::shift_velocity, 3).vector();
    const Real is_stuck = abs(particle.slots[slot::anchor]);
    return {particle.velocity(), if_less(0.0F, is_stuck, Vector{}, displaced),
            trace.source().local() ? turning_at(trace, particle.position()) : Vector{}};
}

Vector carrying_velocity(Trace& trace, const ParticleState& particle, Real time) {
    return displacement_velocity(trace, particle, time, "speed_modifier");
}

Vector turning_at(Trace& trace, const Vector& point, Level level) {
    const FrameRate rate = trace.rate(level);
    const Frame stretch{.stretches = trace.pose(level).stretches};
    const Vector spin = rate.angular_velocity;
    const Vector arm = stretch.offset(point);
    const auto [x, y, z] =
        apply<Op::point_velocity>(spin.x, spin.y, spin.z, rate.scale_rate, arm.x, arm.y, arm.z);
    return stretch.unstretched({x, y, z});
}

TracedMotion motion_of(Trace& trace, const ParticleState& particle) {
    const Velocities parts = velocities_of(trace, particle, trace.input(input::time));
    Vector velocity = parts.own + parts.drift();
    Vector heading = particle.get(slot::heading, 3).vector();
    if (trace.source().local()) {
        const Frame pose = trace.pose();
        velocity = pose.offset(velocity) + trace.rate().velocity;
        heading = pose.offset(heading);
    }
    if (same(heading, {})) return {velocity, velocity, 1.0F};
    const Real least = rest_threshold(heading);
    const Real square = unless_stuck(particle, squared(velocity));
    return {velocity, if_less(least, square, velocity, heading),
            if_less(least, square, 1.0F, 0.0F)};
}

bool shows_heading(const Emitter& emitter) {
    const auto follows_heading = [](const Rule& rule) {
        return rule.along_normal && rule.event != Trigger::hit;
    };
    const bool faces_it = facing_of(emitter.draw) == Facing::velocity ||
                          (emitter.head && facing_of(*emitter.head) == Facing::velocity);
    return (emitter.draw.type != DrawType::none && faces_it) ||
           std::ranges::any_of(emitter.on, follows_heading);
}

bool may_come_to_rest(const EmitterSource& source, const Step& step) {
    const Emitter& emitter = source.emitter;
    if (!shows_heading(emitter)) return false;
    if (has_modules(emitter, Stage::change) || has_modules(emitter, Stage::brake) ||
        has_modules(emitter, Stage::displace) ||
        (step.collision && step.collision->response != Response::kill))
        return true;
    if (step.is_always_pulled) return false;
    if (source.local()) return true;
    // Drag takes some 20 of its time constants to stop a particle.
    constexpr float stopping = 16;
    const bool is_weak = step.drag.is_constant() &&
                         step.drag.constant() * longest_life(emitter.start.life) < stopping;
    return !step.drag.is(0) && !is_weak;
}

void remember_heading(Trace& trace, ParticleState& particle, Real time) {
    const Velocities parts = velocities_of(trace, particle, time);
    Vector velocity = parts.own + parts.drift();
    if (trace.source().local()) {
        const Frame pose = trace.pose();
        velocity = velocity + pose.inverse().offset(trace.rate().velocity);
    }
    const Vector last = particle.get(slot::heading, 3).vector();
    const Real square = unless_stuck(particle, squared(velocity));
    particle.set(slot::heading, if_less(rest_threshold(last), square, velocity, last));
}

ParticleState coasted(Trace& trace, ParticleState particle, Real steps) {
    const Real seconds = steps * trace.input(input::step_seconds);
    particle.set(slot::position, multiply_add(particle.velocity(), seconds, particle.position()));
    particle.slots[slot::age] = particle.slots[slot::age] + steps;
    return particle;
}

std::optional<Parts> MotionScope::particle_variable(std::string_view name) {
    const bool is_motion = name == "velocity" || (name == "speed" && !particle_.find(name));
    if (!is_motion) return ParticleScope::particle_variable(name);
    if (!velocity_)
        velocity_ = particle_.velocity() + velocities_of(trace(), particle_, time_).displaced;
    return name == "speed" ? Parts(length(*velocity_) / trace().authored().scale)
                           : Parts(*velocity_);
}

} // namespace motes::detail
