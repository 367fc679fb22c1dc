#include "core/compile/trace_brakes.hpp"

#include "core/compile/trace_modules.hpp"
#include "core/compile/trace_velocity.hpp"
#include "core/modules/braking.hpp"

#include <utility>

namespace motes::detail {
namespace {

/// Runs a brake on a particle whose own velocity includes that with which it is carried.
void brake_whole_motion(Trace& trace, Step& step, const std::function<void()>& brake) {
    const Vector carried = carrying_velocity(trace, step.particle, step.time);
    const auto add = [&](const Vector& velocity) {
        ParticleState& particle = step.particle;
        particle.set(slot::position, multiply_add(velocity, step.dt, particle.position()));
        particle.set(slot::velocity, particle.velocity() + velocity);
    };
    ParticleState first = *step.unmoved;
    first.set(slot::velocity, first.velocity() + carried);
    const ParticleState* unmoved = std::exchange(step.unmoved, &first);
    add(carried);
    brake();
    add(carried * -1.0F);
    step.unmoved = unmoved;
}

} // namespace

void trace_brakes(Trace& trace, Step& step, SweptPath& path) {
    if (!has_modules(trace.source().emitter, Stage::brake)) return;
    const Real flown = path.steps * trace.input(input::step_seconds);
    const Vector unbraked = step.particle.velocity();

    // Their settings see the age halfway through, as those of the forces do.
    const Real halfway = multiply_add(path.steps, 0.5F, step.unmoved->slots[slot::age]);
    const Real age = std::exchange(step.particle.slots[slot::age], halfway);
    const Real dt = std::exchange(step.dt, flown);
    visit_modules(trace, step, Stage::brake, 0, [&](const ModuleType& type, const Settings& given) {
        const auto brake = [&] { type.body(step, given); };
        given.flag(braking::whole) ? brake_whole_motion(trace, step, brake) : brake();
        return true;
    });
    step.dt = dt;
    step.particle.slots[slot::age] = age;

    path.acceleration = multiply_add(step.particle.velocity() - unbraked, inverse_or_zero(flown),
                                     path.acceleration);
}

} // namespace motes::detail
