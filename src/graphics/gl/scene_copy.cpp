#include "graphics/gl/scene_copy.hpp"

#include "graphics/gl/saved_state.hpp"

#include <algorithm>
#include <array>

namespace motes::gl::detail {
namespace {

/// What a framebuffer tells of a colour buffer.
struct Storage {
    std::array<GLint, 4> bits{};
    GLint type = GL_UNSIGNED_NORMALIZED;
    GLint encoding = GL_LINEAR;

    bool operator==(const Storage&) const = default;
};

struct KnownStorage {
    Storage storage;
    SceneCopy::Format format;
    bool on_es = true;
};

constexpr SceneCopy::Format bytes_format{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
constexpr SceneCopy::Format halves_format{GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};

/// Those that a texture can hold and filter.
constexpr auto known_storages = std::to_array<KnownStorage>({
    {{{8, 8, 8, 8}}, bytes_format},
    {{{8, 8, 8, 0}}, {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE}},
    {{{8, 8, 0, 0}}, {GL_RG8, GL_RG, GL_UNSIGNED_BYTE}},
    {{{8, 0, 0, 0}}, {GL_R8, GL_RED, GL_UNSIGNED_BYTE}},
    {{{8, 8, 8, 8}, GL_UNSIGNED_NORMALIZED, GL_SRGB}, {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE}},
    {{{10, 10, 10, 2}}, {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV}},
    {{{5, 6, 5, 0}}, {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5}},
    {{{5, 5, 5, 1}}, {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1}},
    {{{4, 4, 4, 4}}, {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4}},
    {{{16, 16, 16, 16}}, {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT}, false},
    {{{11, 11, 10, 0}, GL_FLOAT}, {GL_R11F_G11F_B10F, GL_RGB, GL_HALF_FLOAT}},
    {{{16, 16, 16, 16}, GL_FLOAT}, halves_format},
    {{{16, 16, 16, 0}, GL_FLOAT}, {GL_RGB16F, GL_RGB, GL_HALF_FLOAT}},
    {{{32, 32, 32, 32}, GL_FLOAT}, {GL_RGBA32F, GL_RGBA, GL_FLOAT}, false},
});

Storage storage_of(GLenum buffer, const Context& context) {
    // OpenGL draws to a window's GL_BACK, and describes only its left and its right.
    if (context.desktop && buffer == GL_BACK) buffer = GL_BACK_LEFT;
    if (context.desktop && (buffer == GL_FRONT || buffer == GL_LEFT || buffer == GL_FRONT_AND_BACK))
        buffer = GL_FRONT_LEFT;
    const auto ask = [buffer](GLenum name) {
        GLint value = 0;
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, buffer, name, &value);
        return value;
    };
    if (ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) return {};
    // OpenGL is set to leave sRGB as it is stored.
    return {{ask(GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE), ask(GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE),
             ask(GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE), ask(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE)},
            ask(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE),
            context.desktop ? GL_LINEAR : ask(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING)};
}

Error cannot_copy() {
    return {"distortion is skipped, since the driver cannot copy a picture of this format; draw "
            "into GL_RGBA8 or GL_RGBA16F"};
}

/// OpenGL ES resolves samples only into the same format, and copies floats only to floats.
Result<SceneCopy::Format> format_to_copy(GLenum buffer, const Context& context) {
    const Storage storage = storage_of(buffer, context);
    const auto known = std::ranges::find(known_storages, storage, &KnownStorage::storage);
    if (known != known_storages.end() && (known->on_es || context.desktop)) return known->format;
    const bool integers = storage.type == GL_INT || storage.type == GL_UNSIGNED_INT;
    if (integers || (!context.desktop && get_integer(GL_SAMPLE_BUFFERS) != 0)) return cannot_copy();
    return storage.type == GL_FLOAT ? halves_format : bytes_format;
}

} // namespace

Result<GLuint> SceneCopy::take() {
    const GLuint picture = get_name(GL_DRAW_FRAMEBUFFER_BINDING);
    const GLuint read_before = get_name(GL_READ_FRAMEBUFFER_BINDING);
    const GLenum buffer = get_name(GL_DRAW_BUFFER0);
    if (buffer == GL_NONE) return 0U;
    const Result<Format> format = format_to_copy(buffer, context_);
    if (!format) return format.error();
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    const auto [left, bottom, width, height] = viewport;
    const GLint right = std::max(left + width, 1);
    const GLint top = std::max(bottom + height, 1);
    if (const Status room = make_room({right, top}, *format); !room) return room.error();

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

Status SceneCopy::make_room(Viewport size, const Format& format) {
    if (format.storage == storage_ && size.width <= size_.width && size.height <= size_.height)
        return {};
    size_ = {std::max(size.width, size_.width), std::max(size.height, size_.height)};
    if (texture_.name() == 0) {
        texture_ = TextureObject(context_, generate(glGenTextures));
        framebuffer_ = FramebufferObject(context_, generate(glGenFramebuffers));
    }
    const TransferScope scope(Transfer::upload);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.storage), size_.width, size_.height, 0,
                 format.channels, format.type, nullptr);
    const GLuint before = get_name(GL_DRAW_FRAMEBUFFER_BINDING);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           texture_.name(), 0);
    const bool complete = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, before);
    storage_ = complete ? format.storage : 0;
    return complete ? Status() : cannot_copy();
}

} // namespace motes::gl::detail
