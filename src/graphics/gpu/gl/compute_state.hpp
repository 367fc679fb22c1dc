#pragma once

#include "graphics/gl/saved_state.hpp"

#include <motes/gpu.hpp>

#include <array>

namespace motes::gl::detail {

/// Its end restores what dispatches and transfers between buffers change.
class ComputeScope {
public:
    ComputeScope();
    ComputeScope(const ComputeScope&) = delete;
    ComputeScope& operator=(const ComputeScope&) = delete;
    ~ComputeScope();

private:
    struct Range {
        GLint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0; ///< 0 for the whole buffer.

        void bind(GLenum target, GLuint index) const;
    };

    std::array<Range, Gpu::storage_bindings> storage_{};
    Range uniforms_;
    GLuint program_ = get_name(GL_CURRENT_PROGRAM);
    GLuint storage_buffer_ = get_name(GL_SHADER_STORAGE_BUFFER_BINDING);
    GLuint uniform_buffer_ = get_name(GL_UNIFORM_BUFFER_BINDING);
    GLuint indirect_buffer_ = get_name(GL_DISPATCH_INDIRECT_BUFFER_BINDING);
    GLuint read_buffer_ = get_name(GL_COPY_READ_BUFFER_BINDING);
    GLuint write_buffer_ = get_name(GL_COPY_WRITE_BUFFER_BINDING);
};

} // namespace motes::gl::detail
