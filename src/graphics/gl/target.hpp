#pragma once

#include "graphics/gl/object.hpp"
#include "graphics/gl/saved_state.hpp"

#include <motes/camera.hpp>
#include <motes/result.hpp>

#include <array>

namespace motes::gl::detail {

/// Fails unless the current context can draw into half floats.
Status check_half_floats();

/// Fails unless the current context can draw a picture of this size.
Status check_target_size(Viewport size);

[[nodiscard]] Error no_memory_for(Viewport size);

/// Where a context draws and reads.
struct Destination {
    GLuint draw_framebuffer = 0;
    GLuint read_framebuffer = 0;
    std::array<GLint, 4> viewport{};

    [[nodiscard]] static Destination current();
    void bind() const;
};

/// Lets the library draw into targets of its own. Its end restores the destination and the scissor
/// test.
class TargetScope {
public:
    TargetScope();
    TargetScope(const TargetScope&) = delete;
    TargetScope& operator=(const TargetScope&) = delete;
    ~TargetScope();

private:
    Destination destination_ = Destination::current();
    bool scissor_ = glIsEnabled(GL_SCISSOR_TEST) != GL_FALSE;
};

/// A framebuffer whose attachments are textures.
class Target {
public:
    enum class Planes : std::uint8_t { color, depth, both }; ///< Colour is half floats.

    /// Takes new storage, of undefined content, unless it has this size. Changes the bound
    /// framebuffer.
    Status resize(const Context& context, Viewport size, Planes planes = Planes::color);

    /// Binds it to draw and to read, with all of it as the viewport.
    void bind() const;

    [[nodiscard]] Viewport size() const { return size_; }
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }
    [[nodiscard]] GLuint color() const { return color_.name(); }
    [[nodiscard]] GLuint depth() const { return depth_.name(); }

private:
    FramebufferObject framebuffer_;
    TextureObject color_;
    TextureObject depth_;
    Viewport size_{0, 0};
};

} // namespace motes::gl::detail
