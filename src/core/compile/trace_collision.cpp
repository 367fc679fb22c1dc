#include "core/compile/trace_collision.hpp"

#include "core/collide/sweeps.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

static_assert(signature(Op::collide).inputs == swept_path::count);
static_assert(signature(Op::collide).outputs == path_end::count);
static_assert(slot::anchor + anchor_words == slot::carry);

/// As `BodyMotion::bend`, of the instance.
Real bend_of_instance(Trace& trace) {
    std::array<Real, pose_size> before;
    std::array<Real, pose_size> after;
    for (std::size_t i = 0; i < pose_size; ++i) {
        before[i] = trace.raw_input(input::pose_before + i);
        after[i] = trace.raw_input(input::pose + i);
    }
    if (trace.source().traits.has_own_frame) {
        before = pose_of(trace.pose_along(0.0F));
        after = pose_of(trace.pose());
    }
    Real square = 0.0F;
    for (std::size_t i = 3; i < 7; ++i)
        square = square + (before[i] - after[i]) * (before[i] - after[i]);
    const Real ratio = before[7] / after[7];
    return sqrt(square) * 2.0F + (max(ratio, 1.0F / ratio) - 1.0F);
}

/// At most how far a line in a space that bends is from the line between its ends in the world.
Real sag_of(const Vector& from, const Vector& to, Real bend) {
    return bend * (bend * max(length(from), length(to)) * 0.25F + length(to - from) * 0.5F);
}

/// A particle in local space is rounded at the instance's coordinates, which may be larger than its
/// own. Its ball grows by as much.
Real rounding_of_space(const Frame& frame) {
    const Vector& origin = frame.origin;
    return max(abs(origin.x), max(abs(origin.y), abs(origin.z))) * skin_share;
}

Vector choose(Real touched, const Vector& then, const Vector& otherwise) {
    return if_less(0.0F, touched, then, otherwise);
}

/// What a touch costs a particle that bounces, beyond the bounce.
void take_losses(Trace& trace, Step& step, Real touched) {
    const Collide& collide = *step.collision;
    ParticleState& particle = step.particle;
    const auto dies_if_less = [&](Real a, Real b) {
        step.is_killed = if_less(a, b, max(touched, step.is_killed), step.is_killed);
    };
    particle.set(slot::velocity, particle.velocity() * (1.0F - touched * collide.damping));
    const Real speed = length(particle.velocity());
    if (!collide.min_speed.is(0)) dies_if_less(speed, collide.min_speed);
    if (!collide.max_speed.is(0))
        dies_if_less(collide.max_speed, if_less(0.0F, collide.max_speed, speed, 0.0F));
    if (collide.life_loss.is(0)) return;
    const Real steps = particle.slots[slot::life] * trace.input(input::step_rate);
    Real& age = particle.slots[slot::age];
    const Real older = multiply_add(touched * collide.life_loss, steps, age);
    dies_if_less(steps, older);
    // One that dies keeps its age, by which its last events are timed.
    age = if_less(steps, older, age, older);
}

} // namespace

void trace_collision(Trace& trace, Step& step, SweptPath& path) {
    ParticleState& particle = step.particle;
    const Collide& collide = *step.collision;
    const bool local = trace.source().local();
    const Vector carried = local ? trace.rate().velocity : Vector{};
    const Frame first = trace.space_before(path.began);
    const Frame last = trace.space_before(path.began - path.steps);

    const float pace = trace.source().traits.time_scale;
    std::vector<Real> in;
    for (const Vector& v : {trace.to_world(first.point(path.from)),
                            trace.world_velocity(first.offset(path.from_velocity) + carried),
                            trace.to_world(last.point(particle.position())),
                            trace.world_velocity(last.offset(particle.velocity()) + carried),
                            trace.world_velocity(last.offset(path.acceleration)) * pace,
                            trace.to_world(last.offset(path.shift))}) {
        in.insert(in.end(), {v.x, v.y, v.z});
    }
    const Real radius = collide.radius * last.scale + rounding_of_space(last);
    const Real bend = local ? bend_of_instance(trace) : Real(0.0F);
    const Real reach =
        local ? radius + sag_of(path.from, particle.position(), bend) * max(first.scale, last.scale)
              : radius;
    in.insert(in.end(),
              {step.drag * pace, path.began, path.steps, radius, collide.bounce, collide.friction,
               bend, reach, collide.layers, static_cast<float>(collide.response)});
    in.insert(in.end(), &particle.slots[slot::anchor], &particle.slots[slot::carry]);
    const Vector heading = particle.get(slot::heading, 3).vector();
    const bool turns = collide.response == Response::stick && !same(heading, {});
    const Vector pointing = turns ? trace.to_world(first.offset(heading)) : Vector{};
    in.insert(in.end(), {pointing.x, pointing.y, pointing.z});
    std::array<Real, path_end::count> out;
    trace.graph().record(Op::collide, in, out);

    const Real touched = out[path_end::touched];
    if (collide.response == Response::stick) {
        std::copy_n(&out[path_end::anchor], anchor_words, &particle.slots[slot::anchor]);
    } else if (collide.response == Response::kill) {
        particle.slots[slot::age] = particle.slots[slot::age] - (path.steps - out[path_end::steps]);
        path.steps = out[path_end::steps];
        step.is_killed = touched;
    } else {
        step.is_killed = if_less(1.0F, touched, 1.0F, 0.0F);
    }
    const auto vector = [&](std::size_t i) { return Vector{out[i], out[i + 1], out[i + 2]}; };
    Vector position = trace.to_world(vector(path_end::position));
    Vector velocity = trace.traced_velocity(vector(path_end::velocity));
    if (turns) {
        Vector turned = trace.to_world(vector(path_end::heading));
        if (local) turned = choose(touched, last.inverse().offset(turned), heading);
        particle.set(slot::heading, turned);
    }
    if (local || pace != 1) {
        // The way there and back rounds, so those that met nothing keep what they had.
        const Frame back = trace.space_before(path.began - path.steps).inverse();
        position = choose(touched, back.point(position), particle.position());
        velocity = choose(touched, back.offset(velocity - carried), particle.velocity());
    }
    particle.set(slot::position, position);
    particle.set(slot::velocity, velocity);
    if (collide.response == Response::bounce) take_losses(trace, step, min(touched, 1.0F));
}

} // namespace motes::detail
