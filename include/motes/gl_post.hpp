#pragma once

#include <motes/math.hpp>
#include <motes/result.hpp>

#include <cstdint>
#include <memory>

// Part of the library motes::gl: a half-float target, and the passes that work on it.
namespace motes::gl {

/// Each pass is off by default. A number that is negative or not finite counts as 0.
struct PostOptions {
    /// The strength of the halo round bright light. 1 suits most effects.
    float bloom = 0;
    /// A colour whose channels are all below this has no halo. Above it the halo grows smoothly.
    /// It is raised to the background's brightest channel, so that a light one does not glow.
    float bloom_threshold = 0.5F;
    /// Of the widest blur, as a share of the picture's height, up to 1.
    float bloom_radius = 0.14F;
    /// Rolls colours that exceed 1 toward white, in place of clipping them. No other one changes.
    bool tone_map = false;
    /// Light lingers where it was, and falls to a tenth in this time.
    float afterimage_seconds = 0;
    /// Blurs along sharp edges, such as those of meshes, so that they show no steps.
    bool smooth_edges = false;
    /// The picture hides the afterimages as far as its alpha covers them, as if it were painted
    /// over its past. So it needs a clear background.
    bool cover_afterimages = false;

    /// True if a pass is on.
    [[nodiscard]] bool any() const {
        return bloom > 0 || tone_map || afterimage_seconds > 0 || smooth_edges;
    }
};

/// A half-float picture with a depth and a stencil buffer. The host draws its scene and its
/// particles between `begin` and `end`. It belongs to the context that was current when it was
/// made: in any other its calls fail, and its end deletes nothing. Its calls change no state of the
/// context but what they say.
class Post {
public:
    /// Fails as `Renderer::create` does, or if the context cannot draw into half floats: OpenGL ES
    /// before 3.2 needs EXT_color_buffer_float or EXT_color_buffer_half_float.
    static Result<Post> create();

    /// One that was moved from may only be assigned to or destroyed.
    Post(Post&& other) noexcept;
    Post& operator=(Post&& other) noexcept;
    Post(const Post&) = delete;
    Post& operator=(const Post&) = delete;
    ~Post();

    /// Makes the picture as large as the viewport, binds it and sets the viewport to all of it.
    /// Fills it with the background, its stencil with 0, and its depth with 1, or with 0 if the
    /// context is set up for reversed depth: it clears to 0 and tests for greater. Fails if it has
    /// begun already, or if the driver cannot make a picture of that size.
    Status begin(Color background);

    /// Copies the picture's depth as it is now, and gives the name of the 2D texture that holds the
    /// copy until the next `begin`. A draw may read it while it tests against the depth buffer.
    Result<std::uint32_t> copy_depth();

    /// Puts back the framebuffers and the viewport that `begin` found. Runs the passes, and lays
    /// the result over what is there as a premultiplied picture, within the scissor and stencil
    /// tests. Halos and afterimages are added light, so they leave alpha alone. `dt` is the seconds
    /// since the last frame.
    Status end(const PostOptions& options, double dt = 0);

    /// For a cut, or a jump of the camera. A change of size does it too.
    void forget_afterimages();

private:
    struct State;
    explicit Post(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace motes::gl
