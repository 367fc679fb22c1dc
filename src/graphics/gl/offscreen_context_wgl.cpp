#include "graphics/gl/offscreen_context.hpp"

#ifdef _WIN32
#include <epoxy/wgl.h>

#include <array>
#include <utility>

namespace motes::gl::detail {
namespace {

/// WGL gives a context only to a window. This one is never shown.
class WglContext final : public OffscreenContext {
public:
    ~WglContext() override {
        replace_context(nullptr);
        if (device_ != nullptr) ReleaseDC(window_, device_);
        if (window_ != nullptr) DestroyWindow(window_);
    }

    /// The oldest kind of context, which has to be current to ask for a later one.
    bool open_legacy() {
        window_ = CreateWindowExW(0, L"STATIC", L"motes", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr,
                                  nullptr, nullptr);
        if (window_ == nullptr) return false;
        device_ = GetDC(window_);
        PIXELFORMATDESCRIPTOR format{};
        format.nSize = sizeof format;
        format.nVersion = 1;
        format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
        format.cColorBits = 24;
        return SetPixelFormat(device_, ChoosePixelFormat(device_, &format), &format) != FALSE &&
               replace_context(wglCreateContext(device_));
    }

    bool open_core() {
        if (!epoxy_has_wgl_extension(device_, "WGL_ARB_create_context")) return false;
        // The profile is core by default. Some drivers give no more than the version asked for, and
        // compute shaders need 4.3.
        for (const int major : {4, 3}) {
            const std::array version{WGL_CONTEXT_MAJOR_VERSION_ARB, major,
                                     WGL_CONTEXT_MINOR_VERSION_ARB, 3, 0};
            if (HGLRC core = wglCreateContextAttribsARB(device_, nullptr, version.data()))
                return replace_context(core);
        }
        return false;
    }

    Status make_current() const override {
        // Epoxy forgets its functions at each change of context.
        if (wglGetCurrentContext() == context_) return {};
        if (wglMakeCurrent(device_, context_) != FALSE) return {};
        return Error{"the offscreen context cannot be made current: another thread has it"};
    }

private:
    /// Returns whether the new one is current.
    bool replace_context(HGLRC context) {
        if (HGLRC old = std::exchange(context_, context)) {
            if (wglGetCurrentContext() == old) wglMakeCurrent(nullptr, nullptr);
            wglDeleteContext(old);
        }
        return context != nullptr && make_current();
    }

    HWND window_ = nullptr;
    HDC device_ = nullptr;
    HGLRC context_ = nullptr;
};

} // namespace

Result<std::unique_ptr<OffscreenContext>> OffscreenContext::create(Api api) {
    if (api == Api::opengl_es) return Error{"on Windows, motes draws offscreen only with OpenGL"};
    auto context = std::make_unique<WglContext>();
    if (!context->open_legacy() || !context->open_core())
        return Error{"the graphics driver has no OpenGL 3.3; install its maker's driver"};
    return std::unique_ptr<OffscreenContext>(std::move(context));
}

} // namespace motes::gl::detail
#endif
