#include "graphics/gl/context_mark.hpp"

#include "graphics/gl/saved_state.hpp"

#include <chrono>
#include <cstdint>

namespace motes::gl::detail {

ContextMark::ContextMark() {
    // Marks differ in their addresses, or else in their times.
    constexpr std::uint64_t spread = 0x9E3779B97F4A7C15;
    std::uint64_t bits = reinterpret_cast<std::uintptr_t>(this) * spread +
                         std::chrono::steady_clock::now().time_since_epoch().count();
    const GLuint hosts = get_name(GL_VERTEX_ARRAY_BINDING);
    glGenVertexArrays(1, &vertex_array_);
    glBindVertexArray(vertex_array_);
    for (GLuint i = 0; i < signature_.size(); ++i, bits >>= 16U) {
        signature_[i] = static_cast<GLint>(bits & 0xFFFFU);
        glVertexAttribDivisor(i, signature_[i]);
    }
    glBindVertexArray(hosts);
}

ContextMark::~ContextMark() {
    if (is_current()) glDeleteVertexArrays(1, &vertex_array_);
}

bool ContextMark::is_current() const {
    // With no context, the version is 0.
    const int version = epoxy_gl_version();
    if (version < 30 || (version < 33 && epoxy_is_desktop_gl())) return false;
    if (glIsVertexArray(vertex_array_) == GL_FALSE) return false;
    const GLuint hosts = get_name(GL_VERTEX_ARRAY_BINDING);
    glBindVertexArray(vertex_array_);
    std::array<GLint, 4> found{};
    for (GLuint i = 0; i < found.size(); ++i)
        glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &found[i]);
    glBindVertexArray(hosts);
    return found == signature_;
}

} // namespace motes::gl::detail
