#include "gl/canvas.hpp"

#include <motes/gl_post.hpp>

namespace motes::test {
namespace {

using testing::HasSubstr;

/// Draws through a half-float picture, over a clear canvas.
class Passes : public Canvas {
protected:
    void SetUp() override {
        Canvas::SetUp();
        auto created = gl::Post::create();
        ASSERT_TRUE(created) << created.error().text();
        post = std::move(*created);
    }

    void TearDown() override {
        post.reset();
        Canvas::TearDown();
    }

    void compose(const std::vector<Billboard>& billboards, const gl::PostOptions& options,
                 double dt = 0) {
        const std::vector batches{solid(billboards)};
        EXPECT_TRUE(post->begin(background));
        EXPECT_TRUE(renderer->draw({batches}, camera));
        EXPECT_TRUE(post->end(options, dt));
    }

    Image frame(const std::vector<Billboard>& billboards, const gl::PostOptions& options,
                double dt = 0) {
        clear({0, 0, 0, 0});
        compose(billboards, options, dt);
        return read();
    }

    Pixel middle_of(Color color, const gl::PostOptions& options) {
        return pixel_at(frame({billboard({}, 8, 8, color)}, options), 32, 24);
    }

    std::optional<gl::Post> post;
    Color background{0, 0, 0, 1};
};

INSTANTIATE_TEST_SUITE_P(On, Passes, testing::Values(gl::Api::opengl, gl::Api::opengl_es),
                         api_name);

TEST_P(Passes, LightAboveOneShowsThroughSmoke) {
    const std::vector both{billboard({}, 8, 8, {3, 1, 0, 0}),
                           billboard({}, 8, 8, {0, 0, 0, 0.75F})};
    EXPECT_THAT(pixel_at(frame(both, {}), 32, 24), looks_like({191, 64, 0, 255}));
}

TEST_P(Passes, ToneMappingKeepsOrdinaryColoursAndRollsBrightOnesToWhite) {
    EXPECT_THAT(middle_of({1, 0.5F, 0.25F, 1}, {.tone_map = true}),
                looks_like({255, 128, 64, 255}));
    int last = 0;
    for (const float brightness : {2.0F, 4.0F, 8.0F, 16.0F}) {
        const Pixel pixel = middle_of({0, 0, brightness, 1}, {.tone_map = true});
        EXPECT_EQ(pixel, (Pixel{pixel[0], pixel[0], 255, 255}));
        EXPECT_GT(pixel[0], last);
        last = pixel[0];
    }
    EXPECT_THAT(middle_of({0, 0, 200, 1}, {.tone_map = true}), looks_like(white));
    EXPECT_EQ(middle_of({0, 0, 200, 1}, {}), blue);
}

TEST_P(Passes, AHaloHasItsLightsHueAndFallsWithDistance) {
    const Image image = frame({billboard({}, 8, 8, {0, 2, 0, 1})}, {.bloom = 1});
    int last = 256;
    for (const int x : {37, 40, 44, 48}) {
        const Pixel pixel = pixel_at(image, x, 24);
        EXPECT_EQ(pixel, (Pixel{0, pixel[1], 0, 255}));
        EXPECT_THAT(pixel[1], testing::AllOf(testing::Gt(0), testing::Lt(last))) << x;
        EXPECT_THAT(pixel_at(image, 63 - x, 24), looks_like(pixel)) << x;
        last = pixel[1];
    }
}

TEST_P(Passes, NeitherADimColourNorALightBackgroundGlows) {
    for (const Color color : {Color{0, 0, 0, 1}, Color{0.9F, 0.9F, 0.9F, 1}}) {
        background = color;
        const std::vector dim{billboard({}, 20, 20, {0.4F, 0.4F, 0.4F, 1})};
        const Image plain = frame(dim, {});
        EXPECT_TRUE(frame(dim, {.bloom = 3}) == plain);
    }
}

TEST_P(Passes, AHaloIsTheSameAtAnyResolution) {
    // Multiples of three keep a pixel's middle in the same place, and are no power of two.
    const auto halo_at = [&](int scale, int x) {
        const Viewport large{size.width * scale, size.height * scale};
        auto screen = gl::Offscreen::create({large, GetParam()});
        auto own = gl::Post::create();
        EXPECT_TRUE(own->begin(background));
        glEnable(GL_SCISSOR_TEST);
        glScissor(28 * scale, 20 * scale, 8 * scale, 8 * scale);
        glClearBufferfv(GL_COLOR, 0, std::array{2.0F, 2.0F, 2.0F, 1.0F}.data());
        glDisable(GL_SCISSOR_TEST);
        EXPECT_TRUE(own->end({.bloom = 1}));
        return pixel_at(*screen->read(), x * scale + scale / 2, 24 * scale + scale / 2)[0];
    };
    for (const int x : {38, 42, 48}) {
        const int fine = halo_at(9, x);
        EXPECT_NEAR(halo_at(3, x), fine, std::max(0.15 * fine, 4.0)) << x;
    }
    clear({});
}

TEST_P(Passes, OnAClearBackgroundAHaloIsLightAndCoversNothing) {
    background = {0, 0, 0, 0};
    clear({0, 0, 1, 1});
    compose({billboard({}, 8, 8, {2, 0, 0, 0.5F})}, {.bloom = 1});
    EXPECT_THAT(pixel_at(read(), 32, 24), looks_like({255, 0, 128, 255}));
    const Pixel halo = pixel_at(read(), 38, 24);
    EXPECT_GT(halo[0], 20);
    EXPECT_EQ(halo[2], 255);

    frame({billboard({}, 8, 8, {2, 0, 0, 0.5F})}, {.bloom = 1});
    const std::vector<float> parts = *offscreen->read_premultiplied();
    EXPECT_NEAR(parts[4 * (24 * 64 + 32) + 3], 0.5, 0.01);
    EXPECT_EQ(parts[4 * (24 * 64 + 38) + 3], 0);
}

TEST_P(Passes, LightBeyondAHalfFloatSpoilsNothing) {
    const std::vector heap(3, billboard({}, 2, 2, {60000, 60000, 60000, 0}));
    const Image image = frame(heap, {.bloom = 1, .tone_map = true, .afterimage_seconds = 1});
    EXPECT_EQ(pixel_at(image, 32, 24), white);
    EXPECT_GT(pixel_at(image, 35, 24)[0], 20);
    EXPECT_THAT(pixel_at(image, 0, 0), looks_like(black));
}

TEST_P(Passes, AnAfterimageFallsToATenthInItsTimeAtAnyFrameRate) {
    const gl::PostOptions options{.afterimage_seconds = 0.5F};
    background = {0, 0, 0.2F, 1};
    for (const int frames : {1, 5, 30}) {
        frame({billboard({}, 8, 8, {5, 1, 0.2F, 1})}, options);
        for (int i = 1; i < frames; ++i) frame({}, options, 0.5 / frames);
        EXPECT_THAT(pixel_at(frame({}, options, 0.5 / frames), 32, 24),
                    looks_like({127, 25, 51, 255}));
    }
    post->forget_afterimages();
    EXPECT_THAT(pixel_at(frame({}, options), 32, 24), looks_like({0, 0, 51, 255}));
}

TEST_P(Passes, AnAfterimageEndsInTrueBlack) {
    const gl::PostOptions options{.afterimage_seconds = 0.4F};
    frame({billboard({}, 8, 8)}, options);
    for (int i = 0; i < 80; ++i) compose({}, options, 1 / 60.0);
    EXPECT_EQ(pixel_at(frame({}, options), 32, 24), black);
}

TEST_P(Passes, WhatStandsStillGainsNothingFromItsAfterimage) {
    for (int i = 0; i < 3; ++i) {
        EXPECT_THAT(middle_of({0.5F, 0.25F, 0, 1}, {.afterimage_seconds = 1}),
                    looks_like({128, 64, 0, 255}));
    }
}

TEST_P(Passes, WhatIsDrawnCanCoverTheAfterimagesByItsAlpha) {
    background = {0, 0, 0, 0};
    const auto red_over_green = [&](float alpha, bool covers) {
        const gl::PostOptions options{.afterimage_seconds = 1, .cover_afterimages = covers};
        post->forget_afterimages();
        frame({billboard({}, 8, 8, {0, 1, 0, 1})}, options);
        clear({0, 0, 0, 1});
        compose({billboard({}, 8, 8, {alpha, 0, 0, alpha})}, options);
        return pixel_at(read(), 32, 24);
    };
    EXPECT_THAT(red_over_green(1, false), looks_like({255, 255, 0, 255}));
    EXPECT_THAT(red_over_green(1, true), looks_like({255, 0, 0, 255}));
    EXPECT_THAT(red_over_green(0.25F, true), looks_like({64, 191, 0, 255}));
}

TEST_P(Passes, TheDepthHidesParticlesAndItsCopyHoldsStill) {
    const std::vector behind{billboard({0, 0, -5}, 8, 8)};
    ASSERT_TRUE(post->begin(background));
    const GLfloat wall = 0.25F;
    glClearBufferfv(GL_DEPTH, 0, &wall);
    const std::uint32_t copy = *post->copy_depth();
    const std::vector hidden{solid(behind)};
    EXPECT_TRUE(renderer->draw({hidden}, camera));
    // Drawn as a texture, the copy has the depth as its red.
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    host_texture = copy;
    const std::vector aside{billboard({16, 0, 0}, 8, 8)};
    const std::vector shown{solid(aside)};
    EXPECT_TRUE(renderer->draw({shown}, camera));
    ASSERT_TRUE(post->end({}));
    EXPECT_EQ(pixel_at(read(), 32, 24), black);
    EXPECT_NEAR(pixel_at(read(), 48, 24)[0], 64, 1);
}

TEST_P(Passes, TheHostsViewportScissorAndStateHold) {
    const auto state = [] {
        std::vector<std::array<GLint, 4>> values;
        for (const GLenum name :
             {GL_VIEWPORT, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING,
              GL_SCISSOR_TEST, GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING,
              GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_BLEND, GL_BLEND_DST_RGB,
              GL_DEPTH_WRITEMASK, GL_STENCIL_WRITEMASK, GL_COLOR_WRITEMASK, GL_CULL_FACE}) {
            glGetIntegerv(name, values.emplace_back().data());
        }
        return values;
    };
    GLuint texture = 0;
    GLuint sampler = 0;
    glGenTextures(1, &texture);
    glGenSamplers(1, &sampler);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(1, sampler);
    glViewport(32, 0, 32, 48);
    glScissor(0, 24, 64, 24);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glStencilMask(5);
    const auto before = state();
    ASSERT_TRUE(post->begin({1, 0, 0, 1}));
    ASSERT_TRUE(post->copy_depth());
    ASSERT_TRUE(post->end({.bloom = 1, .tone_map = true, .afterimage_seconds = 1}));
    EXPECT_EQ(state(), before);
    EXPECT_EQ(box_of(read(), red), (Box{32, 0, 64, 24}));
}

TEST_P(Passes, CallsOutOfOrderAndAnEmptyViewportAreErrors) {
    EXPECT_THAT(post->end({}).error().message, HasSubstr("has not begun"));
    EXPECT_FALSE(post->copy_depth());
    ASSERT_TRUE(post->begin({}));
    EXPECT_THAT(post->begin({}).error().message, HasSubstr("has begun"));
    EXPECT_TRUE(post->end({.bloom = std::nanf(""), .afterimage_seconds = -1}, -1));
    glViewport(0, 0, 0, 0);
    EXPECT_THAT(post->begin({}).error().message, HasSubstr("0x0"));
}

} // namespace
} // namespace motes::test
