#include "graphics/gl/shader_program.hpp"

#include "graphics/gl/saved_state.hpp"
#include "graphics/gl/shader.hpp"

namespace motes::gl::detail {
namespace {

GLenum gl_factor(BlendFactor factor) {
    switch (factor) {
    case BlendFactor::zero: return GL_ZERO;
    case BlendFactor::one: return GL_ONE;
    case BlendFactor::source_color: return GL_SRC_COLOR;
    case BlendFactor::one_minus_source_color: return GL_ONE_MINUS_SRC_COLOR;
    case BlendFactor::source_alpha: return GL_SRC_ALPHA;
    case BlendFactor::one_minus_source_alpha: return GL_ONE_MINUS_SRC_ALPHA;
    case BlendFactor::destination_alpha: return GL_DST_ALPHA;
    case BlendFactor::one_minus_destination_alpha: return GL_ONE_MINUS_DST_ALPHA;
    case BlendFactor::destination_color: return GL_DST_COLOR;
    case BlendFactor::one_minus_destination_color: return GL_ONE_MINUS_DST_COLOR;
    case BlendFactor::source_alpha_saturate: return GL_SRC_ALPHA_SATURATE;
    }
    return GL_ONE;
}

} // namespace

Result<ShaderProgram> ShaderProgram::link(const Shader& shader, const Context& context) {
    Result<ProgramObject> program = link_program(shader, context);
    if (!program) return program.error();
    return ShaderProgram(*std::move(program), shader);
}

ShaderProgram::ShaderProgram(ProgramObject program, const Shader& shader)
    : program_(std::move(program)), inputs_(shader.inputs) {
    for (const ShaderSampler& sampler : shader.samplers)
        sampler_locations_.push_back(glGetUniformLocation(program_.name(), sampler.name.c_str()));
}

void ShaderProgram::use() const {
    glUseProgram(program_.name());
    for (GLint unit = 0; unit < std::ssize(sampler_locations_); ++unit)
        glUniform1i(sampler_locations_[unit], unit);
}

void ShaderProgram::set_frame(const FrameUniforms& frame) const {
    glUniform4fv(frame_, static_cast<GLsizei>(frame.size()), frame[0].data());
}

void ShaderProgram::set_batch(const BatchUniforms& batch, const RenderState& state,
                              const Context& context) const {
    glUniform4fv(batch_, static_cast<GLsizei>(batch.size()), batch[0].data());
    glDepthMask(state.writes_depth ? GL_TRUE : GL_FALSE);
    set_blend({gl_factor(state.color_source), gl_factor(state.color_destination),
               gl_factor(state.alpha_source), gl_factor(state.alpha_destination)},
              context);
}

} // namespace motes::gl::detail
