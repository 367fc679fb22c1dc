#pragma once

#include "graphics/gl/object.hpp"

#include <motes/camera.hpp>

namespace motes::gl::detail {

/// A copy of the picture so far, for particles that distort it.
class SceneCopy {
public:
    explicit SceneCopy(Context context) : context_(std::move(context)) {}

    /// Copies the viewport of the first draw buffer to the same pixels of a texture, and returns
    /// that. Changes no state of the context.
    Result<GLuint> take();

    /// The arguments of `glTexImage2D`.
    struct Format {
        GLenum storage = 0;
        GLenum channels = 0;
        GLenum type = 0;
    };

private:
    Status make_room(Viewport size, const Format& format);

    Context context_;
    TextureObject texture_;
    FramebufferObject framebuffer_;
    Viewport size_{0, 0};
    GLenum storage_ = 0;
};

} // namespace motes::gl::detail
