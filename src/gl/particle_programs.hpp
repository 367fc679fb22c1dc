#pragma once

#include "gl/context.hpp"
#include "gl/object.hpp"

#include <motes/material.hpp>
#include <motes/result.hpp>

#include <cstdint>
#include <map>

namespace motes::gl::detail {

/// A `Shader`, linked. Each sampler reads the texture unit of its index.
class ParticleProgram {
public:
    ParticleProgram(ProgramObject program, Shader shader);

    [[nodiscard]] std::span<const ShaderInput> inputs() const { return inputs_; }
    [[nodiscard]] std::span<const ShaderSampler> samplers() const { return samplers_; }

    /// Makes it the program in use, for this frame.
    void use(const FrameUniforms& frame) const;

    /// It is in use.
    void set_batch(const BatchUniforms& batch) const;

private:
    ProgramObject program_;
    std::vector<ShaderInput> inputs_;
    std::vector<ShaderSampler> samplers_;
    std::vector<GLint> sampler_locations_;
    GLint frame_ = glGetUniformLocation(program_.name(), "frame_uniforms");
    GLint batch_ = glGetUniformLocation(program_.name(), "batch_uniforms");
};

/// Compiles each program when it is first needed.
class ParticlePrograms {
public:
    explicit ParticlePrograms(Context context) : context_(std::move(context)) {}

    /// Changes no state of the context. The program lasts until `sweep`.
    Result<const ParticleProgram*> find(const Batch& batch, ShaderOptions options);

    /// Once there are many, as from editing a material, deletes those that have not been found
    /// since the last call.
    void sweep();

private:
    struct Entry {
        Result<ParticleProgram> program;
        bool is_used = true;
    };

    Context context_;
    std::map<std::uint64_t, Entry> programs_;
};

} // namespace motes::gl::detail
