#include "core/compile/trace_birth_frame.hpp"

#include "core/compile/inputs.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

/// The pose that the world gives a child.
Frame pose_of_request(Trace& trace) {
    std::array<Real, pose_size> pose;
    for (std::size_t i = 0; i < pose_size; ++i) pose[i] = trace.birth_input(birth::pose + i);
    return frame_of(pose);
}

Real if_placed(Trace& trace, Placing placing, Real then, Real otherwise) {
    return if_equal(trace.birth_input(birth::placing), static_cast<float>(placing), then,
                    otherwise);
}

/// Takes some of the numbers of one pose into another, for a child that is placed so.
void take_if_placed(Trace& trace, Placing placing, const Frame& from, std::span<Real> to,
                    std::size_t first, std::size_t count) {
    const std::array<Real, pose_size> pose = pose_of(from);
    for (std::size_t i = first; i < first + count; ++i)
        to[i] = if_placed(trace, placing, pose[i], to[i]);
}

/// Starts a play for a root particle. What no program can need is constant, and so is not stored.
void set_play(Trace& trace, Origin origin, Real now, std::span<Real> frame) {
    const EffectProgram& effect = trace.source().effect;
    const EmitterTraits& traits = trace.source().traits;
    const bool is_child = origin == Origin::parent;
    if (traits.spawns && is_child) {
        frame[attached::outer_epoch] = frame[attached::epoch];
        frame[attached::outer_play] = frame[attached::play];
    }
    if (traits.spawns || !is_child) {
        frame[attached::epoch] = now;
        frame[attached::play] =
            apply<Op::count_of>(trace.birth_input(is_child ? birth::key : birth::id))[0];
    }
    const std::size_t depth = effect.nests[traits.spawns.value_or(traits.nest)].spawn_depth;
    if (depth < 1 || !effect.spawns_with_draws) frame[attached::play] = 0.0F;
    if (depth < 2 || !effect.spawns_with_draws) frame[attached::outer_play] = 0.0F;
    if (depth < 2) frame[attached::outer_epoch] = 0.0F;
}

/// The host's particles in an attached emitter stay where the instance is as they are added.
std::array<Real, attached::count> trace_attachment(Trace& trace, Origin origin) {
    const EmitterTraits& traits = trace.source().traits;
    std::array<Real, attached::count> frame{};
    if (traits.attachment == Attachment::instance) return frame;
    const Real now = trace.raw_input(input::time) -
                     trace.birth_input(birth::rest) * trace.raw_input(input::step_seconds);
    if (origin != Origin::parent) {
        for (std::size_t i = 0; i < pose_size; ++i) frame[i] = trace.raw_input(input::pose + i);
        frame[pose_size - 1] = frame[pose_size - 1] * trace.instance_stretch().scale;
    } else {
        for (std::size_t i = 0; i < attached::given; ++i)
            frame[i] = trace.birth_input(birth::frame + i);
        const Frame event = pose_of_request(trace);
        if (traits.attachment == Attachment::parent) {
            std::copy_n(pose_of(event).begin(), 3, frame.begin());
            take_if_placed(trace, Placing::along_normal, event, frame, 3, 4);
        } else {
            take_if_placed(trace, Placing::emitted, event, frame, 0, 3);
        }
    }
    set_play(trace, origin, now, frame);
    if (origin != Origin::parent || !trace.source().effect.spawns_with_color)
        std::fill_n(&frame[attached::color], 4, Real(1));
    return frame;
}

/// The frame of a child's event in the world, with the rotation and the scale of its effect.
Frame event_frame(Trace& trace, Real share) {
    const EmitterSource& source = trace.source();
    const Frame given = pose_of_request(trace);
    const Frame event{trace.to_world(given.origin), trace.to_world(given.rotation), given.scale};
    const bool is_spawned = source.traits.attachment == Attachment::spawn;
    if (!is_spawned && !source.effect.nests[source.traits.nest].is_placed)
        return event * trace.instance_stretch();

    const Frame effect = trace.pose_along(share, Level::effect);
    std::array<Real, pose_size> pose = pose_of(effect);
    std::copy_n(pose_of(event).begin(), 3, pose.begin());
    take_if_placed(trace, Placing::along_normal, event, pose, 3, 4);
    if (is_spawned) take_if_placed(trace, Placing::emitted, effect, pose, 0, 3);
    Frame frame = frame_of(pose);
    frame.stretches = effect.stretches;
    return frame;
}

void place_child(Trace& trace, BirthFrame& born) {
    const EmitterSource& source = trace.source();
    if (source.traits.is_in_instance_space(source.features)) {
        born.frame = pose_of_request(trace);
        return;
    }
    const Real share =
        1.0F - trace.birth_input(birth::rest) * inverse_or_zero(trace.input(input::span));
    if (source.local()) born.from_world = trace.pose_along(share).inverse();
    if (source.traits.attachment == Attachment::parent) return;
    born.frame = event_frame(trace, share) * trace.own_frame(birth_time(trace));
    if (source.local()) {
        born.frame = {born.from_world.point(born.frame.origin),
                      born.from_world.rotation * born.frame.rotation};
    }
}

} // namespace

BirthFrame trace_birth_frame(Trace& trace, Origin origin) {
    const EmitterSource& source = trace.source();
    BirthFrame born{.attachment = trace_attachment(trace, origin)};
    if (source.features.mirrored) born.handedness = trace.raw_input(input::handedness);
    trace.attach(born.handedness, born.attachment, trace.birth_input(birth::rest));
    if (origin == Origin::parent) {
        place_child(trace, born);
    } else if (!source.local()) {
        born.frame = trace.pose_along(trace.birth_input(birth::along));
    }
    return born;
}

} // namespace motes::detail
