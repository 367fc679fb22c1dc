#include "gl/canvas.hpp"

#include <epoxy/egl.h>

namespace motes::test {
namespace {

MOTES_CANVAS_SUITE(Distortion);

GLuint bind_new_framebuffer(GLenum format, int samples, Viewport size) {
    GLuint framebuffer = 0;
    GLuint color = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &color);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, color);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    const std::array<GLfloat, 4> background{0, 0, 0, 1};
    glClearBufferfv(GL_COLOR, 0, background.data());
    return framebuffer;
}

/// The red of a pixel in the middle row of the bound picture.
float red_at(int x, GLenum format, bool floats, Viewport size) {
    GLint picture = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
    const GLuint resolved = bind_new_framebuffer(format, 0, size);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    std::array<GLfloat, 4> parts{};
    std::array<GLubyte, 4> bytes{};
    glReadPixels(x, size.height / 2, 1, 1, GL_RGBA, floats ? GL_FLOAT : GL_UNSIGNED_BYTE,
                 floats ? static_cast<void*>(parts.data()) : bytes.data());
    glBindFramebuffer(GL_FRAMEBUFFER, picture);
    return floats ? parts[0] : static_cast<float>(bytes[0]) / 255;
}

TEST_P(Distortion, WorksOnEveryFormatOrIsSkippedWithAnError) {
    const std::vector bar{billboard({}, 4, 40)};
    const std::vector lens{billboard({}, 30, 30)};
    std::vector batches{
        solid(bar), batch_of(lens, add_texture("rightward", image_of(1, {{255, 128, 255, 255}})))};
    batches[1].material.distortion = 6;
    for (const GLenum format :
         {GL_RGBA8, GL_RGB8, GL_RGB10_A2, GL_RGB565, GL_RGBA4, GL_RGB5_A1, GL_SRGB8_ALPHA8, GL_RG8,
          GL_R11F_G11F_B10F, GL_RGBA16F, GL_RGBA32F, GL_R16F}) {
        for (const int samples : {0, 4}) {
            SCOPED_TRACE(testing::Message() << std::hex << format << ' ' << samples);
            const bool rare = format == GL_RGBA32F || format == GL_R16F;
            const bool floats = rare || format == GL_RGBA16F || format == GL_R11F_G11F_B10F;
            const bool skipped = rare && samples > 0 && !epoxy_is_desktop_gl();
            bind_new_framebuffer(format, samples, size);
            const Status drawn = renderer->draw({batches}, camera);
            EXPECT_THAT(drawn.error().message,
                        testing::StartsWith(skipped ? "distortion is skipped" : ""));
            EXPECT_EQ(static_cast<bool>(drawn), !skipped);
            EXPECT_NEAR(red_at(32, format, floats, size), skipped ? 1 : 0, 0.01);
            EXPECT_NEAR(red_at(38, format, floats, size), skipped ? 0 : 1, 0.01);
            EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        }
    }
}

TEST_P(Distortion, WorksInAWindowOfUpToTenBitsAChannel) {
    renderer.reset();
    EGLDisplay display = eglGetCurrentDisplay();
    const bool es = GetParam() == gl::Api::opengl_es;
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                       es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                        es ? 0 : 3, EGL_NONE};
    const std::array<EGLint, 5> sides{EGL_WIDTH, size.width, EGL_HEIGHT, size.height, EGL_NONE};
    std::array<EGLConfig, 256> configs{};
    EGLint count = 0;
    eglChooseConfig(display, wanted.data(), configs.data(), static_cast<EGLint>(configs.size()),
                    &count);
    ASSERT_GT(count, 0);

    const std::vector bar{billboard({}, 4, 40)};
    const std::vector lens{billboard({}, 30, 30)};
    std::vector batches{
        solid(bar), batch_of(lens, add_texture("rightward", image_of(1, {{255, 128, 255, 255}})))};
    batches[1].material.distortion = 6;
    for (EGLConfig config : std::span(configs).first(count)) {
        EGLint depth = 0;
        eglGetConfigAttrib(display, config, EGL_DEPTH_SIZE, &depth);
        EGLint bits = 0;
        eglGetConfigAttrib(display, config, EGL_RED_SIZE, &bits);
        EGLint alpha = 0;
        eglGetConfigAttrib(display, config, EGL_ALPHA_SIZE, &alpha);
        // OpenGL ES has no texture of ten bits with no alpha to resolve samples into.
        if (depth > 0 || bits > 10 || (es && bits == 10 && alpha == 0)) continue;
        EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
        EGLSurface window = eglCreatePbufferSurface(display, config, sides.data());
        ASSERT_TRUE(eglMakeCurrent(display, window, window, context));
        glClear(GL_COLOR_BUFFER_BIT);
        EXPECT_TRUE(gl::Renderer::create({.load_texture = [this](auto name) {
                        return images.find(name)->second;
                    }})->draw({batches}, camera));
        std::array<std::array<GLubyte, 4>, 7> row{};
        glReadPixels(32, 24, 7, 1, GL_RGBA, GL_UNSIGNED_BYTE, row.data());
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        EXPECT_TRUE(row[0][0] < 9 && row[6][0] > 240);
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroySurface(display, window);
        eglDestroyContext(display, context);
    }
}

} // namespace
} // namespace motes::test
