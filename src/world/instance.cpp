#include "world/instance.hpp"

#include "geometry/pose.hpp"

namespace motes::detail {

void InstanceState::jump_to_target() {
    stepped = shown = target;
    rate = {};
    is_settled = false;
}

Transform InstanceState::pose_at(double time) const {
    if (is_settled) return inputs.after;
    return between(inputs.before, inputs.after, time < span ? time / span : 1);
}

void InstanceState::begin_motion(const Transform& end_pose, const WorldInputs& world) {
    inputs.before = stepped;
    inputs.after = end_pose;
    if (stepped.rotation != end_pose.rotation)
        inputs.before.rotation = nearest(stepped.rotation, end_pose.rotation);
    inputs.rate = span > 0 ? PoseRate{} : rate;
    distance = 0;
    if (span <= 0 || stepped == end_pose) return;
    const auto per_second = static_cast<float>(world.step_rate / span);
    distance = detail::distance(stepped.position, end_pose.position);
    inputs.rate.velocity = (end_pose.position - stepped.position) * per_second;
    inputs.rate.scale_rate = (end_pose.scale - stepped.scale) / end_pose.scale * per_second;
    if (stepped.rotation != end_pose.rotation)
        inputs.rate.angular_velocity =
            rotation_between(stepped.rotation, end_pose.rotation) * per_second;
}

void InstanceState::end_motion() {
    is_settled = stepped == inputs.after && stepped == shown && stepped == target;
    stepped = inputs.after;
    rate = inputs.rate;
    if (is_settled) inputs.before = shown = stepped;
}

Counts counts_of(const InstanceState& instance) {
    Counts sum;
    for (const EmitterState& emitter : instance.emitters) accumulate(sum, emitter.counts);
    return sum;
}

} // namespace motes::detail
