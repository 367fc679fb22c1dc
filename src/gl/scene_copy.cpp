#include "gl/scene_copy.hpp"

#include "gl/saved_state.hpp"

#include <algorithm>
#include <array>

namespace motes::gl::detail {
namespace {

/// OpenGL ES copies floats only to floats.
GLenum format_like(GLuint framebuffer, GLenum attachment) {
    GLint type = 0;
    if (framebuffer != 0) {
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                              GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &type);
    }
    return type == GL_FLOAT ? GL_RGBA16F : GL_RGBA8;
}

} // namespace

GLuint SceneCopy::take() {
    const GLuint picture = get_name(GL_DRAW_FRAMEBUFFER_BINDING);
    const GLuint read_before = get_name(GL_READ_FRAMEBUFFER_BINDING);
    const GLenum buffer = get_name(GL_DRAW_BUFFER0);
    if (buffer == GL_NONE) return 0;
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    const auto [left, bottom, width, height] = viewport;
    const GLint right = std::max(left + width, 1);
    const GLint top = std::max(bottom + height, 1);
    make_room({right, top}, format_like(picture, buffer));

    const bool scissored = glIsEnabled(GL_SCISSOR_TEST) != GL_FALSE;
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    const GLenum read_buffer = get_name(GL_READ_BUFFER);
    glReadBuffer(buffer);
    // With several samples to a pixel, the two rectangles must be the same.
    glBlitFramebuffer(left, bottom, right, top, left, bottom, right, top, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glReadBuffer(read_buffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read_before);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture);
    if (scissored) glEnable(GL_SCISSOR_TEST);
    return texture_.name();
}

void SceneCopy::make_room(Viewport size, GLenum format) {
    if (format == format_ && size.width <= size_.width && size.height <= size_.height) return;
    size_ = {std::max(size.width, size_.width), std::max(size.height, size_.height)};
    format_ = format;
    if (texture_.name() == 0) {
        texture_ = TextureObject(generate(glGenTextures));
        framebuffer_ = FramebufferObject(generate(glGenFramebuffers));
    }
    const TransferScope scope(Transfer::upload);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size_.width, size_.height, 0,
                 GL_RGBA, format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_HALF_FLOAT, nullptr);
    const GLuint before = get_name(GL_DRAW_FRAMEBUFFER_BINDING);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           texture_.name(), 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, before);
}

} // namespace motes::gl::detail
