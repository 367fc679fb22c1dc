#include "graphics/gl/offscreen_context.hpp"

#if !defined(_WIN32) && !defined(__APPLE__)
#include "graphics/gl/context.hpp"

#include <epoxy/egl.h>

#include <array>
#include <span>

namespace motes::gl::detail {
namespace {

bool has_client_extension(const char* name) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
}

// The whole process shares a display, so it is never terminated: that would end others' contexts.
EGLDisplay open_display(EGLenum platform, void* device) {
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, nullptr);
    const bool ready = display != EGL_NO_DISPLAY &&
                       eglInitialize(display, nullptr, nullptr) != EGL_FALSE &&
                       epoxy_has_egl_extension(display, "EGL_KHR_surfaceless_context");
    return ready ? display : EGL_NO_DISPLAY;
}

/// Mesa's surfaceless platform, or else the first device that works.
EGLDisplay find_display() {
    if (!has_client_extension("EGL_EXT_platform_base")) return EGL_NO_DISPLAY;
    if (has_client_extension("EGL_MESA_platform_surfaceless")) {
        if (EGLDisplay display = open_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr)) {
            return display;
        }
    }
    if (!has_client_extension("EGL_EXT_platform_device") ||
        !has_client_extension("EGL_EXT_device_enumeration")) {
        return EGL_NO_DISPLAY;
    }
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(static_cast<EGLint>(devices.size()), devices.data(), &count);
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        if (EGLDisplay display = open_display(EGL_PLATFORM_DEVICE_EXT, device)) return display;
    }
    return EGL_NO_DISPLAY;
}

EGLContext create_context(EGLDisplay display, bool es) {
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE,
                                       es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE ||
        eglChooseConfig(display, wanted.data(), &config, 1, &count) == EGL_FALSE || count == 0) {
        return EGL_NO_CONTEXT;
    }
    // The profile is core by default.
    const auto create = [&](EGLint major, EGLint minor) {
        const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, major,
                                            EGL_CONTEXT_MINOR_VERSION, minor, EGL_NONE};
        return eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    };
    if (es) return create(3, 0);
    // Some drivers give no more than the version asked for, and compute shaders need 4.3.
    EGLContext with_compute = create(4, 3);
    return with_compute != EGL_NO_CONTEXT ? with_compute : create(3, 3);
}

class EglContext final : public OffscreenContext {
public:
    EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}

    ~EglContext() override {
        if (eglGetCurrentContext() == context_) {
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(display_, context_);
    }

    Status make_current() const override {
        if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) != EGL_FALSE)
            return {};
        return Error{"the offscreen context cannot be made current: another thread has it, or this "
                     "thread has a context that is not EGL's"};
    }

private:
    EGLDisplay display_;
    EGLContext context_;
};

Result<std::unique_ptr<OffscreenContext>> create_on(EGLDisplay display, Api api) {
    const bool es = api == Api::opengl_es;
    EGLContext made = create_context(display, es);
    if (made == EGL_NO_CONTEXT) {
        return Error{es ? "the EGL driver has no OpenGL ES 3.0"
                        : "the EGL driver has no OpenGL 3.3"};
    }
    std::unique_ptr<OffscreenContext> context = std::make_unique<EglContext>(display, made);
    if (const Status current = context->make_current(); !current) return current.error();
    if (const Status usable = check_context(); !usable) return usable.error();
    return context;
}

} // namespace

Result<std::unique_ptr<OffscreenContext>> OffscreenContext::create(Api api) {
    if (!epoxy_has_egl()) {
        return Error{"libEGL does not load; install EGL (on Debian, libegl1 and libgl1-mesa-dri)"};
    }
    EGLDisplay display = find_display();
    if (display == EGL_NO_DISPLAY) {
        return Error{"no EGL driver can draw without a display; install one (on Debian, "
                     "libegl-mesa0 and libgl1-mesa-dri)"};
    }
    if (api != Api::any) return create_on(display, api);
    auto desktop = create_on(display, Api::opengl);
    if (desktop) return desktop;
    auto es = create_on(display, Api::opengl_es);
    if (es) return es;
    return Error{desktop.error().message + "; and " + es.error().message};
}

} // namespace motes::gl::detail
#endif
