#pragma once

#include "core/collide/body_set.hpp"
#include "core/geometry/pose.hpp"
#include "core/world/instance.hpp"

#include <algorithm>
#include <cstddef>

namespace motes::detail {

/// One of the world's steps in a frame, or with `last` the part of the frame after those. Times are
/// in the world's steps.
struct FrameSlice {
    bool first;
    bool last;
    double rest_of_frame; ///< After the world's step.
    double length;        ///< Of the frame.
    double skipped;       ///< The share of the host's frame that is left out.

    /// From the world's last step before the frame to the frame's start. For the first slice.
    [[nodiscard]] double before_frame() const { return rest_of_frame + (last ? 0 : 1) - length; }

    /// How much of the slice lies in the frame.
    [[nodiscard]] double in_frame() const {
        return std::max((last ? rest_of_frame : 1) - (first ? before_frame() : 0), 0.0);
    }

    /// The steps that are left out for each that is simulated.
    [[nodiscard]] double lost_per_step() const {
        return skipped < 1 ? std::min(skipped / (1 - skipped), max_time_lapse) : 0;
    }
};

/// An instance that is not on the world's steps, on its way through one in which bodies move.
struct PartialStep {
    InstanceState* instance;
    std::size_t order;   ///< Among the instances.
    double length;       ///< Of the world's step, in the instance's.
    StepWindow window{}; ///< Of the bodies' motion, that its span sees.
};

/// How much of a frame that has `length` steps is over, `left` of them before its end.
inline double share_before_end(double left, double length) {
    return left <= step_tolerance ? 1 : 1 - left / length;
}

/// At the end of a span of so many steps, which its `lag` is already past.
inline Transform pose_after(const InstanceState& instance, double length, const FrameSlice& slice) {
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

/// As `begin_step`, for an instance that may be moving.
inline void begin_moving_step(InstanceState& instance, double length, const FrameSlice& slice,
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

/// Starts a step, or a part of one, at whose end the instance is `lag` behind.
inline void begin_step(InstanceState& instance, double length, const FrameSlice& slice,
                       const WorldInputs& world) {
    if (!instance.is_settled) return begin_moving_step(instance, length, slice, world);
    instance.begin_step(length, instance.motion->target, world);
}

/// Starts one that takes so much of its lag.
inline void catch_up(InstanceState& instance, double length, const FrameSlice& slice,
                     const WorldInputs& world) {
    instance.lag -= length;
    begin_step(instance, length, slice, world);
}

} // namespace motes::detail
