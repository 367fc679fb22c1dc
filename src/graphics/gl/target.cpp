#include "graphics/gl/target.hpp"

#include "core/render/pixels.hpp"

#include <algorithm>

namespace motes::gl::detail {
namespace {

struct Plane {
    GLenum attachment = 0;
    GLint storage = 0;
    GLenum format = 0;
    GLenum type = 0;
    GLint filter = 0;
};

constexpr Plane color_plane{GL_COLOR_ATTACHMENT0, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, GL_LINEAR};
constexpr Plane depth_plane{GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL,
                            GL_UNSIGNED_INT_24_8, GL_NEAREST};

TextureObject attach(const Context& context, const Plane& plane, Viewport size) {
    const TransferScope scope(Transfer::upload);
    TextureObject texture(context, generate(glGenTextures));
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, plane.storage, size.width, size.height, 0, plane.format,
                 plane.type, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, plane.filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, plane.filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, plane.attachment, GL_TEXTURE_2D, texture.name(), 0);
    return texture;
}

} // namespace

Status check_half_floats() {
    if (epoxy_is_desktop_gl() || epoxy_gl_version() >= 32 ||
        epoxy_has_gl_extension("GL_EXT_color_buffer_float") ||
        epoxy_has_gl_extension("GL_EXT_color_buffer_half_float")) {
        return {};
    }
    return Error{"this OpenGL ES context cannot draw into half floats; it needs version 3.2, "
                 "EXT_color_buffer_float or EXT_color_buffer_half_float"};
}

Status check_target_size(Viewport size) {
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    return motes::detail::check_picture_size(
        size, std::min({get_integer(GL_MAX_RENDERBUFFER_SIZE), get_integer(GL_MAX_TEXTURE_SIZE),
                        viewport[0], viewport[1]}));
}

Error no_memory_for(Viewport size) {
    return motes::detail::picture_error(size, "the driver has no memory for it");
}

Destination Destination::current() {
    Destination now{get_name(GL_DRAW_FRAMEBUFFER_BINDING), get_name(GL_READ_FRAMEBUFFER_BINDING)};
    glGetIntegerv(GL_VIEWPORT, now.viewport.data());
    return now;
}

void Destination::bind() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

TargetScope::TargetScope() {
    glDisable(GL_SCISSOR_TEST);
}

TargetScope::~TargetScope() {
    destination_.bind();
    if (scissor_) glEnable(GL_SCISSOR_TEST);
}

Status Target::resize(const Context& context, Viewport size, Planes planes) {
    if (size == size_ && framebuffer() != 0) return {};
    if (Status valid = check_target_size(size); !valid) return valid;
    *this = {};
    framebuffer_ = FramebufferObject(context, generate(glGenFramebuffers));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer());
    if (planes != Planes::color) depth_ = attach(context, depth_plane, size);
    if (planes != Planes::depth) {
        color_ = attach(context, color_plane, size);
    } else {
        // OpenGL 3.3 refuses a framebuffer that names a colour buffer which it lacks.
        const GLenum none = GL_NONE;
        glDrawBuffers(1, &none);
        glReadBuffer(none);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        *this = {};
        return no_memory_for(size);
    }
    size_ = size;
    return {};
}

void Target::bind() const {
    Destination{framebuffer(), framebuffer(), {0, 0, size_.width, size_.height}}.bind();
}

} // namespace motes::gl::detail
