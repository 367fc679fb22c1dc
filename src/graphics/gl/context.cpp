#include "graphics/gl/context.hpp"

#include "graphics/gl/saved_state.hpp"

#include <motes/gl.hpp>

#include <epoxy/gl.h>

#if defined(__linux__) && !defined(__ANDROID__)
#include <dlfcn.h>
#include <epoxy/egl.h>
#endif

namespace motes::gl {
namespace {

#if defined(__linux__) && !defined(__ANDROID__)

bool library_loads(const char* name) {
    void* library = dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (library != nullptr) dlclose(library);
    return library != nullptr;
}

bool es_context_is_current() {
    if (!epoxy_has_egl() || eglGetCurrentContext() == EGL_NO_CONTEXT) return false;
    EGLint api = EGL_NONE;
    eglQueryContext(eglGetCurrentDisplay(), eglGetCurrentContext(), EGL_CONTEXT_CLIENT_TYPE, &api);
    return api == EGL_OPENGL_ES_API;
}

/// Tries the libraries that epoxy will open.
Status check_library() {
    if (es_context_is_current()) {
        if (library_loads("libGLESv2.so.2")) return {};
        return Error{"libGLESv2.so.2 does not load; install OpenGL ES (on Debian, libgles2)"};
    }
    if (library_loads("libGL.so.1") || library_loads("libOpenGL.so.0")) return {};
    return Error{"libGL.so.1 does not load; install OpenGL (on Debian, libgl1)"};
}

#else

// Elsewhere the library is part of the system.
Status check_library() {
    return {};
}

#endif

std::string driver_text(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

} // namespace

Result<Driver> current_driver() {
    if (const Status context = detail::check_context(); !context) return context.error();
    return Driver{driver_text(GL_VENDOR), driver_text(GL_RENDERER), driver_text(GL_VERSION)};
}

namespace detail {

Status Context::check_current() const {
    if (mark->is_current()) return {};
    if (Status any = check_context(); !any) return any;
    return Error{"this was made in another OpenGL context than the current one; if that context "
                 "is lost, make a new one of these"};
}

Status check_context() {
    if (Status library = check_library(); !library) return library;
    if (glGetString(GL_VERSION) != nullptr) return {};
    return Error{"no OpenGL context is current on this thread; make one current first"};
}

Result<Context> current_context() {
    if (const Status context = check_context(); !context) return context.error();
    const bool desktop = epoxy_is_desktop_gl();
    const int version = epoxy_gl_version();
    if (version < (desktop ? 33 : 30)) {
        return Error{"motes needs OpenGL 3.3 or OpenGL ES 3.0, and this context is " +
                     driver_text(GL_VERSION)};
    }
    const bool indexed_masks = desktop || version >= 32;
    const bool compatibility =
        desktop && (get_name(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
    return Context{.mark = std::make_shared<ContextMark>(),
                   .desktop = desktop,
                   .compatibility = compatibility,
                   .indexed_masks = indexed_masks,
                   .indexed_blend = version >= (desktop ? 40 : 32),
                   .compute = desktop && version >= 43,
                   .clip_control = (desktop && version >= 45) ||
                                   epoxy_has_gl_extension(desktop ? "GL_ARB_clip_control"
                                                                  : "GL_EXT_clip_control"),
                   .draw_buffers = indexed_masks ? get_integer(GL_MAX_DRAW_BUFFERS) : 1,
                   .clip_distances = desktop ? get_integer(GL_MAX_CLIP_DISTANCES) : 0,
                   .max_texture_side = get_integer(GL_MAX_TEXTURE_SIZE)};
}

} // namespace detail
} // namespace motes::gl
