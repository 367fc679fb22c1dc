#include "gl/canvas.hpp"
#include "support/effects.hpp"

#include <numbers>

namespace motes::test {
namespace {

/// Effects on the canvas, whose middle is the pixel corner (32, 24).
class Looks : public Canvas {
protected:
    Image show(const std::string& emitters, int steps = 1, const gl::DrawOptions& options = {}) {
        images.insert(
            {{"white", image_of(1, {white})}, {"stripes", stripes({red, green, blue, white})}});
        World world;
        world.play(effect_of(emitters));
        take_steps(world, steps);
        const auto batches = world.draw_list(camera).batches;
        return draw({batches.begin(), batches.end()}, options);
    }

    static std::string one(const std::string& start, const std::string& draw,
                           const std::string& texture = "white") {
        return burst_of(1, R"("start": {)" + start + R"(}, "draw": {"texture": ")" + texture +
                               "\", " + draw + "}");
    }

    /// Upright stripes, each 8 texels wide.
    static Image stripes(const std::vector<Pixel>& colors) {
        std::vector<Pixel> row;
        for (const Pixel& color : colors) row.insert(row.end(), 8, color);
        return image_of(static_cast<std::uint32_t>(row.size()), row);
    }

    void look_along(Vec3 forward) {
        camera =
            orthographic_camera({.height = size.height, .forward = forward, .depth = 200}, size);
    }

    static Pixel grey(double level) {
        const auto part = static_cast<int>(std::lround(255 * level));
        return {part, part, part, 255};
    }
};

INSTANTIATE_TEST_SUITE_P(On, Looks, testing::Values(gl::Api::opengl, gl::Api::opengl_es), api_name);

TEST_P(Looks, AStreakTrailsBehindItsPivot) {
    const Image image = show(one(R"("size": 4, "velocity": [60, 0, 0])",
                                 R"("facing": "velocity", "stretch": 0.2, "pivot": [0, 0.5])"),
                             10);
    EXPECT_EQ(box_of(image, white), (Box{32 + 10 - 16, 22, 32 + 10, 26}));
}

TEST_P(Looks, FromAboveAnUprightAndAFlatQuadAreShortenedByCosineAndSine) {
    look_along({0, -0.6F, -0.8F});
    EXPECT_EQ(box_of(show(one(R"("size": 20)", R"("facing": "axis")")), white),
              (Box{22, 16, 42, 32}));
    clear({0, 0, 0, 1});
    EXPECT_EQ(box_of(show(one(R"("size": 20)", R"("facing": "flat")")), white),
              (Box{22, 18, 42, 30}));
}

TEST_P(Looks, ADiscHasItsAreaAndAnEdgeOfOnePixel) {
    images["builtin:disc"] = image_of(1, {red});
    for (const std::string facing : {"camera", "fixed"}) {
        clear({0, 0, 0, 1});
        const Image image = show(burst_of(
            1, R"("start": {"size": 41}, "draw": {"type": "disc", "facing": ")" + facing + "\"}"));
        double area = 0;
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const double inside = 20.5 - std::hypot(x - 31.5, y - 23.5);
                ASSERT_THAT(pixel_at(image, x, y),
                            looks_like(grey(std::clamp(inside + 0.5, 0.0, 1.0))))
                    << x << ' ' << y;
                area += pixel_at(image, x, y)[0] / 255.0;
            }
        }
        EXPECT_NEAR(area, std::numbers::pi * 20.5 * 20.5, 2);
    }
}

TEST_P(Looks, ARibbonsTextureRunsFromItsHead) {
    const Image image = show(burst_of(
        5,
        R"("start": {"size": 6, "position": ["16 - 8 * id", 0, 0]}, "draw": {"type": "ribbon", "texture": "stripes"})"));
    EXPECT_EQ(box_of(image, red), (Box{16, 21, 24, 27}));
    EXPECT_EQ(box_of(image, white), (Box{40, 21, 48, 27}));
}

TEST_P(Looks, ATaperingRibbonsTextureKeepsToItsMiddle) {
    std::vector<Pixel> column(64, red);
    std::fill_n(column.begin(), 32, green);
    images["halves"] = image_of(1, column);
    const Image image = show(burst_of(
        2,
        R"("start": {"size": "40 - 30 * id", "position": ["60 * id - 30", 0, 0]}, "draw": {"type": "ribbon", "texture": "halves"})"));
    for (int x = 4; x < 60; x += 4) {
        EXPECT_THAT(pixel_at(image, x, 22), looks_like(green));
        EXPECT_THAT(pixel_at(image, x, 25), looks_like(red));
    }
}

TEST_P(Looks, ATrailFadesAlongWhereTheParticleWas) {
    const Image image =
        show(one(R"("size": 4, "velocity": [60, 0, 0])",
                 R"("type": "trail", "ribbon": {"seconds": 0.25, "color": "1 - along"})"),
             20);
    EXPECT_EQ(box_where(image, [](Pixel p) { return p != black; }), (Box{37, 22, 52, 26}));
    EXPECT_THAT(pixel_at(image, 44, 24), looks_like(grey(0.5)));
}

