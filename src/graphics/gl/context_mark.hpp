#pragma once

#include <epoxy/gl.h>

#include <array>

namespace motes::gl::detail {

/// Tells the context that is current now from every other. A new context can have the handle of a
/// lost one, and gives out the same names. So the mark is a vertex array, which contexts never
/// share, with a signature in its divisors.
class ContextMark {
public:
    ContextMark();
    ContextMark(const ContextMark&) = delete;
    ContextMark& operator=(const ContextMark&) = delete;
    ~ContextMark();

    /// Changes no state of the current context, and raises no error in it.
    [[nodiscard]] bool is_current() const;

private:
    GLuint vertex_array_ = 0;
    std::array<GLint, 4> signature_{};
};

} // namespace motes::gl::detail
