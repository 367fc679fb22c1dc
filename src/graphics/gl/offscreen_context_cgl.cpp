#include "graphics/gl/offscreen_context.hpp"

#ifdef __APPLE__
#include <epoxy/gl.h>

#include <OpenGL/OpenGL.h>

#include <array>

namespace motes::gl::detail {
namespace {

class CglContext final : public OffscreenContext {
public:
    explicit CglContext(CGLContextObj context) : context_(context) {}

    ~CglContext() override {
        if (CGLGetCurrentContext() == context_) CGLSetCurrentContext(nullptr);
        CGLReleaseContext(context_);
    }

    Status make_current() const override {
        if (CGLSetCurrentContext(context_) == kCGLNoError) return {};
        return Error{"the offscreen context cannot be made current"};
    }

private:
    CGLContextObj context_;
};

} // namespace

Result<std::unique_ptr<OffscreenContext>> OffscreenContext::create(Api api) {
    if (api == Api::opengl_es) return Error{"macOS has no OpenGL ES"};
    // This profile gives the latest version that the system has.
    const std::array wanted{kCGLPFAOpenGLProfile,
                            static_cast<CGLPixelFormatAttribute>(kCGLOGLPVersion_3_2_Core),
                            kCGLPFAAllowOfflineRenderers, CGLPixelFormatAttribute{}};
    CGLPixelFormatObj format = nullptr;
    GLint screens = 0;
    CGLContextObj made = nullptr;
    if (CGLChoosePixelFormat(wanted.data(), &format, &screens) == kCGLNoError &&
        format != nullptr) {
        CGLCreateContext(format, nullptr, &made);
        CGLReleasePixelFormat(format);
    }
    if (made == nullptr) return Error{"the system has no OpenGL 3.3"};
    std::unique_ptr<OffscreenContext> context = std::make_unique<CglContext>(made);
    if (const Status current = context->make_current(); !current) return current.error();
    return context;
}

} // namespace motes::gl::detail
#endif
