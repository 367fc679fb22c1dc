#pragma once

#include "graphics/gl/context_mark.hpp"

#include <motes/result.hpp>

#include <memory>

namespace motes::gl::detail {

/// A context, and what it has beyond the part that OpenGL 3.3 and OpenGL ES 3.0 share.
struct Context {
    std::shared_ptr<const ContextMark> mark;
    bool desktop = false;
    bool compatibility = false; ///< The profile that has the fixed pipeline's switches.
    bool indexed_masks = false; ///< Each draw buffer has its own colour mask and blend switch.
    bool indexed_blend = false; ///< Each has its own blend factors and equation too.
    bool compute = false;       ///< Compute shaders, and so indirect draws.
    bool clip_control = false;
    int draw_buffers = 1; ///< Those with a mask of their own.
    int clip_distances = 0;
    int max_texture_side = 0;

    /// Fails unless it is the current one.
    Status check_current() const;
};

/// Fails unless a context is current and its library loads. Epoxy aborts on a call without them.
Status check_context();

/// Fails if `check_context` does, or if the context is too old.
Result<Context> current_context();

} // namespace motes::gl::detail
