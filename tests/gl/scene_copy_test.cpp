#include "gl/canvas.hpp"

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

} // namespace
} // namespace motes::test
