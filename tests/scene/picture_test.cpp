#include "gl/picture.hpp"
#include "scene/staging.hpp"

#include <motes/effect_file.hpp>

namespace motes::scene {
namespace {

using test::looks_like;
using test::pixel_at;

/// A scene that draws what a test says.
struct Sketch : Scene {
    std::function<void(Canvas&)> in_world = [](Canvas&) {};
    std::function<void(Overlay&)> on_screen = [](Overlay&) {};

    void draw(Canvas& canvas) const override { in_world(canvas); }
    void draw_overlay(Overlay& overlay) const override { on_screen(overlay); }
};

/// The screen is 64 by 36 of the world's units, and as many pixels.
class Pictures : public testing::Test {
protected:
    Pictures() {
        sketch.view = flat_view(64);
        sketch.view.screen = {64, 36};
    }

    /// One square particle, with these further fields of `draw`.
    void add_particle(Vec3 at, Color color, const std::string& draw = {}) {
        const auto effect =
            read_effect(R"({"motes": 1, "emitters": [{"start": {"life": 99, "size": 8}, )"
                        R"("draw": {"texture": "builtin:white", )" +
                        draw + "}}]}");
        const NewParticle particle{.position = at, .color = color};
        sketch.world().add_particles(sketch.world().play(*effect), 0, {&particle, 1});
    }

    Image picture(Viewport size = {64, 36}, int steps = 1) {
        stage.step_limit = stage.steps() + steps;
        Result<Image> image = run_offscreen(stage, size);
        if (!image) throw std::runtime_error(image.error().text());
        return *std::move(image);
    }

    static auto grey(double share) {
        const auto level = static_cast<int>(std::lround(255 * share));
        return looks_like({level, level, level, 255});
    }

