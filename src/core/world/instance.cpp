#include "core/world/instance.hpp"

namespace motes::detail {

void InstanceState::jump_to_target() {
    motion->stepped = motion->shown = motion->target;
    motion->rate = {};
    is_settled = false;
}

void InstanceState::track_pose_from(double remainder) {
    const double passed = behind(remainder);
    motion->unseen = passed > tolerance() ? passed : 0;
    is_settled = false;
}

void InstanceState::begin_motion(const Transform& end_pose, const WorldInputs& world) {
    const Transform& start = motion->stepped;
    MotionInputs& inputs = motion->inputs;
    inputs.before = start;
    inputs.after = end_pose;
    if (start.rotation != end_pose.rotation)
        inputs.before.rotation = nearest(start.rotation, end_pose.rotation);
    motion->distance = 0;
    if (span <= 0) {
        inputs.rate = motion->rate;
        inputs.rate.velocity = given_velocity_or(motion->rate.velocity);
        return;
    }
    const double lapse = effect->collides ? world.time_lapse : 1;
    if (start != end_pose)
        motion->distance = detail::distance(start.position, end_pose.position) / lapse;
    measure_rate(end_pose, (span - motion->unseen) * lapse, world);
}

void InstanceState::end_span_at_target() const {
    MotionInputs& inputs = motion->inputs;
    inputs.after = motion->target;
    inputs.before.rotation = nearest(inputs.before.rotation, inputs.after.rotation);
}

void InstanceState::measure_rate(const Transform& to, double length, const WorldInputs& world) {
    const Transform& from = motion->stepped;
    PoseRate& rate = motion->inputs.rate;
    rate = {};
    if (from != to && length > min_pace * step_tolerance) {
        const auto per_second = static_cast<float>(world.step_rate / length);
        rate.velocity = (to.position - from.position) * per_second;
        rate.scale_rate = (to.scale - from.scale) / to.scale * per_second;
        if (from.rotation != to.rotation)
            rate.angular_velocity = rotation_between(from.rotation, to.rotation) * per_second;
    }
    rate.velocity = given_velocity_or(rate.velocity);
}

// Like a measured one, it is in the instance's own time. A prewarm stands still.
Vec3 InstanceState::given_velocity_or(Vec3 measured) const {
    if (!motion->has_velocity || steps < 0) return measured;
    const double scale = time_scale >= min_pace ? 1 / time_scale : 1;
    return motion->velocity * static_cast<float>(scale);
}

void InstanceState::end_motion() {
    Motion& it = *motion;
    is_settled = it.stepped == it.inputs.after && it.stepped == it.shown && it.stepped == it.target;
    it.stepped = it.inputs.after;
    it.rate = it.inputs.rate;
    it.unseen = is_settled ? 0 : std::max(it.unseen - span, 0.0);
    if (is_settled) it.inputs.before = it.shown = it.stepped;
}

Counts counts_of(const InstanceState& instance) {
    Counts sum;
    for (const EmitterState& emitter : instance.emitters) accumulate(sum, emitter.counts);
    return sum;
}

} // namespace motes::detail
