#include "graphics/gl/saved_state.hpp"

#include <algorithm>
#include <span>

namespace motes::gl::detail {
namespace {

constexpr std::array<GLenum, 6> common_switches{
    GL_CULL_FACE,          GL_DEPTH_TEST,      GL_POLYGON_OFFSET_FILL,
    GL_RASTERIZER_DISCARD, GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE};

// Colours blend as they are stored, so an sRGB framebuffer does not convert them.
constexpr std::array<GLenum, 5> desktop_switches{GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB,
                                                 GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART,
                                                 GL_SAMPLE_ALPHA_TO_ONE};

// An alpha test would discard added light, which has an alpha of 0.
constexpr std::array<GLenum, 2> compatibility_switches{GL_ALPHA_TEST, GL_POLYGON_STIPPLE};

constexpr std::array<GLenum, 4> upload_settings{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                                GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
constexpr std::array<GLenum, 4> read_settings{GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH,
                                              GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS};

BlendState current_blend() {
    return {get_name(GL_BLEND_SRC_RGB),      get_name(GL_BLEND_DST_RGB),
            get_name(GL_BLEND_SRC_ALPHA),    get_name(GL_BLEND_DST_ALPHA),
            get_name(GL_BLEND_EQUATION_RGB), get_name(GL_BLEND_EQUATION_ALPHA)};
}

void set_blending(bool on, const Context& context) {
    if (context.indexed_masks) {
        (on ? glEnablei : glDisablei)(GL_BLEND, 0);
    } else {
        (on ? glEnable : glDisable)(GL_BLEND);
    }
}

} // namespace

GLint get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

GLuint get_name(GLenum name) {
    return static_cast<GLuint>(get_integer(name));
}

void set_blend(const BlendState& blend, const Context& context) {
    if (context.indexed_blend) {
        glBlendFuncSeparatei(0, blend.color_source, blend.color_destination, blend.alpha_source,
                             blend.alpha_destination);
        glBlendEquationSeparatei(0, blend.color_equation, blend.alpha_equation);
    } else {
        glBlendFuncSeparate(blend.color_source, blend.color_destination, blend.alpha_source,
                            blend.alpha_destination);
        glBlendEquationSeparate(blend.color_equation, blend.alpha_equation);
    }
}

DrawScope::DrawScope(const Context& context) : context_(context), blend_(current_blend()) {
    save_switches();
    save_draw_buffers();
    glGetBooleanv(GL_DEPTH_WRITEMASK, &depth_mask_);
    glDepthMask(GL_FALSE);
    if (context_.desktop) {
        // Some core contexts report one mode, and others a mode for each face.
        polygon_mode_[1] = 0;
        glGetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    glActiveTexture(GL_TEXTURE0);
    texture_ = get_name(GL_TEXTURE_BINDING_2D);
    sampler_ = get_name(GL_SAMPLER_BINDING);
    glBindSampler(0, 0);
}

DrawScope::~DrawScope() {
    glBindSampler(0, sampler_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glActiveTexture(active_texture_);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, array_buffer_);
    // A program that the host deleted while it was in use is gone once another has been used.
    glUseProgram(glIsProgram(program_) != GL_FALSE ? program_ : 0);
    if (context_.desktop) {
        const auto [front, back] = polygon_mode_;
        glPolygonMode(GL_FRONT_AND_BACK, front);
        if (back != 0 && back != front) glPolygonMode(GL_BACK, back);
    }
    glDepthMask(depth_mask_);
    glDepthFunc(depth_function_);
    restore_draw_buffers();
    for (const auto [name, on] : std::span(switches_).first(switch_count_)) {
        (on ? glEnable : glDisable)(name);
    }
}

void DrawScope::turn_off(GLenum name) {
    if (switch_count_ == switches_.size()) return;
    switches_[switch_count_++] = {name, glIsEnabled(name) != GL_FALSE};
    glDisable(name);
}

void DrawScope::save_switches() {
    for (const GLenum name : common_switches) turn_off(name);
    if (!context_.desktop) return;
    for (const GLenum name : desktop_switches) turn_off(name);
    for (int i = 0; i < context_.clip_distances; ++i) turn_off(GL_CLIP_DISTANCE0 + i);
    if (!context_.compatibility) return;
    for (const GLenum name : compatibility_switches) turn_off(name);
}

// The shader writes one colour. Any other draw buffer would get undefined values, so it is masked.
void DrawScope::save_draw_buffers() {
    set_blending(true, context_);
    if (!context_.indexed_masks) {
        glGetBooleanv(GL_COLOR_WRITEMASK, color_masks_[0].data());
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        return;
    }
    mask_count_ = std::min(context_.draw_buffers, static_cast<int>(color_masks_.size()));
    for (GLuint i = 0; i < mask_count_; ++i) {
        glGetBooleani_v(GL_COLOR_WRITEMASK, i, color_masks_[i].data());
        const GLboolean write = i == 0 ? GL_TRUE : GL_FALSE;
        glColorMaski(i, write, write, write, write);
    }
}

void DrawScope::restore_draw_buffers() const {
    set_blend(blend_, context_);
    set_blending(blending_, context_);
    if (!context_.indexed_masks) {
        const auto [red, green, blue, alpha] = color_masks_[0];
        glColorMask(red, green, blue, alpha);
    }
    for (GLuint i = 0; i < mask_count_; ++i) {
        const auto [red, green, blue, alpha] = color_masks_[i];
        glColorMaski(i, red, green, blue, alpha);
    }
}

TransferScope::TransferScope(Transfer transfer)
    : target_(transfer == Transfer::upload ? GL_PIXEL_UNPACK_BUFFER : GL_PIXEL_PACK_BUFFER),
      buffer_(get_name(transfer == Transfer::upload ? GL_PIXEL_UNPACK_BUFFER_BINDING
                                                    : GL_PIXEL_PACK_BUFFER_BINDING)) {
    glBindBuffer(target_, 0);
    const auto& names = transfer == Transfer::upload ? upload_settings : read_settings;
    for (std::size_t i = 0; i < names.size(); ++i) {
        settings_[i] = {names[i], get_integer(names[i])};
        const bool is_alignment = i == 0;
        glPixelStorei(names[i], is_alignment ? 1 : 0);
    }
}

TransferScope::~TransferScope() {
    for (const auto [name, value] : settings_) glPixelStorei(name, value);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glBindBuffer(target_, buffer_);
}

} // namespace motes::gl::detail
