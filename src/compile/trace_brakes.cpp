#include "compile/trace_brakes.hpp"

#include "compile/trace_modules.hpp"

#include <utility>

namespace motes::detail {

void trace_brakes(Trace& trace, Step& step, SweptPath& path) {
    if (!has_modules(trace.source().emitter, Stage::brake)) return;
    const Real flown = path.steps * trace.input(input::step_seconds);
    const Vector unbraked = step.particle.velocity();

    // Their settings see the age halfway through, as those of the forces do.
    const Real halfway = multiply_add(path.steps, 0.5F, step.unmoved->slots[slot::age]);
    const Real age = std::exchange(step.particle.slots[slot::age], halfway);
    const Real dt = std::exchange(step.dt, flown);
    run_modules(trace, step, Stage::brake);
    step.dt = dt;
    step.particle.slots[slot::age] = age;

    path.acceleration = multiply_add(step.particle.velocity() - unbraked, inverse_or_zero(flown),
                                     path.acceleration);
}

} // namespace motes::detail
