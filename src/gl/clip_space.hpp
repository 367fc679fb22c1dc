#pragma once

#include "gl/context.hpp"

#include <motes/camera.hpp>

// The conventions by which the host turns clip space into pixels and depths.
namespace motes::gl::detail {

/// What `glClipControl` has set.
struct ClipSpace {
    float y_sign = 1;       ///< -1 if the origin is at the upper left.
    float least_depth = -1; ///< The z that becomes the start of the depth range: -1 or 0.
};

[[nodiscard]] ClipSpace current_clip_space(const Context& context);

/// Whether the context tests for greater depths, and the camera gives those to nearer points.
[[nodiscard]] bool depth_is_reversed(const Camera& camera);

/// What a depth buffer is cleared to: 0 if the context clears to that and tests for greater depths,
/// and otherwise 1.
[[nodiscard]] float farthest_depth();

} // namespace motes::gl::detail