TEST_P(Looks, ASolidCubeShowsItsNearFacesByTheirLight) {
    look_along({0, 0, -1});
    const gl::DrawOptions from_the_right{
        .light{{-1, 0, 0}, {0.5F, 0.5F, 0.5F}, {0.25F, 0.25F, 0.25F}}};
    const Image image = show(one(R"("size": 20, "rotation": 45)",
                                 R"("type": "mesh", "mesh": "builtin:cube", "lighting": 1)") +
                                 "}, {" + one(R"("size": 36, "color": "#f00")", R"("height": 0.1)"),
                             1, from_the_right);
    EXPECT_THAT(pixel_at(image, 25, 24), looks_like(grey(0.25)));
    EXPECT_THAT(pixel_at(image, 39, 24), looks_like(grey(0.25 + 0.5 * std::sqrt(0.5))));
    EXPECT_EQ(box_where(image, [](Pixel p) { return p[1] != 0; }), (Box{18, 14, 46, 34}));
    EXPECT_EQ(pixel_at(image, 15, 24), red);
}

TEST_P(Looks, ABillboardIsLitAsABall) {
    const gl::DrawOptions from_above{.light{{0, -1, 0}, {1, 1, 1}, {0, 0, 0}}};
    const Image image = show(one(R"("size": 40)", R"("lighting": 0.5)"), 1, from_above);
    for (const int y : {8, 23, 38})
        EXPECT_THAT(pixel_at(image, 32, y),
                    looks_like(grey(0.5 + 0.5 * (0.5 + 0.5 * (23.5 - y) / 20))));
}

TEST_P(Looks, AFlipbookBlendsTwoFramesAndTakesNothingFromOthers) {
    // 24 steps into 64 are halfway from the second of four frames to the third.
    const Image image = show(one(R"("size": 40, "life": 1.0666667)",
                                 R"("flipbook": {"columns": 4, "blend": true})", "stripes"),
                             24);
    for (const int x : {12, 32, 51})
        EXPECT_THAT(pixel_at(image, x, 24), looks_like({0, 128, 128, 255}));
}

TEST_P(Looks, ATextureScrollsAndWraps) {
    const Image image = show(one(R"("size": 32)", R"("scroll": [1, 0])", "stripes"), 15);
    EXPECT_EQ(box_of(image, white), (Box{16, 8, 24, 40}));
    EXPECT_EQ(box_of(image, red), (Box{24, 8, 32, 40}));
}

TEST_P(Looks, ErosionTakesTheThinPartsFirst) {
    images["fading"] = stripes({{255, 255, 255, 51}, {255, 255, 255, 128}, {255, 255, 255, 204}});
    const Image image = show(one(R"("size": 24)", R"("erosion": 0.5)", "fading"));
    EXPECT_EQ(pixel_at(image, 24, 24), black);
    EXPECT_THAT(pixel_at(image, 32, 24), looks_like(grey(0.5 * 0.52)));
    EXPECT_THAT(pixel_at(image, 40, 24), looks_like(grey(0.8)));
}

TEST_P(Looks, OneBatchAddsAndCovers) {
    clear({0.4F, 0.4F, 0.4F, 1});
    const Image image =
        show(one(R"("size": 8, "position": [-8, 0, 0], "color": "#330000")", R"("blend": "add")") +
             "}, {" + one(R"("size": 8, "color": "#330000")", R"("blend": "alpha")"));
    EXPECT_THAT(pixel_at(image, 24, 24), looks_like({153, 102, 102, 255}));
    EXPECT_THAT(pixel_at(image, 32, 24), looks_like({51, 0, 0, 255}));
}

TEST_P(Looks, ASoftParticleFadesByItsDistanceFromTheScene) {
    // A wall 12 from the eye, in the depths of a projection from 1 to 21.
    camera = perspective_camera({.eye{0, 0, 10}, .near_distance = 1, .far_distance = 21}, size);
    const std::vector<float> depths(std::size_t{64} * 48, (1 - 1 / 12.0F) / (1 - 1 / 21.0F));
    GLuint wall = 0;
    glGenTextures(1, &wall);
    glBindTexture(GL_TEXTURE_2D, wall);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 64, 48, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 depths.data());
    const std::string puff = one(R"("size": 4)", R"("softness": 8)");
    EXPECT_THAT(pixel_at(show(puff, 1, {.depth_texture = wall}), 32, 24),
                looks_like(grey(2.0 / 8)));
    EXPECT_EQ(pixel_at(show(puff), 32, 24), white);
    glDeleteTextures(1, &wall);
}

TEST_P(Looks, DistortionShiftsWhatIsBehindItAndLeavesTheHostsUnitsAlone) {
    images["rightward"] = image_of(1, {{255, 128, 255, 255}});
    const Image image = show(
        one(R"("size": 30, "rotation": 180)", R"("distortion": 6, "height": 0.2)", "rightward") +
        "}, {" + one(R"("size": 40)", R"("width": 0.1)"));
    EXPECT_THAT(pixel_at(image, 26, 24), looks_like(white));
    EXPECT_THAT(pixel_at(image, 32, 24), looks_like(black));
    EXPECT_EQ(pixel_at(image, 32, 10), white);
    GLint bound = -1;
    glActiveTexture(GL_TEXTURE2);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    EXPECT_EQ(bound, 0);
}

TEST_P(Looks, AMeshThatDoesNotLoadIsAnErrorAndACube) {
    World world;
    world.play(effect_of(one(R"("size": 8)", R"("type": "mesh", "mesh": "absent.obj")")));
    images["white"] = image_of(1, {white});
    world.step();
    EXPECT_THAT(renderer->draw(world.draw_list(camera), camera).error().text(),
                testing::StartsWith("absent.obj: "));
    EXPECT_EQ(box_of(read(), white), (Box{28, 20, 36, 28}));
}

} // namespace
} // namespace motes::test
