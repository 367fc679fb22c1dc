#include "core/render/pixels.hpp"
#include "graphics/gl/clip_space.hpp"
#include "graphics/gl/object.hpp"
#include "graphics/gl/offscreen_context.hpp"
#include "graphics/gl/saved_state.hpp"
#include "graphics/gl/target.hpp"

#include <motes/gl_offscreen.hpp>

#include <algorithm>
#include <array>

namespace motes::gl {
namespace {

void attach(GLenum attachment, GLenum format, Viewport size) {
    const GLuint buffer = detail::generate(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

} // namespace

// The framebuffer and its attachments end with the context.
struct Offscreen::State {
    std::unique_ptr<detail::OffscreenContext> context;
    Viewport size;
    bool half_float = false;
    GLuint framebuffer = 0;

    Status bind() const {
        Status current = context->make_current();
        if (current) glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        return current;
    }

    /// Of the bound picture, with the top row first. OpenGL ES reads only the picture's own `type`.
    template <class Part>
    [[nodiscard]] std::vector<Part> read(GLenum type) const {
        const std::size_t row_parts = std::size_t{4} * size.width;
        std::vector<Part> parts(row_parts * size.height);
        const detail::TransferScope scope(detail::Transfer::read);
        glReadPixels(0, 0, size.width, size.height, GL_RGBA, type, parts.data());
        Part* lower = parts.data() + parts.size() - row_parts;
        for (Part* upper = parts.data(); upper < lower; upper += row_parts, lower -= row_parts) {
            std::swap_ranges(upper, upper + row_parts, lower);
        }
        return parts;
    }
};

Result<Offscreen> Offscreen::create(const OffscreenOptions& options) {
    auto context = detail::OffscreenContext::create(options.api);
    if (!context) return context.error();
    if (const Status size = detail::check_target_size(options.size); !size) return size.error();
    if (const Status floats = detail::check_half_floats(); options.half_float && !floats) {
        return floats.error();
    }

    const GLuint framebuffer = detail::generate(glGenFramebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, options.half_float ? GL_RGBA16F : GL_RGBA8, options.size);
    attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, options.size);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return detail::no_memory_for(options.size);
    }
    Offscreen offscreen(std::make_unique<State>(
        State{std::move(*context), options.size, options.half_float, framebuffer}));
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
    glClearBufferfi(GL_DEPTH_STENCIL, 0, detail::farthest_depth(), 0);
    return {};
}

Result<Image> Offscreen::read() {
    if (const Status bound = state_->bind(); !bound) return bound.error();
    if (state_->half_float)
        return motes::detail::straight_image(state_->read<float>(GL_FLOAT), state_->size);
    return motes::detail::straight_image(state_->read<std::uint8_t>(GL_UNSIGNED_BYTE),
                                         state_->size);
}

Result<std::vector<float>> Offscreen::read_premultiplied() {
    if (const Status bound = state_->bind(); !bound) return bound.error();
    if (state_->half_float) return state_->read<float>(GL_FLOAT);
    return motes::detail::to_floats(state_->read<std::uint8_t>(GL_UNSIGNED_BYTE));
}

} // namespace motes::gl
