#pragma once

#include <motes/math.hpp>
#include <motes/post_options.hpp>
#include <motes/result.hpp>

#include <cstdint>
#include <memory>

// Part of the library motes::gl: a half-float target, and the passes that work on it.
namespace motes::gl {

using motes::PostOptions;

/// Post-processing: a half-float picture with a depth and a stencil buffer, and the passes that
/// work on it. The host draws its scene and its particles between `begin` and `end`. It belongs to
/// the context that was current when it was made: in any other its calls fail, and the destructor
/// deletes nothing. Its calls change no state of the context but what they say.
class Post {
public:
    /// Fails if no context is current on this thread, or if the context is too old or cannot draw
    /// into half floats: OpenGL ES before 3.2 needs EXT_color_buffer_float or
    /// EXT_color_buffer_half_float.
    static Result<Post> create();

    /// A `Post` that was moved from may only be assigned to or destroyed.
    Post(Post&& other) noexcept;
    Post& operator=(Post&& other) noexcept;
    Post(const Post&) = delete;
    Post& operator=(const Post&) = delete;
    ~Post();

    /// Makes the picture as large as the viewport, binds it and sets the viewport to all of it.
    /// Fills it with the background, its stencil with 0, and its depth with 1, or with 0 if the
    /// context is set up for reversed depth: it clears to 0 and tests for greater. Fails if a frame
    /// has begun already, or if the driver cannot make a picture of that size.
    Status begin(Color background);

    /// Copies the picture's depth as it is now, and gives the name of the 2D texture that holds the
    /// copy until the next `begin`. A draw may read it while it tests against the depth buffer.
    Result<std::uint32_t> copy_depth();

    /// Puts back the framebuffers and the viewport that `begin` found. Runs the passes, and lays
    /// the result over what is there as a premultiplied picture, within the scissor and stencil
    /// tests. Halos and afterimages are added light, so they leave alpha alone. `dt` is the seconds
    /// since the last frame.
    Status end(const PostOptions& options, double dt = 0);

    /// Clears the afterimages, as for a cut or a jump of the camera. A change of size clears them
    /// too.
    void forget_afterimages();

private:
    struct State;
    explicit Post(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace motes::gl
