#pragma once

#include "graphics/gl/context.hpp"

// The conventions by which the host turns clip space into pixels and depths.
namespace motes::gl::detail {

/// What `glClipControl` has set.
struct ClipSpace {
    float y_sign = 1;       ///< -1 if the origin is at the upper left.
    float least_depth = -1; ///< The z that becomes the start of the depth range: -1 or 0.
};

[[nodiscard]] ClipSpace current_clip_space(const Context& context);

/// Whether the context's depth function is GL_GREATER or GL_GEQUAL.
[[nodiscard]] bool tests_for_greater_depth();

/// What a depth buffer is cleared to: 0 if the context clears to that and tests for greater depths,
/// and otherwise 1.
[[nodiscard]] float farthest_depth();

} // namespace motes::gl::detail
