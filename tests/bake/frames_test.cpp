#include "bake/baking.hpp"

#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>

#include <numeric>

namespace motes::test {
namespace {

using testing::HasSubstr;

constexpr const char* fire_and_smoke = R"(
    {"emit": {"rate": 30}, "start": {"size": 14, "speed": 12, "spread": 60, "position": [0, -6],
     "color": [0.1, 0.1, 0.12, 0.5]}},
    {"emit": {"rate": 10}, "start": {"size": 12, "speed": 9, "spread": 180,
     "color": [1, 0.5, 0.1, 0.15]}, "draw": {"blend": "add"}})";

/// A lasting square that circles the origin. It is never born again, so it cannot be wrapped.
constexpr const char* orbiter = R"json({"emit": {"bursts": [{"count": 8}]},
    "start": {"life": 9999, "size": 5, "color": "#fff8",
              "attributes": {"phase": {"min": 0, "max": 6}}},
    "update": [{"type": "set", "attribute": "position",
                "value": ["11 * cos(age + phase)", "11 * sin(age + phase)", 0]}],
    "draw": {"blend": "add"}})json";

Box drawn_box(const Image& image) {
    return box_where(image, [](Pixel pixel) { return pixel[3] > 0; });
}

double light_of(const Image& image) {
    return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0);
}

/// The take at one second, drawn by the renderer over a background, in half floats.
std::vector<float> direct_render(const bake::Take& take, const Camera& camera, Color background) {
    auto screen = value_of(gl::Offscreen::create({.size = camera.viewport, .half_float = true}));
    auto renderer = value_of(gl::Renderer::create());
    World world;
    world.play(take.effect, take.options);
    for (int step = 0; step < 60; ++step) world.step();
    EXPECT_TRUE(screen.clear(background));
    EXPECT_TRUE(renderer.draw(world.draw_list(camera), camera));
    return value_of(screen.read_premultiplied());
}

/// Checks that the step from the last frame to the first is like the others, and that the light
/// stays within this share of its mean.
void expect_seamless(const std::vector<Image>& images, double flicker) {
    double largest = 0;
    double mean = 0;
    for (std::size_t i = 0; i < images.size(); ++i) {
        if (i > 0) largest = std::max(largest, difference(images[i - 1], images[i]));
        mean += light_of(images[i]) / static_cast<double>(images.size());
    }
    EXPECT_THAT(difference(images.back(), images[0]),
                testing::AllOf(testing::Gt(0), testing::Le(1.2 * largest)));
    for (const Image& image : images) EXPECT_NEAR(light_of(image), mean, flicker * mean);
}

bake::Options short_loop() {
    bake::Options options = fixed_view();
    options.frames = 20;
    options.loop = true;
    options.premultiplied = true;
    return options;
}

TEST(BakedAlpha, FireAndSmokeLaidOverABackgroundMatchADirectRender) {
    const bake::Take take = take_of(fire_and_smoke);
    bake::Options options{.shot = {.size = {48, 48}}, .frames = 1, .start = 1, .supersample = 1};
    options.whole = true;
    const Frames straight = frames_of(take, options);
    options.premultiplied = true;
    const Image premultiplied = frames_of(take, options).images.at(0);
    EXPECT_EQ(pixel_at(premultiplied, 0, 0), Pixel{});
    EXPECT_NE(box_where(premultiplied, [](Pixel p) { return p[0] > p[3] + 10; }), Box{}) << "fire";
    EXPECT_NE(box_where(premultiplied, [](Pixel p) { return p[3] > p[0] + 90; }), Box{}) << "smoke";

    const std::array sky{0.2F, 0.4F, 0.6F};
    const auto on_sky = direct_render(take, straight.baked.camera, {sky[0], sky[1], sky[2], 1});
    const auto on_black = direct_render(take, straight.baked.camera, {0, 0, 0, 1});
    const std::vector<std::uint8_t>& plain = straight.images.at(0).pixels;
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const std::size_t alpha = i | 3U;
        if (i == alpha) continue;
        const double hidden = premultiplied.pixels[alpha];
        ASSERT_NEAR(premultiplied.pixels[i] + sky[i % 4] * (255 - hidden), 255 * on_sky[i], 2) << i;
        ASSERT_NEAR(plain[i] * plain[alpha] / 255.0, 255 * on_black[i], 2) << i;
    }
}

