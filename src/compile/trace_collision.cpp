#include "compile/trace_collision.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

static_assert(signature(Op::collide).inputs == flight::count);
static_assert(signature(Op::collide).outputs == landing::count);
static_assert(slot::anchor + anchor_words == slot::carry);

/// From the emitter's space into the world's, this many steps before the span's end.
Frame frame_before(Trace& trace, Real steps) {
    if (!trace.source().local()) return {};
    return frame_of(trace.pose_along(1.0F - steps / trace.input(input::span)));
}

Vector choose(Real touched, const Vector& then, const Vector& otherwise) {
    return if_less(0.0F, touched, then, otherwise);
}

} // namespace

void trace_collision(Trace& trace, Step& step, Flight& flight) {
    ParticleState& particle = step.particle;
    const Collide& collide = *step.collision;
    const bool local = trace.source().local();
    const Vector carried = local ? trace.input_vector(input::velocity) : Vector{};
    const Frame first = frame_before(trace, flight.began);
    const Frame last = frame_before(trace, flight.began - flight.steps);

    std::vector<Real> in;
    for (const Vector& v :
         {first.point(flight.from), first.offset(flight.from_velocity) + carried,
          last.point(particle.position()), last.offset(particle.velocity()) + carried,
          last.offset(flight.acceleration), last.offset(flight.shift)}) {
        in.insert(in.end(), {v.x, v.y, v.z});
    }
    in.insert(in.end(),
              {step.drag, flight.began, flight.steps, collide.radius * last.scale, collide.bounce,
               collide.friction, collide.layers, static_cast<float>(collide.response)});
    in.insert(in.end(), &particle.slots[slot::anchor], &particle.slots[slot::carry]);
    std::array<Real, landing::count> out;
    trace.graph().record(Op::collide, in, out);

    const Real touched = out[landing::touched];
    if (collide.response == Response::stick) {
        std::copy_n(&out[landing::anchor], anchor_words, &particle.slots[slot::anchor]);
    } else if (collide.response == Response::kill) {
        particle.slots[slot::age] =
            particle.slots[slot::age] - (flight.steps - out[landing::steps]);
        flight.steps = out[landing::steps];
        step.doomed = touched;
    }
    const auto vector = [&](std::size_t i) { return Vector{out[i], out[i + 1], out[i + 2]}; };
    Vector position = vector(landing::position);
    Vector velocity = vector(landing::velocity);
    if (local) {
        // The way there and back rounds, so those that met nothing keep what they had.
        const Frame back = frame_before(trace, flight.began - flight.steps).inverse();
        position = choose(touched, back.point(position), particle.position());
        velocity = choose(touched, back.offset(velocity - carried), particle.velocity());
    }
    particle.set(slot::position, position);
    particle.set(slot::velocity, velocity);
}

} // namespace motes::detail
