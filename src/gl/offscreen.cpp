#include "gl/egl_context.hpp"
#include "gl/object.hpp"
#include "gl/pixels.hpp"
#include "gl/saved_state.hpp"

#include <motes/gl_offscreen.hpp>
#include <motes/limits.hpp>

#include <algorithm>
#include <array>
#include <string>

namespace motes::gl {
namespace {

Error size_error(Viewport size, const std::string& cause) {
    return Error{"cannot make a picture of " + std::to_string(size.width) + "x" +
                 std::to_string(size.height) + " pixels: " + cause};
}

Status check_size(Viewport size) {
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    const int most = std::min({detail::get_integer(GL_MAX_RENDERBUFFER_SIZE), viewport[0],
                               viewport[1], static_cast<int>(limits::image_side)});
    if (std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= most) {
        return {};
    }
    return size_error(size, "each side must be from 1 to " + std::to_string(most));
}

void attach(GLenum attachment, GLenum format, Viewport size) {
    const GLuint buffer = detail::generate(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

} // namespace

// The framebuffer and its attachments end with the context.
struct Offscreen::State {
    detail::EglContext context;
    Viewport size;
    GLuint framebuffer = 0;

    Status bind() const {
        Status current = context.make_current();
        if (current) glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        return current;
    }
};

Result<Offscreen> Offscreen::create(const OffscreenOptions& options) {
    auto context = detail::EglContext::create(options.api);
    if (!context) return context.error();
    if (const Status size = check_size(options.size); !size) return size.error();

    const GLuint framebuffer = detail::generate(glGenFramebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, options.size);
    attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, options.size);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return size_error(options.size, "the driver has no memory for it");
    }
    Offscreen offscreen(
        std::make_unique<State>(State{std::move(*context), options.size, framebuffer}));
    if (const Status cleared = offscreen.clear({0, 0, 0, 0}); !cleared) return cleared.error();
    return offscreen;
}

Offscreen::Offscreen(std::unique_ptr<State> state) : state_(std::move(state)) {}
Offscreen::Offscreen(Offscreen&& other) noexcept = default;
Offscreen& Offscreen::operator=(Offscreen&& other) noexcept = default;
Offscreen::~Offscreen() = default;

Status Offscreen::clear(Color background) {
    if (Status bound = state_->bind(); !bound) return bound;
    glViewport(0, 0, state_->size.width, state_->size.height);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_RASTERIZER_DISCARD);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    const auto [red, green, blue, alpha] = background;
    const std::array color{red * alpha, green * alpha, blue * alpha, alpha};
    glClearBufferfv(GL_COLOR, 0, color.data());
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    return {};
}

Result<Image> Offscreen::read() {
    if (const Status bound = state_->bind(); !bound) return bound.error();
    const auto [width, height] = state_->size;
    Image image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    image.pixels.resize(std::size_t{4} * image.width * image.height);
    const detail::TransferScope scope(detail::Transfer::read);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    detail::flip_rows(image);
    detail::unpremultiply(image);
    return image;
}

} // namespace motes::gl
