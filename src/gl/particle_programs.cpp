#include "gl/particle_programs.hpp"

#include "gl/shader.hpp"

namespace motes::gl::detail {

ParticleProgram::ParticleProgram(ProgramObject program, Shader shader)
    : program_(std::move(program)), inputs_(std::move(shader.inputs)),
      samplers_(std::move(shader.samplers)) {
    for (const ShaderSampler& sampler : samplers_)
        sampler_locations_.push_back(glGetUniformLocation(program_.name(), sampler.name.c_str()));
}

void ParticleProgram::use(const FrameUniforms& frame) const {
    glUseProgram(program_.name());
    glUniform4fv(frame_, static_cast<GLsizei>(frame.size()), frame[0].data());
    for (GLint unit = 0; unit < std::ssize(sampler_locations_); ++unit)
        glUniform1i(sampler_locations_[unit], unit);
}

void ParticleProgram::set_batch(const BatchUniforms& batch) const {
    glUniform4fv(batch_, static_cast<GLsizei>(batch.size()), batch[0].data());
}

Result<const ParticleProgram*> ParticlePrograms::find(const Batch& batch, ShaderOptions options) {
    options.language = context_.desktop ? ShaderLanguage::glsl : ShaderLanguage::glsl_es;
    const auto build = [&]() -> Result<ParticleProgram> {
        Shader shader = make_shader(batch, options);
        Result<ProgramObject> program = link_program(shader, context_);
        if (!program) return program.error();
        return ParticleProgram(*std::move(program), std::move(shader));
    };
    const std::uint64_t key = shader_key(batch, options);
    auto found = programs_.find(key);
    if (found == programs_.end()) found = programs_.emplace(key, Entry{build()}).first;
    auto& [program, is_used] = found->second;
    is_used = true;
    if (!program) return program.error();
    return &*program;
}

void ParticlePrograms::sweep() {
    constexpr std::size_t most_kept = 1024;
    if (programs_.size() <= most_kept) return;
    std::erase_if(programs_, [](const auto& entry) { return !entry.second.is_used; });
    for (auto& [key, entry] : programs_) entry.is_used = false;
}

} // namespace motes::gl::detail