TEST(BakedAlpha, AStraightEdgeHasNoDarkFringe) {
    bake::Options options = fixed_view();
    options.frames = 1;
    const std::string glow =
        R"({"emit": {"bursts": [{"count": 1}]}, "start": {"size": 20, "color": "#f80"}})";
    const Image image = frames_of(take_of(glow), options).images.at(0);
    const Box box = drawn_box(image);
    // One clear pixel on either side has the colour too.
    for (int x = box.left - 1; x <= box.right; ++x) {
        const Pixel pixel = pixel_at(image, x, 16);
        EXPECT_THAT(pixel, looks_like({255, 136, 0, pixel[3]})) << x;
    }
}

TEST(BakedAlpha, SamplesAreClippedAndThenAveraged) {
    // The bright square covers a quarter of the last pixel of each of its rows.
    const bake::Take take =
        take_of(square(R"("size": 8, "position": [0.25, 0], "color": [9, 9, 9, 1])"));
    bake::Options options = fixed_view();
    options.frames = 1;
    options.premultiplied = true;
    options.supersample = 4;
    EXPECT_EQ(pixel_at(frames_of(take, options).images.at(0), 20, 16)[0], 64);
    options.supersample = 1;
    EXPECT_EQ(pixel_at(frames_of(take, options).images.at(0), 20, 16)[0], 0);
}

TEST(BakedLoop, AnEndlessEffectGivesTheSameBytesTwiceAndHasNoSeam) {
    const Frames frames = frames_of(take_of(spray), short_loop());
    EXPECT_EQ(frames.baked.seam, bake::Seam::wrapped);
    EXPECT_TRUE(frames_of(take_of(spray), short_loop()).images == frames.images);
    expect_seamless(frames.images, 0.15);

    bake::Options open = short_loop();
    open.loop = false;
    const std::vector<Image> cut = frames_of(take_of(spray), open).images;
    EXPECT_GT(difference(cut.back(), cut[0]), 3 * difference(cut[0], cut[1])) << "with no loop";
}

TEST(BakedLoop, ALoopingEffectKeepsItsBeat) {
    // Squares leave every half second and live for three beats, so three always show.
    bake::Options options = short_loop();
    options.frames.reset();
    options.shot.size = {64, 32};
    const char* beat = R"({"duration": 0.5, "loop": true, "emit": {"bursts": [{"count": 1}]},
        "start": {"life": 1.5, "size": 4, "position": [-24, 0], "velocity": [30, 0],
                  "color": "#fff4"}, "draw": {"texture": "builtin:square"}})";
    const Frames frames = frames_of(take_of(beat), options);
    ASSERT_EQ(frames.images.size(), 60U);
    EXPECT_EQ(frames.baked.seam, bake::Seam::wrapped);
    expect_seamless(frames.images, 0.02);
    for (std::size_t i = 15; i < 60; ++i)
        EXPECT_LT(difference(frames.images[i], frames.images[i - 15]), 0.01) << i;
}

TEST(BakedLoop, WhatNeverDiesIsCrossfadedWithNoDip) {
    const Frames frames = frames_of(take_of(orbiter), short_loop());
    EXPECT_EQ(frames.baked.seam, bake::Seam::crossfade);
    expect_seamless(frames.images, 0.05);
}

