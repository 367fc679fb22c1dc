#include "core/compile/inputs.hpp"
#include "core/compile/scopes.hpp"
#include "core/compile/trace_transform.hpp"
#include "core/effect/fields.hpp"
#include "core/program/hashing.hpp"
#include "core/program/trace_value.hpp"

#include <algorithm>

// The part of a trace that knows the emitter's space and time.
namespace motes::detail {
namespace {

/// The mirror's camera has the mirror image of up and back, and is still right-handed.
bool is_mirrored_input(std::size_t index) {
    constexpr std::array flipped{input::view + 1, input::view + 2, input::view + 3, input::view + 6,
                                 input::eye,      input::pixel,    input::home,     input::shift};
    return std::ranges::find(flipped, index) != flipped.end();
}

/// The x of each point and vector that the world reads or changes in a stored particle.
bool is_mirrored_slot(std::size_t index) {
    const std::size_t of_trail = index - slot::trail;
    return index == slot::position || index == slot::velocity || index == slot::birth_pose ||
           index == slot::heading || (of_trail < 3 * limits::trail_points && of_trail % 3 == 0);
}

Real change_of(Real from, Real to) {
    return from.same_as(to) ? Real(0) : to - from;
}

Vector change_of(const Vector& from, const Vector& to) {
    return {change_of(from.x, to.x), change_of(from.y, to.y), change_of(from.z, to.z)};
}

/// An attached frame some seconds later, if it goes on as it was.
Frame extrapolated(std::span<const Real> frame, Real seconds) {
    const auto vector = [&](std::size_t i) { return Vector{frame[i], frame[i + 1], frame[i + 2]}; };
    Frame later = frame_of(frame.subspan(attached::pose));
    later.origin = multiply_add(vector(attached::velocity), seconds, later.origin);
    later.scale = later.scale * max(multiply_add(frame[attached::scale_rate], seconds, 1.0F), 0.1F);
    const Vector half_turn = vector(attached::angular_velocity) * (seconds * 0.5F);
    const Real unit = 1.0F / sqrt(dot(half_turn, half_turn) + 1.0F);
    later.rotation = later.rotation * Quaternion{half_turn * unit, unit};
    return later;
}

} // namespace

Real Trace::input(std::size_t index) {
    const Real raw = raw_input(index);
    const EmitterTraits& traits = source_.traits;
    switch (index) {
    case input::frame_seconds:
    case input::step_seconds: return raw * traits.time_scale;
    case input::step_rate: return raw / traits.time_scale;
    case input::time:
    case input::moment:
        return time_in(traits.nest, raw - play_of(traits.nest).epoch) * source_.emitter.time_scale;
    default: return is_mirrored_input(index) ? raw * handedness() : raw;
    }
}

Vector Trace::input_vector(std::size_t first) {
    return {input(first), input(first + 1), input(first + 2)};
}

Vector Trace::raw_vector(std::size_t first) {
    return {raw_input(first), raw_input(first + 1), raw_input(first + 2)};
}

void Trace::attach(Real handedness, std::span<const Real> frame, Real steps) {
    const bool is_attached = source_.traits.attachment != Attachment::instance;
    if (is_attached || !source_.local()) handedness_ = handedness;
    if (is_attached) std::copy_n(frame.begin(), frame_.size(), frame_.begin());
    frame_steps_ = steps;
    delays_.clear();
}

Real Trace::handedness() {
    if (!source_.features.mirrored) return 1.0F;
    return handedness_ ? *handedness_ : raw_input(input::handedness);
}

Real Trace::convert_slot(std::size_t index, Real value) {
    return !source_.local() && is_mirrored_slot(index) ? value * handedness() : value;
}

Quaternion Trace::to_world(const Quaternion& rotation) {
    const auto [x, y, z] = rotation.axis;
    return {{x, y * handedness(), z * handedness()}, rotation.w};
}

Vector Trace::world_velocity(const Vector& v) {
    return to_world(v) * source_.traits.time_scale;
}

Vector Trace::traced_velocity(const Vector& v) {
    return to_world(v) * (1 / source_.traits.time_scale);
}

Play Trace::play_of(std::size_t nest) const {
    const std::vector<Nest>& nests = source_.effect.nests;
    if (!nests[nest].root) return {};
    if (nests[nest].root == nests[source_.traits.spawns.value_or(source_.traits.nest)].root)
        return {frame_[attached::epoch], frame_[attached::play]};
    return {frame_[attached::outer_epoch], frame_[attached::outer_play]};
}

Real Trace::time_of_entry(std::size_t nest) {
    const Nest& own = source_.effect.nests[nest];
    if (!own.is_spawned) return 0.0F;
    return time_in(own.outer, play_of(nest).epoch - play_of(own.outer).epoch);
}

Real Trace::unless_waiting(Real value) {
    constexpr float grace = 2e-5F;
    const std::optional<std::size_t> nest = source_.traits.waits_for;
    return nest ? if_less(time_in(*nest, raw_input(input::time)), -grace, 0.0F, value) : value;
}

Real Trace::delay_of(std::size_t nest) {
    if (const auto known = delays_.find(nest); known != delays_.end()) return known->second;
    const Nest& own = source_.effect.nests[nest];
    SharedScope outer = SharedScope::of_entry(*this, nest, time_of_entry(nest));
    const Place place = place_of_nest(source_.effect, nest).inner(".delay");
    return delays_[nest] = trace_value(own.entry.delay, fields::delay, place, outer).at[0];
}

Real Trace::time_in(std::size_t nest, Real seconds) {
    if (nest == 0) return seconds;
    const Nest& own = source_.effect.nests[nest];
    const Real outside = own.is_spawned ? seconds * source_.effect.nests[own.outer].time_scale
                                        : time_in(own.outer, seconds);
    return (outside - delay_of(nest)) * own.entry.time_scale;
}

Real Trace::time_outside(std::size_t nest, Real time) {
    return time / source_.effect.nests[nest].entry.time_scale + delay_of(nest) +
           time_of_entry(nest);
}

Real Trace::seconds_at(std::size_t nest, Real time) {
    if (nest == 0) return time;
    const Nest& own = source_.effect.nests[nest];
    const Real outside = time / own.entry.time_scale + delay_of(nest);
    return own.is_spawned ? outside / source_.effect.nests[own.outer].time_scale
                          : seconds_at(own.outer, outside);
}

Frame Trace::nest_frame(std::size_t nest, Real time) {
    const Nest& own = source_.effect.nests[nest];
    if (!own.is_placed) return {};
    const Real outside = time_outside(nest, time);
    SharedScope outer = SharedScope::of_entry(*this, nest, outside);
    const Frame placed =
        trace_transform(own.entry.transform, flat(), place_of_nest(source_.effect, nest), outer);
    return own.is_spawned ? placed : nest_frame(own.outer, outside) * placed;
}

Frame Trace::own_frame(Real time) {
    const Emitter& emitter = source_.emitter;
    if (emitter.transform == EmitterTransform{}) return {};
    SharedScope scope(*this, source_.traits.nest, time, emitter.time_scale);
    const Place place{source_.place.path, combine(0, emitter.name)};
    return trace_transform(emitter.transform, flat(), place, scope);
}

Frame Trace::instance_stretch() {
    return source_.features.stretched ? scaling(raw_vector(input::axis_scale)) : Frame{};
}

Frame Trace::root_at(std::optional<Real> share) {
    Frame root;
    Frame stretch = instance_stretch();
    if (source_.traits.attachment != Attachment::instance) {
        const Real left = share ? (1.0F - *share) * raw_input(input::span) : Real(0);
        root = extrapolated(frame_, (frame_steps_ - left) * raw_input(input::step_seconds));
        stretch.scale = 1.0F; // The rule that gave the frame has seen to that.
    } else {
        std::array<Real, 1 + 2 * pose_size> poses{share.value_or(1.0F)};
        for (std::size_t i = 0; i < pose_size; ++i) {
            poses[1 + i] = raw_input(input::pose_before + i);
            poses[1 + pose_size + i] = raw_input(input::pose + i);
        }
        std::array<Real, pose_size> blended;
        if (share) Graph::apply(Op::blend_poses, poses, blended);
        root = frame_of(share ? std::span(blended) : std::span(poses).last<pose_size>());
    }
    return Frame{to_world(root.origin), to_world(root.rotation), root.scale} * stretch;
}

Frame Trace::within_root(Level level, Real time) {
    const EmitterTraits& traits = source_.traits;
    if (level == Level::root || !traits.has_own_frame) return {};
    const Frame of_effect = traits.attachment == Attachment::parent
                                ? Frame{}
                                : nest_frame(traits.nest, time / source_.emitter.time_scale);
    return level == Level::effect ? of_effect : of_effect * own_frame(time);
}

Frame Trace::pose(Level level) {
    return root_at(std::nullopt) * within_root(level, input(input::time));
}

Frame Trace::pose_along(Real share, Level level) {
    if (!source_.traits.has_own_frame) return root_at(share);
    const Real left = (1.0F - share) * input(input::span) * input(input::step_seconds);
    return root_at(share) * within_root(level, input(input::time) - left);
}

Frame Trace::space_before(Real steps) {
    if (!source_.local()) return {};
    return pose_along(1.0F - steps * inverse_or_zero(input(input::span)));
}

FrameRate Trace::rate(Level level) {
    const bool is_attached = source_.traits.attachment != Attachment::instance;
    const auto read = [&](std::size_t own, std::size_t instances, std::size_t part = 0) {
        const Real raw = is_attached ? frame_[own + part] : raw_input(instances + part);
        return raw / source_.traits.time_scale;
    };
    const auto vector = [&](std::size_t own, std::size_t instances) {
        return Vector{read(own, instances), read(own, instances, 1), read(own, instances, 2)};
    };
    FrameRate rate{
        to_world(vector(attached::velocity, input::velocity)),
        to_world(Quaternion{vector(attached::angular_velocity, input::angular_velocity)}).axis,
        read(attached::scale_rate, input::scale_rate)};
    if (!source_.traits.has_own_frame) return rate;

    // What the transforms add is measured over the last step.
    const Real per_second = input(input::step_rate);
    const Frame root = root_at(std::nullopt);
    const Frame now = within_root(level, input(input::time));
    const Frame before = within_root(level, input(input::time) - input(input::step_seconds));
    const Vector arm = root.offset(now.origin);
    rate.velocity = rate.velocity + cross(root.direction(rate.angular_velocity), arm) +
                    arm * rate.scale_rate +
                    root.offset(change_of(before.origin, now.origin) * per_second);
    rate.angular_velocity = rotate(inverse(now.rotation), rate.angular_velocity);
    if (!same(before.rotation.axis, now.rotation.axis)) {
        const Vector half_turn = (inverse(before.rotation) * now.rotation).axis;
        rate.angular_velocity = multiply_add(half_turn, per_second * 2.0F, rate.angular_velocity);
    }
    if (!before.scale.same_as(now.scale))
        rate.scale_rate = rate.scale_rate + (1.0F - before.scale / now.scale) * per_second;
    return rate;
}

Frame Trace::authored() {
    const Features& features = source_.features;
    if (source_.local() || !(features.mirrored || features.scales_forces)) return {};
    const Real scale = features.scales_forces
                           ? raw_input(input::pose + pose_size - 1) * instance_stretch().scale
                           : Real(1);
    // Both are about the place at which the instance was played.
    const Vector home = raw_vector(input::home);
    return {change_of(home * scale, to_world(home)), {}, scale};
}

} // namespace motes::detail
