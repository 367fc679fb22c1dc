#pragma once

#include <motes/gl.hpp>
#include <motes/gl_post.hpp>
#include <motes/scene/stage.hpp>

namespace motes::scene::detail {

/// Draws a stage's frames into the context that was current when it was made.
class Presenter {
public:
    static Result<Presenter> create(Stage& stage);

    /// Fills the bound framebuffer, with black round the screen.
    Status draw(Viewport window);

private:
    Presenter(Stage& stage, gl::Renderer renderer, gl::Post post)
        : stage_(&stage), renderer_(std::move(renderer)), post_(std::move(post)) {}

    Status draw_with_passes(const Frame& frame);
    Status draw_world(const Frame& frame, bool with_depth);

    Stage* stage_;
    gl::Renderer renderer_;
    gl::Post post_;
    std::uint64_t drawn_step_ = 0;  ///< The stage's count, at the last frame.
    std::uint64_t scene_began_ = 0; ///< Likewise, when that frame's scene began.
};

} // namespace motes::scene::detail
