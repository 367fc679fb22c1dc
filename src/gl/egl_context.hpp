#pragma once

#include <motes/gl_offscreen.hpp>
#include <motes/result.hpp>

#include <epoxy/egl.h>

namespace motes::gl::detail {

/// A context that has no surface and needs no display.
class EglContext {
public:
    /// Leaves it current.
    static Result<EglContext> create(Api api);

    EglContext(EglContext&& other) noexcept;
    EglContext& operator=(EglContext&& other) = delete;
    ~EglContext();

    Status make_current() const;

private:
    EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}

    static Result<EglContext> create_on(EGLDisplay display, Api api);

    EGLDisplay display_;
    EGLContext context_;
};

} // namespace motes::gl::detail
