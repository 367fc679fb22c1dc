#include "world/instance.hpp"

#include "geometry/pose.hpp"

namespace motes::detail {

void InstanceState::jump_to_target() {
    motion->stepped = motion->shown = motion->target;
    motion->rate = {};
    is_settled = false;
}

void InstanceState::begin_motion(const Transform& end_pose, const WorldInputs& world) {
    const Transform& start = motion->stepped;
    MotionInputs& inputs = motion->inputs;
    inputs.before = start;
    inputs.after = end_pose;
    inputs.rate = span > 0 ? PoseRate{} : motion->rate;
    motion->distance = 0;
    const bool turns = start.rotation != end_pose.rotation;
    if (turns) inputs.before.rotation = nearest(start.rotation, end_pose.rotation);
    if (span <= 0 || start == end_pose) return;
    const auto per_second = static_cast<float>(world.step_rate / span);
    motion->distance = detail::distance(start.position, end_pose.position);
    inputs.rate.velocity = (end_pose.position - start.position) * per_second;
    inputs.rate.scale_rate = (end_pose.scale - start.scale) / end_pose.scale * per_second;
    if (turns)
        inputs.rate.angular_velocity =
            rotation_between(start.rotation, end_pose.rotation) * per_second;
}

void InstanceState::end_motion() {
    Motion& it = *motion;
    is_settled = it.stepped == it.inputs.after && it.stepped == it.shown && it.stepped == it.target;
    it.stepped = it.inputs.after;
    it.rate = it.inputs.rate;
    if (is_settled) it.inputs.before = it.shown = it.stepped;
}

Counts counts_of(const InstanceState& instance) {
    Counts sum;
    for (const EmitterState& emitter : instance.emitters) accumulate(sum, emitter.counts);
    return sum;
}

} // namespace motes::detail
