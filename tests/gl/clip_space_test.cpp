#include "gl/canvas.hpp"

#include <motes/gl_post.hpp>

namespace motes::test {
namespace {

class ClipSpace : public Canvas {
protected:
    void SetUp() override {
        Canvas::SetUp();
        if (!epoxy_has_gl_extension("GL_ARB_clip_control") &&
            !epoxy_has_gl_extension("GL_EXT_clip_control"))
            GTEST_SKIP() << "the driver has no glClipControl";
        post = *gl::Post::create();
    }

    void TearDown() override {
        post.reset();
        Canvas::TearDown();
    }

    static void control_clip(GLenum origin, GLenum depth) {
        (epoxy_is_desktop_gl() ? glClipControl : glClipControlEXT)(origin, depth);
    }

    /// Sets up the context and the camera as a host with these conventions does.
    void adopt(const Camera& standard, bool zero_to_one, bool reversed) {
        camera = standard;
        for (std::size_t z = 2; z < 16; z += 4) {
            float& part = camera.projection[z];
            if (reversed) part = -part;
            if (zero_to_one) part = (part + camera.projection[z + 1]) / 2;
        }
        control_clip(GL_LOWER_LEFT, zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
        glDepthFunc(reversed ? GL_GREATER : GL_LESS);
        if (epoxy_is_desktop_gl()) {
            glClearDepth(reversed ? 0 : 1);
        } else {
            glClearDepthf(reversed ? 0 : 1);
        }
    }

    /// A white puff with a softness of 8, which has a black wall 2 behind its left half.
    Image puff_before_a_wall() {
        const std::vector walls{billboard({-50, 0, -2}, 100, 100, {0, 0, 0, 1})};
        const std::vector puffs{billboard({}, 100, 100), billboard({-50, 0, -3}, 90, 90)};
        std::vector wall{solid(walls)};
        std::vector puff{solid(puffs)};
        wall[0].material.solid = true;
        puff[0].material.softness = 8;
        EXPECT_TRUE(post->begin({0, 0, 0, 1}));
        EXPECT_TRUE(renderer->draw({wall}, camera));
        EXPECT_TRUE(renderer->draw({puff}, camera, {.depth_texture = *post->copy_depth()}));
        EXPECT_TRUE(post->end({}));
        return read();
    }

    std::optional<gl::Post> post;
};

INSTANTIATE_TEST_SUITE_P(On, ClipSpace, testing::Values(gl::Api::opengl, gl::Api::opengl_es),
                         api_name);

TEST_P(ClipSpace, SoftParticlesAreTheSameUnderEveryConventionOfDepth) {
    Camera oblique = perspective_camera({.near_distance = 1, .far_distance = 40}, size);
    oblique.projection[2] = 0.02F;
    for (const Camera& standard :
         {perspective_camera({.near_distance = 1, .far_distance = 21}, size),
          perspective_camera({.near_distance = 1, .far_distance = 0}, size), oblique,
          orthographic_camera({.height = 48, .depth = 40}, size)}) {
        for (int way = 0; way < 8; ++way) {
            adopt(standard, (way & 1) != 0, (way & 2) != 0);
            // A cleared depth of 0 or 1 lies outside this range, and counts as its end.
            const float start = way < 4 ? 0 : 0.25F;
            if (epoxy_is_desktop_gl()) {
                glDepthRange(start, 1);
            } else {
                glDepthRangef(start, 1);
            }
            const Image picture = puff_before_a_wall();
            EXPECT_THAT(pixel_at(picture, 10, 24), looks_like({64, 64, 64, 255})) << way;
            EXPECT_EQ(pixel_at(picture, 50, 24), white) << way;
        }
    }
}

TEST_P(ClipSpace, AnUpperLeftOriginOnlyTurnsThePictureOver) {
    const std::vector spot{billboard({-8, 10}, 6, 4, {2, 1, 0.5F, 1})};
    const std::vector lens{billboard({-8, 12}, 20, 16)};
    std::vector batches{solid(spot),
                        batch_of(lens, add_texture("upward", image_of(1, {{128, 255, 255, 255}})))};
    batches[1].material.distortion = 5;
    for (const gl::PostOptions& options : {gl::PostOptions{},
                                           {.bloom = 1, .bloom_radius = 0.5F},
                                           {.afterimage_seconds = 1},
                                           {.smooth_edges = true}}) {
        const auto picture = [&](GLenum origin) {
            control_clip(origin, GL_NEGATIVE_ONE_TO_ONE);
            post->forget_afterimages();
            EXPECT_TRUE(post->begin({0, 0, 0, 1}));
            EXPECT_TRUE(renderer->draw({batches}, camera));
            EXPECT_TRUE(post->end(options));
            return read();
        };
        const Image usual = picture(GL_LOWER_LEFT);
        const Image turned = picture(GL_UPPER_LEFT);
        EXPECT_EQ(pixel_at(usual, 24, 9)[0], 255);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x)
                ASSERT_THAT(pixel_at(turned, x, size.height - 1 - y),
                            looks_like(pixel_at(usual, x, y)))
                    << x << ' ' << y;
        }
    }
}

} // namespace
} // namespace motes::test
