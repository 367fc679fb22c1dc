#include "api/frame_slice.hpp"

namespace motes::detail {
namespace {

/// At the end of a span of so many steps, which its `lag` is already past.
Transform pose_after(const InstanceState& instance, double length, const FrameSlice& slice) {
    const Motion& motion = *instance.motion;
    const double pace = instance.pace();
    const double left = instance.behind(slice.rest_of_frame);
    const double frame = slice.length * pace;
    // A span that waited for the world's step may end before the frame began.
    if (left > frame)
        return between(motion.stepped, motion.shown, length / (length + left - frame));
    const bool is_slow = pace > 0 && pace < 1;
    return between(motion.shown, motion.target,
                   is_slow ? share_before_end(left / pace, slice.length)
                           : share_before_end(left, frame));
}

} // namespace

void begin_moving_step(InstanceState& instance, double length, const FrameSlice& slice,
                       const WorldInputs& world) {
    instance.begin_step(length, pose_after(instance, length, slice), world);
    const Motion& motion = *instance.motion;
    if (motion.unseen == 0) return;
    // What was seen of the span may be very short, so the rate is measured to the frame's end.
    const double seen = length + instance.behind(slice.rest_of_frame) - motion.unseen;
    const double lost =
        instance.effect->collides ? slice.length * instance.pace() * slice.lost_per_step() : 0;
    instance.measure_rate(motion.target, seen + lost, world);
}

} // namespace motes::detail