TEST(BakedLoop, BirthsThatReadTheClockAreCrossfaded) {
    const auto seam_of = [](const std::string& emit, const std::string& start) {
        bake::Options options = short_loop();
        options.frames = 6;
        options.fps = 6;
        const std::string emitter =
            R"({"emit": {"rate": 9)" + emit + R"(}, "start": {"size": 4)" + start + "}}";
        return frames_of(take_of(emitter), options).baked.seam;
    };
    for (const std::string field : {"life", "spread", "rotation", "spin", "inherit_velocity"}) {
        EXPECT_EQ(seam_of("", ", \"" + field + R"json(": "1 + sin(time) / 9")json"),
                  bake::Seam::crossfade)
            << field;
    }
    EXPECT_EQ(seam_of(R"(, "per_distance": "time")", ""), bake::Seam::crossfade);
    EXPECT_EQ(seam_of(R"json(, "bursts": [{"every": 1, "count": "min(time, 1)"}])json", ""),
              bake::Seam::crossfade);
    EXPECT_EQ(seam_of("", R"(, "attributes": {"lifetime": 1}, "life": "lifetime")"),
              bake::Seam::wrapped);
}

// If it were replayed, its prewarm would pop in at the start of each period.
TEST(BakedLoop, ANestedEffectIsCrossfaded) {
    const bake::Take take = take_of(R"({"effect": "fire"})");
    EXPECT_EQ(frames_of(take, short_loop()).baked.seam, bake::Seam::crossfade);
}

TEST(BakedLoop, AnEffectThatEndsPlaysOverItsOwnTail) {
    bake::Options options = short_loop();
    options.frames = 5;
    options.fps = 10;
    const bake::Take take =
        take_of(square(R"("life": 0.95, "size": 2, "position": [-10, 0], "velocity": [20, 0])"));
    const std::vector<Image> images = frames_of(take, options).images;
    // The new square is 2 pixels on in each frame, and the old one 10 pixels ahead of it.
    for (int i = 0; i < 5; ++i)
        EXPECT_EQ(drawn_box(images.at(i)), (Box{5 + 2 * i, 15, 17 + 2 * i, 17}));
}

TEST(BakedLoop, TheCameraFollowsAnEmitterThatMoves) {
    bake::Take take = take_of(spray);
    take.motion.velocity = {10, 0, 0};
    bake::Options options = short_loop();
    options.shot = {.size = {32, 32}};
    const Frames frames = frames_of(take, options);
    expect_seamless(frames.images, 0.2);
    EXPECT_GT(frames.baked.pivot_x, 0.6) << "the spray trails behind it";
}

TEST(BakedRange, HasThePixelsOfTheWholeJob) {
    for (const char* emitters : {spray, orbiter}) {
        for (const gl::PostOptions passes :
             {gl::PostOptions{}, {.bloom = 1, .afterimage_seconds = 0.05F}}) {
            bake::Options options{
                .shot = {.size = {16, 16}, .passes = passes}, .frames = 8, .fps = 25, .loop = true};
            const std::vector<Image> whole = frames_of(take_of(emitters), options).images;
            options.range = {{3, 5}};
            EXPECT_TRUE(frames_of(take_of(emitters), options).images ==
                        std::vector(&whole[3], &whole[6]));
        }
    }
}

TEST(BakedFraming, HoldsAllFramesAtAnyScaleAndFillsThePicture) {
    for (const char* start : {R"("size": 0.002, "velocity": [0.01, 0])",
                              R"("size": 200, "velocity": [1000, 0], "position": [9000, 0])"}) {
        const Frames frames =
            frames_of(take_of(square(start)), {.shot = {.size = {100, 50}}, .frames = 5});
        // Five sizes a second, for four fifths of a second, and a margin of a pixel and a half.
        EXPECT_NEAR(drawn_box(frames.images.at(0)).left, 3, 1) << start;
        EXPECT_NEAR(drawn_box(frames.images.at(0)).width(), 94.0 / 5, 2) << start;
        EXPECT_NEAR(drawn_box(frames.images.at(4)).right, 97, 1) << start;
    }
}

