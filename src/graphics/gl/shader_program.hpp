#pragma once

#include "graphics/gl/context.hpp"
#include "graphics/gl/object.hpp"

#include <motes/material.hpp>
#include <motes/result.hpp>

namespace motes::gl::detail {

[[nodiscard]] inline ShaderLanguage language_of(const Context& context) {
    return context.desktop ? ShaderLanguage::glsl : ShaderLanguage::glsl_es;
}

/// A `Shader`, linked. Each sampler reads the texture unit of its index.
class ShaderProgram {
public:
    /// Changes no state of the context. An error holds the driver's log.
    static Result<ShaderProgram> link(const Shader& shader, const Context& context);

    [[nodiscard]] std::span<const ShaderInput> inputs() const { return inputs_; }

    /// Makes it the program in use. The calls below need that.
    void use() const;
    void set_frame(const FrameUniforms& frame) const;
    void set_batch(const BatchUniforms& batch, const RenderState& state,
                   const Context& context) const;

private:
    ShaderProgram(ProgramObject program, const Shader& shader);

    ProgramObject program_;
    std::vector<ShaderInput> inputs_;
    std::vector<GLint> sampler_locations_;
    GLint frame_ = glGetUniformLocation(program_.name(), "frame_uniforms");
    GLint batch_ = glGetUniformLocation(program_.name(), "batch_uniforms");
};

} // namespace motes::gl::detail
