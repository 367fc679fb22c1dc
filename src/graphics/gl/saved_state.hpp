#pragma once

#include "graphics/gl/context.hpp"

#include <epoxy/gl.h>

#include <array>
#include <cstddef>

namespace motes::gl::detail {

[[nodiscard]] GLint get_integer(GLenum name);

/// The value of a state that is an enumerant or the name of an object.
[[nodiscard]] GLuint get_name(GLenum name);

struct BlendState {
    GLenum color_source = GL_ONE;
    GLenum color_destination = GL_ZERO;
    GLenum alpha_source = GL_ONE;
    GLenum alpha_destination = GL_ZERO;
    GLenum color_equation = GL_FUNC_ADD;
    GLenum alpha_equation = GL_FUNC_ADD;
};

/// Sets it for the first draw buffer alone, where the context can.
void set_blend(const BlendState& blend, const Context& context);

/// Puts the context in a known state for drawing: blending on, depth writes off, texture unit 0
/// active with no sampler, and all else off that would change a fragment. The framebuffer,
/// viewport, scissor and stencil stay the host's.
///
/// Its end restores all that, and what a draw sets itself: the program, vertex array, array buffer,
/// 2D texture, blend, depth test and depth function.
class DrawScope {
public:
    explicit DrawScope(const Context& context);
    DrawScope(const DrawScope&) = delete;
    DrawScope& operator=(const DrawScope&) = delete;
    ~DrawScope();

private:
    struct Switch {
        GLenum name = 0;
        bool on = false;
    };
    using ColorMask = std::array<GLboolean, 4>;

    void turn_off(GLenum name);
    void save_switches();
    void save_draw_buffers();
    void restore_draw_buffers() const;

    const Context& context_;
    std::array<Switch, 32> switches_{};
    std::size_t switch_count_ = 0;
    std::array<ColorMask, 16> color_masks_{};
    GLuint mask_count_ = 0;
    std::array<GLint, 2> polygon_mode_{GL_FILL, GL_FILL};
    BlendState blend_;
    bool blending_ = glIsEnabled(GL_BLEND) != GL_FALSE;
    GLboolean depth_mask_ = GL_TRUE;
    GLenum depth_function_ = get_name(GL_DEPTH_FUNC);
    GLuint program_ = get_name(GL_CURRENT_PROGRAM);
    GLuint vertex_array_ = get_name(GL_VERTEX_ARRAY_BINDING);
    GLuint array_buffer_ = get_name(GL_ARRAY_BUFFER_BINDING);
    GLenum active_texture_ = get_name(GL_ACTIVE_TEXTURE);
    GLuint texture_ = 0;
    GLuint sampler_ = 0;
};

enum class Transfer : bool { upload, read };

/// Makes pixel transfers use the program's memory, tightly packed. Its end restores that state, and
/// the active unit's 2D texture.
class TransferScope {
public:
    explicit TransferScope(Transfer transfer);
    TransferScope(const TransferScope&) = delete;
    TransferScope& operator=(const TransferScope&) = delete;
    ~TransferScope();

private:
    struct Setting {
        GLenum name = 0;
        GLint value = 0;
    };

    GLenum target_;
    GLuint buffer_;
    GLuint texture_ = get_name(GL_TEXTURE_BINDING_2D);
    std::array<Setting, 4> settings_{};
};

} // namespace motes::gl::detail
