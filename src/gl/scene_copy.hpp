#pragma once

#include "gl/object.hpp"

#include <motes/camera.hpp>

namespace motes::gl::detail {

/// A copy of the picture so far, for particles that distort it.
class SceneCopy {
public:
    /// Copies the viewport of the first draw buffer to the same pixels of a texture, and returns
    /// that. Changes no state of the context.
    GLuint take();

private:
    void make_room(Viewport size, GLenum format);

    TextureObject texture_;
    FramebufferObject framebuffer_;
    Viewport size_{0, 0};
    GLenum format_ = 0;
};

} // namespace motes::gl::detail
