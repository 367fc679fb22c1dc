#include "gl/canvas.hpp"

#include <motes/gl_gpu.hpp>
#include <motes/gl_post.hpp>

namespace motes::test {
namespace {

using testing::HasSubstr;

MOTES_CANVAS_SUITE(Context);

TEST(NoContext, IsAnErrorAndNotAnAbort) {
    EXPECT_THAT(gl::Renderer::create().error().message, HasSubstr("no OpenGL context"));
    EXPECT_THAT(gl::current_driver().error().message, HasSubstr("no OpenGL context"));
}

TEST(Offscreen, RefusesASizeThatItCannotMake) {
    for (const Viewport size : {Viewport{0, 5}, Viewport{5, -1}, Viewport{1 << 20, 1}}) {
        EXPECT_THAT(gl::Offscreen::create({size}).error().message, HasSubstr("each side must be"));
    }
}

TEST(Offscreen, TwoKeepTheirOwnPictures) {
    auto first = gl::Offscreen::create({.size = {3, 1}});
    auto second = gl::Offscreen::create({.size = {1, 2}});
    ASSERT_TRUE(first && second);
    EXPECT_TRUE(first->clear({1, 0, 0, 1}));
    EXPECT_TRUE(*second->read() == image_of(1, {{}, {}}));
    EXPECT_TRUE(*first->read() == image_of(3, {red, red, red}));
}

TEST_P(Context, IsTheOldestVersionThatIsPromised) {
    const auto driver = gl::current_driver();
    ASSERT_TRUE(driver);
    if (driver->version.find("Mesa") == std::string::npos) GTEST_SKIP() << "not Mesa's driver";
    EXPECT_THAT(driver->version,
                testing::StartsWith(GetParam() == gl::Api::opengl ? "3.3 (Core" : "OpenGL ES 3.0"));
}

TEST_P(Context, ARendererThatOutlivesItReportsThatAndEndsQuietly) {
    const std::vector one{billboard({}, 2, 2)};
    const std::vector batches{solid(one)};
    draw(batches);
    offscreen.reset();
    EXPECT_THAT(renderer->draw({batches}, camera).error().message, HasSubstr("no OpenGL context"));
    renderer.reset();
}

/// Makes objects of every kind, with the first names that a context gives.
void make_objects(int count) {
    for (int i = 0; i < count; ++i) {
        std::array<GLuint, 5> names{};
        glGenBuffers(1, names.data());
        glGenTextures(1, &names[1]);
        glGenVertexArrays(1, &names[2]);
        glGenFramebuffers(1, &names[3]);
        glGenSamplers(1, &names[4]);
        glBindBuffer(GL_ARRAY_BUFFER, names[0]);
        glBindTexture(GL_TEXTURE_2D, names[1]);
        glBindVertexArray(names[2]);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, names[3]);
        glCreateProgram();
    }
}

int count_objects() {
    int count = 0;
    for (GLuint name = 1; name < 200; ++name) {
        count += glIsBuffer(name) + glIsTexture(name) + glIsVertexArray(name) +
                 glIsFramebuffer(name) + glIsSampler(name) + glIsProgram(name);
    }
    return count;
}

TEST_P(Context, WhatALostOneMadeDeletesNothingInANewOne) {
    const std::vector one{billboard({}, 2, 2)};
    std::vector batches{solid(one), solid(one)};
    batches[0].material.distortion = 1;
    std::optional post(*gl::Post::create());
    std::optional gpu(gl::open_gpu());
    EXPECT_TRUE(post->begin({0, 0, 0, 1}) && renderer->draw({batches}, camera) &&
                post->copy_depth() && post->end({.bloom = 1, .afterimage_seconds = 1}));

    offscreen.reset();
    offscreen = *gl::Offscreen::create({size, GetParam()});
    auto fresh = gl::Renderer::create({.load_texture = [](auto) { return image_of(1, {red}); }});
    make_objects(40);
    const int before = count_objects();
    EXPECT_THAT(renderer->draw({batches}, camera).error().message,
                HasSubstr("another OpenGL context"));
    EXPECT_THAT(post->begin({}).error().message, HasSubstr("another OpenGL context"));
    renderer->forget_textures();
    renderer = *std::move(fresh);
    post.reset();
    gpu.reset();
    EXPECT_EQ(count_objects(), before);
    EXPECT_EQ(pixel_at(draw({batches[1]}), 32, 24), red);
}

TEST_P(Context, WhatEndsInItsOwnLeavesNothing) {
    renderer.reset();
    const int before = count_objects();
    {
        auto own = gl::Renderer::create();
        auto post = gl::Post::create();
        const std::vector one{billboard({}, 2, 2)};
        EXPECT_TRUE(post->begin({}) && own->draw({std::vector{batch_of(one)}}, camera) &&
                    post->end({.bloom = 1}));
        EXPECT_GT(count_objects(), before);
    }
    EXPECT_EQ(count_objects(), before);
}

} // namespace
} // namespace motes::test