    Assets assets;
    Stage stage{assets, std::make_unique<Sketch>()};
    Sketch& sketch = static_cast<Sketch&>(stage.scene());
    const Texture& white = assets.texture("builtin:white");
    const Model& cube = assets.model("builtin:cube");
    const float cube_side = cube.bounds.max.x - cube.bounds.min.x;
};

TEST_F(Pictures, SpritesAndParticlesOfOneTextureAreOneCallInTheirOrder) {
    add_particle({}, {0, 1, 0});
    sketch.in_world = [&](Canvas& canvas) {
        canvas.sprite(white, {}, {.size = {4, 4}, .color = {0, 0, 1}});
        canvas.sprite(white, {}, {.size = {12, 12}, .color = {1, 0, 0}, .layer = -1});
    };
    const Image image = picture();
    EXPECT_EQ(stage.frame({64, 36}).world.blended.batches.size(), 1U);
    EXPECT_EQ(test::box_of(image, test::red), (test::Box{26, 12, 38, 24}));
    EXPECT_EQ(test::box_of(image, test::green), (test::Box{28, 14, 36, 22}));
    EXPECT_EQ(test::box_of(image, test::blue), (test::Box{30, 16, 34, 20}));
}

TEST_F(Pictures, SpritesOfALayerAreGroupedByTextureAndBlend) {
    sketch.in_world = [&](Canvas& canvas) {
        for (int i = 0; i < 10; ++i) {
            canvas.sprite(white, {}, {});
            canvas.sprite(white, {}, {.blend = blend::add});
            canvas.sprite(assets.texture("builtin:star"), {}, {});
        }
    };
    EXPECT_EQ(stage.frame({64, 36}).world.blended.batches.size(), 3U);
}

TEST_F(Pictures, ASpriteWithNoPlaceLeavesTheOthersFromFarToNear) {
    Canvas canvas;
    canvas.start({});
    for (int i = 0; i < 100; ++i) {
        const float z = i % 7 == 3 ? std::nanf("") : static_cast<float>(i * 37 % 100);
        canvas.sprite(white, {0, 0, z}, {});
    }
    std::vector<float> depths;
    for (const Sprite& sprite : canvas.finish({}).blended.batches[0].sprites()) {
        if (!std::isnan(sprite.position.z)) depths.push_back(sprite.position.z);
    }
    EXPECT_EQ(depths.size(), 86U);
    EXPECT_TRUE(std::ranges::is_sorted(depths));
}

TEST(Batcher, TakesBatchesOfAnyStrideAndStylesWithRecordsOrNoTexture) {
    const std::array<Billboard, 3> records{{{{1}}, {{2}}, {{3}}}};
    const Batch every_other{.data = records.data(), .stride = 2 * sizeof(Billboard), .count = 2};
    Batcher batcher;
    batcher.start({});
    batcher.add({{&every_other, 1}});
    batcher.add({.gpu = {.buffer = 5}}, Sprite{.position = {4}});
    const DrawList list = batcher.finish();
    ASSERT_EQ(list.batches.size(), 1U);
    const auto at = [](float x) { return testing::Field(&Sprite::position, Vec3{x}); };
    const std::span sprites = list.batches[0].sprites();
    EXPECT_THAT(std::vector(sprites.begin(), sprites.end()),
                testing::ElementsAre(at(1), at(3), at(4)));
}

TEST_F(Pictures, AModelsDepthHidesAndSoftensParticles) {
    sketch.in_world = [&](Canvas& canvas) {
        canvas.model(cube, {.position = {0, 0, -20}, .scale = 40 / cube_side},
                     {.shading = Shading::unlit, .color = {0, 0, 0}});
    };
    add_particle({-12, 0, -1}, {});
    add_particle({0, 0, 1}, {}, R"("softness": 4)");
    add_particle({12, 0, 5}, {}, R"("softness": 4)");
    const Image image = picture();
    EXPECT_THAT(pixel_at(image, 20, 18), grey(0));
    EXPECT_THAT(pixel_at(image, 32, 18), grey(0.25));
    EXPECT_THAT(pixel_at(image, 44, 18), grey(1));
}

TEST_F(Pictures, EachShadingFollowsItsFormula) {
    // The light is 60 degrees from the faces that are seen, and so is its reflection.
    sketch.light = {.direction = {std::sqrt(0.75F), 0, -0.5F},
                    .color = {0.4F, 0.4F, 0.4F},
                    .ambient = {0.1F, 0.1F, 0.1F}};
    sketch.in_world = [&](Canvas& canvas) {
        float x = -24;
        for (const Shading shading :
             {Shading::unlit, Shading::lambert, Shading::phong, Shading::sprite}) {
            const float alpha = shading == Shading::sprite ? 0.5F : 1;
            canvas.model(cube,
                         {.position = {std::exchange(x, x + 16), 0, 0}, .scale = 8 / cube_side},
                         {shading, {0.8F, 0.8F, 0.8F, alpha}, 1, 2});
        }
    };
    const Image image = picture();
    EXPECT_THAT(pixel_at(image, 8, 18), grey(0.8));
    EXPECT_THAT(pixel_at(image, 24, 18), grey(0.8 * (0.1 + 0.4 * 0.5)));
    EXPECT_THAT(pixel_at(image, 40, 18), grey(0.8 * (0.1 + 0.4 * 0.5) + 0.4 * 0.5 * 0.5));
    EXPECT_THAT(pixel_at(image, 56, 18), grey(0.8 * 0.75)); // Two faces, each half clear.
}

TEST_F(Pictures, FogHidesWhatIsLitByItsDistance) {
    sketch.view = {.eye = {0, 0, 50}, .screen = {64, 36}};
    sketch.light = {.color = {0, 0, 0}, .ambient = {0, 0, 0}, .fog = {1, 1, 1}, .fog_distance = 40};
    sketch.in_world = [&](Canvas& canvas) { canvas.model(cube, {.scale = 20 / cube_side}); };
    EXPECT_THAT(pixel_at(picture(), 32, 18), grey(1 - std::exp(-1.0)));
}

TEST_F(Pictures, SmoothEdgesBlurASlantAndLeaveFlatColourAlone) {
    sketch.in_world = [&](Canvas& canvas) {
        canvas.sprite(white, {}, {.size = {24, 24}, .degrees = 10});
    };
    const auto greys = [&](const Image& image) {
        return std::ranges::count_if(image.pixels,
                                     [](int part) { return part > 20 && part < 235; }) /
               3;
    };
    EXPECT_EQ(greys(picture()), 0);
    sketch.passes.smooth_edges = true;
    const Image image = picture();
    EXPECT_GT(greys(image), 30);
    EXPECT_EQ(pixel_at(image, 32, 18), test::white);
    EXPECT_EQ(pixel_at(image, 5, 18), test::black);
}

TEST_F(Pictures, ASkyboxShowsTheColourPaintedForEachDirection) {
    const auto color_toward = [](Vec3 way) {
        return Color{0.5F + way.x / 2, 0.5F + way.y / 2, 0.5F + way.z / 2};
    };
    const Texture& sky = assets.texture("sky", [&] { return paint_skybox(64, color_toward); });
    sketch.spawn().add<SkyboxComponent>(sky);
    for (const Vec3 way :
         {Vec3{3, 1, 2}, {-3, 2, 1}, {1, 3, -2}, {2, -3, 1}, {-2, 1, 3}, {1, -2, -3}}) {
        sketch.view = {.eye = {}, .target = way, .screen = {65, 37}};
        const Color wanted = color_toward(normalize(way));
        const auto level = [](float part) { return static_cast<int>(std::lround(255 * part)); };
        EXPECT_THAT(pixel_at(picture({65, 37}), 32, 18),
                    looks_like({level(wanted.r), level(wanted.g), level(wanted.b), 255}));
    }
}

TEST_F(Pictures, TheScreenFitsAnyWindowAndTextIsAsLargeAsItSays) {
    sketch.background = {0, 0, 1};
    const TextStyle style{.size = 10};
    Actor& label = sketch.spawn();
    label.position = {0, 5, 0};
    label.add<TextComponent>("Hé\xff"
                             "E",
                             style);
    const Image image = picture({256, 400});
    EXPECT_EQ(test::box_of(image, test::blue), (test::Box{0, 128, 256, 272}));
    const test::Box ink = test::box_where(image, [](test::Pixel pixel) { return pixel[0] > 128; });
    EXPECT_NEAR(ink.top, 160, 1);
    EXPECT_NEAR(ink.bottom, 200, 1);
    EXPECT_NEAR(ink.width(), 4 * text_width("H??E", style), 8);
}

TEST(PackColor, IsPremultipliedAndFinite) {
    const auto round_trip = [](Color color) {
        return unpack_color(Sprite{.color = pack_color(color)});
    };
    EXPECT_THAT(round_trip({4, 1, 0x1p-20F, 0.5F}), testing::ElementsAre(2, 0.5F, 0x1p-21F, 0.5F));
    EXPECT_THAT(round_trip({HUGE_VALF, -1, NAN, 2}), testing::ElementsAre(65504, 0, 0, 1));
}

} // namespace
} // namespace motes::scene
