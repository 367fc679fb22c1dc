#pragma once

#include <motes/result.hpp>

namespace motes::gl::detail {

/// What the current context has beyond the part that OpenGL 3.3 and OpenGL ES 3.0 share.
struct Features {
    bool desktop = false;
    bool indexed_masks = false; ///< Each draw buffer has its own colour mask and blend switch.
    bool indexed_blend = false; ///< Each has its own blend factors and equation too.
    bool compute = false;       ///< Compute shaders, and so indirect draws.
    int draw_buffers = 1;       ///< Those with a mask of their own.
    int clip_distances = 0;
    int max_texture_side = 0;
};

/// Fails unless a context is current and its library loads. Epoxy aborts on a call without them.
Status check_context();

/// A quicker `check_context`, for use once that one has succeeded.
[[nodiscard]] bool context_is_current();

/// Fails if `check_context` does, or if the context is too old.
Result<Features> query_features();

} // namespace motes::gl::detail
