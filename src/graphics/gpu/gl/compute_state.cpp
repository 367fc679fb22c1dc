#include "graphics/gpu/gl/compute_state.hpp"

namespace motes::gl::detail {

ComputeScope::ComputeScope() {
    for (GLuint i = 0; i < storage_.size(); ++i) {
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, &storage_[i].buffer);
        if (storage_[i].buffer == 0) continue;
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, i, &storage_[i].start);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, i, &storage_[i].size);
    }
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 0, &uniforms_.buffer);
    glGetInteger64i_v(GL_UNIFORM_BUFFER_START, 0, &uniforms_.start);
    glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, 0, &uniforms_.size);
}

// Binding to an index also binds to the target itself, so the targets come last.
ComputeScope::~ComputeScope() {
    for (GLuint i = 0; i < storage_.size(); ++i) storage_[i].bind(GL_SHADER_STORAGE_BUFFER, i);
    uniforms_.bind(GL_UNIFORM_BUFFER, 0);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, storage_buffer_);
    glBindBuffer(GL_UNIFORM_BUFFER, uniform_buffer_);
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, indirect_buffer_);
    glBindBuffer(GL_COPY_READ_BUFFER, read_buffer_);
    glBindBuffer(GL_COPY_WRITE_BUFFER, write_buffer_);
    glUseProgram(glIsProgram(program_) != GL_FALSE ? program_ : 0);
}

void ComputeScope::Range::bind(GLenum target, GLuint index) const {
    if (buffer == 0 || size <= 0) return glBindBufferBase(target, index, buffer);
    glBindBufferRange(target, index, buffer, static_cast<GLintptr>(start),
                      static_cast<GLsizeiptr>(size));
}

} // namespace motes::gl::detail
