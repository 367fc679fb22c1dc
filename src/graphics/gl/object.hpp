#pragma once

#include "graphics/gl/context.hpp"

#include <epoxy/gl.h>

#include <utility>

namespace motes::gl::detail {

/// Owns an OpenGL object. In any context but its own the name is another's, and is left alone.
template <void (*Delete)(GLuint)>
class Object {
public:
    Object() = default;
    Object(const Context& context, GLuint name) : mark_(context.mark), name_(name) {}
    Object(Object&& other) noexcept
        : mark_(std::move(other.mark_)), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(mark_, other.mark_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() {
        if (is_in_current_context()) Delete(name_);
    }

    [[nodiscard]] GLuint name() const { return name_; }
    [[nodiscard]] bool is_in_current_context() const { return name_ != 0 && mark_->is_current(); }

private:
    std::shared_ptr<const ContextMark> mark_;
    GLuint name_ = 0;
};

inline void delete_buffer(GLuint name) {
    glDeleteBuffers(1, &name);
}
inline void delete_framebuffer(GLuint name) {
    glDeleteFramebuffers(1, &name);
}
inline void delete_program(GLuint name) {
    glDeleteProgram(name);
}
inline void delete_sampler(GLuint name) {
    glDeleteSamplers(1, &name);
}
inline void delete_shader(GLuint name) {
    glDeleteShader(name);
}
inline void delete_texture(GLuint name) {
    glDeleteTextures(1, &name);
}
inline void delete_vertex_array(GLuint name) {
    glDeleteVertexArrays(1, &name);
}

using BufferObject = Object<delete_buffer>;
using FramebufferObject = Object<delete_framebuffer>;
using ProgramObject = Object<delete_program>;
using SamplerObject = Object<delete_sampler>;
using ShaderObject = Object<delete_shader>;
using TextureObject = Object<delete_texture>;
using VertexArrayObject = Object<delete_vertex_array>;

/// One new name from a function such as `glGenBuffers`.
inline GLuint generate(PFNGLGENBUFFERSPROC generate_names) {
    GLuint name = 0;
    generate_names(1, &name);
    return name;
}

} // namespace motes::gl::detail