TEST(BakedFraming, FillsThePictureWithEveryKind) {
    for (const char* draw :
         {R"("type": "ribbon")", R"("type": "trail")", R"("type": "mesh", "mesh": "builtin:cube")",
          R"("facing": "velocity", "stretch": 1)"}) {
        const bake::Take take =
            take_of(R"({"emit": {"rate": 9}, "start": {"position": [70, 0], "velocity": [9, 0]},
            "draw": {"texture": "builtin:square", )" +
                    std::string(draw) + "}}");
        const Frames frames = frames_of(take, {.shot = {.size = {100, 50}}, .frames = 1});
        EXPECT_NEAR(drawn_box(frames.images.at(0)).left, 3, 1) << draw;
        EXPECT_NEAR(drawn_box(frames.images.at(0)).right, 97, 1) << draw;
        const bake::Still still = value_of(bake::draw_still(take, {.size = {100, 50}}));
        EXPECT_NEAR(drawn_box(still.image).width(), 90, 4) << draw;
    }
}

TEST(BakedFraming, HoldsParticlesWhoseSizeIsInPixels) {
    const char* pixels = R"("size_unit": "pixels", )";
    const bake::Take take = take_of(square(R"("size": 20)", pixels) + "," +
                                    square(R"("size": 20, "position": [5, 0])", pixels));
    const Box box =
        drawn_box(frames_of(take, {.shot = {.size = {64, 64}}, .frames = 1}).images.at(0));
    EXPECT_NEAR(box.height(), 20, 1);
    EXPECT_GT(box.left, 0);
    EXPECT_LT(box.right, 64);
}

TEST(BakedFraming, IsNotMisledByALeastSizeOnScreen) {
    const bake::Take take = take_of(square(R"("size": 1)", R"("min_pixels": 2, )"));
    EXPECT_GT(
        drawn_box(frames_of(take, {.shot = {.size = {64, 64}}, .frames = 1}).images.at(0)).height(),
        40);
}

TEST(BakedFraming, AHaloFadesOutBeforeTheEdge) {
    const bake::Take take = take_of(square(R"("color": [4, 4, 4, 1])"));
    const Image image =
        frames_of(take, {.shot = {.size = {64, 64}, .passes = {.bloom = 1}}, .frames = 1})
            .images.at(0);
    EXPECT_EQ(drawn_box(image), (Box{1, 1, 63, 63}));
}

TEST(BakedTiming, FitsAnEffectThatEnds) {
    const bake::Take take = take_of(square(R"("life": 0.5, "size": 4)"));
    bake::Options options = fixed_view();
    EXPECT_EQ(frames_of(take, options).baked.frames, 15);
    options.frames = 4;
    EXPECT_EQ(frames_of(take, options).baked.fps, 8);
    options.fps = 2;
    const Frames frames = frames_of(take, options);
    EXPECT_FALSE(frames.baked.empty);
    EXPECT_EQ(drawn_box(frames.images.at(2)), Box{});
}

TEST(BakedTiming, AnEndlessEffectStartsOnceItHasBuiltUp) {
    bake::Options options = fixed_view();
    options.frames = 1;
    EXPECT_GT(frames_of(take_of(spray), options).baked.start, 0.5);
}

TEST(BakeOptions, OneOutOfRangeIsNamed) {
    const auto error_of = [](const bake::Options& options) {
        const auto baked =
            bake::draw_frames(take_of(spray), options, [](int, const Image&) { return Status{}; });
        return baked ? "" : baked.error().message;
    };
    EXPECT_THAT(error_of({.frames = 0}), HasSubstr("frames must be from 1"));
    EXPECT_THAT(error_of({.fps = std::nan("")}), HasSubstr("fps must be"));
    EXPECT_THAT(error_of({.frames = 9999, .fps = 0.01}), HasSubstr("more than a day"));
    EXPECT_THAT(error_of({.frames = 4, .range = {{2, 4}}}), HasSubstr("which are 0-3"));
    EXPECT_THAT(error_of({.shot = {.size = {0, 8}}}), HasSubstr("each side"));
    EXPECT_THAT(error_of({.shot = {.size = {9000, 8}}}), HasSubstr("a frame is too large"));
    EXPECT_THAT(error_of({.shot = {.height = -1}}), HasSubstr("height"));
}

} // namespace
} // namespace motes::test
