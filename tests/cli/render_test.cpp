#include "cli/program.hpp"
#include "gl/picture.hpp"

#include <motes/image.hpp>
#include <motes/presets.hpp>

namespace motes::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* flat = R"("dimensions": 2, )";

/// An emitter of one burst of red squares.
std::string burst(int count, const std::string& start, const std::string& more = "") {
    return "{" + more + R"("emit": {"bursts": [{"count": )" + std::to_string(count) +
           R"(}]}, "draw": {"texture": "builtin:square"}, "start": {"color": "#f00", )" + start +
           "}}";
}

Box drawn_box(const Image& image, Pixel background = black) {
    return box_where(image, [=](Pixel pixel) { return pixel != background; });
}

class Render : public Program {
protected:
    Image render(const std::string& arguments) {
        EXPECT_EQ(output_of("render -o out.png --size 200x100 " + arguments), "");
        return *decode_image(contents_of(folder.path() / "out.png"));
    }

    Image on_black(const std::string& arguments) {
        return render(arguments + " --background black");
    }
};

TEST_F(Render, FramesAnEffectOfAnyScaleAndPlace) {
    for (const char* start : {R"("size": 0.001, "position": [0, 0.1, 0])",
                              R"("size": 500, "position": [9000, 0, 0])"}) {
        for (const char* dimensions : {flat, ""}) {
            write_effect("a.json", burst(1, start), dimensions);
            EXPECT_EQ(drawn_box(on_black("a.json")), (Box{55, 5, 145, 95})) << start << dimensions;
        }
    }
}

TEST_F(Render, ACloudFillsThePictureAndAStrayDoesNotShrinkIt) {
    const std::string cloud =
        burst(500, R"("size": 0.1)", R"("shape": {"type": "box", "size": [2, 4, 3]}, )");
    write_effect("a.json", cloud + ", " + burst(3, R"("size": 0.1, "position": [0, 900, 0])"));
    const Box box = drawn_box(on_black("a.json"));
    EXPECT_THAT(box.top, testing::AllOf(testing::Gt(0), testing::Le(5)));
    EXPECT_THAT(box.bottom, testing::AllOf(testing::Ge(95), testing::Lt(100)));
}

TEST_F(Render, SmallParticlesThatFlyFarAreSeenNearTheEmitter) {
    write_effect("a.json",
                 R"({"emit": {"rate": 10}, "start": {"life": 9, "color": "#f00"}, )"
                 R"("update": [{"type": "gravity"}], "draw": {"texture": "builtin:square"}})",
                 flat);
    // All of it is 400 units high, where a particle is a quarter of a pixel.
    EXPECT_GE(drawn_box(on_black("a.json --time 9")).width(), 2);
}

TEST_F(Render, AFaintSparseEffectShowsWithAnySeed) {
    write_effect("a.json",
                 R"({"emit": {"rate": 30}, "shape": {"type": "box", "size": [40, 60]},
                     "start": {"life": 0.5, "size": {"min": 0, "max": 3}},
                     "over_life": {"size": {"curve": [[0, 1], [0.2, 0.3], [1, 0]]},
                                   "alpha": {"curve": [[0, 0], [0.2, 0.1], [1, 0]]}},
                     "draw": {"texture": "builtin:white", "blend": "add"}})",
                 flat);
    const auto light = [&](const std::string& flags) {
        (void)output_of("render a.json -o out.png --size 400x400 --background black " + flags);
        const Image image = *decode_image(contents_of(folder.path() / "out.png"));
        int sum = 0;
        for (std::size_t i = 0; i < image.pixels.size(); i += 4) sum += image.pixels[i];
        return sum;
    };
    for (const char* seed : {"--seed 14", "--seed 15", "--seed 16", "--seed 18", "--seed 24"}) {
        const int of_whole_box = light(seed + std::string(" --center 0,0 --height 70"));
        EXPECT_GT(light(seed), 0.8 * of_whole_box) << seed;
    }
}

TEST_F(Render, SpecksThatAreFarApartAreNotAllLostBetweenThePixels) {
    write_effect("a.json",
                 burst(5, R"("size": 0.001)", R"("shape": {"type": "disc", "radius": 9}, )"), flat);
    EXPECT_GE(drawn_box(on_black("a.json")).width(), 2);
}

TEST_F(Render, TimeMoveAndAFixedViewPlaceAParticleExactly) {
    write_effect("a.json",
                 burst(1, R"("size": 10, "life": 9, "velocity": [0, 20])", R"("space": "local", )"),
                 flat);
    EXPECT_EQ(drawn_box(on_black("a.json --time 1.5 --move 40,0 --center 10,0 --height 100")),
              (Box{145, 15, 155, 25}));
}

TEST_F(Render, YawAndPitchTurnTheCamera) {
    write_effect("a.json", burst(1, R"("size": 10, "position": [30, 0])"), flat);
    const std::string fixed = "a.json --center 0,0 --height 100 ";
    EXPECT_EQ(drawn_box(on_black(fixed + "--yaw 180")), (Box{65, 45, 75, 55}));
    EXPECT_EQ(drawn_box(on_black(fixed + "--yaw 90 --pitch 90")), (Box{95, 75, 105, 85}));
}

TEST_F(Render, WithNoTimeItFindsABriefLateEffect) {
    write_effect("a.json", burst(1, R"("life": 0.05)", R"("delay": 17.3, )"));
    EXPECT_EQ(pixel_at(render("a.json"), 100, 50), red);
}

TEST_F(Render, WithNoTimeABurstHasSpreadOut) {
    write_effect("a.json", burst(20, R"("size": 1, "speed": 20, "spread": 180)"), flat);
    EXPECT_EQ(pixel_at(on_black("a.json"), 100, 50), black);
}

TEST_F(Render, AnEffectThatEmitsByDistanceIsMoved) {
    write_effect("a.json", R"({"emit": {"per_distance": 10}})");
    EXPECT_GT(drawn_box(on_black("a.json")).height(), 30);
}

TEST_F(Render, TheBackgroundIsDarkOrAsAsked) {
    write_effect("a.json", burst(1, R"("life": 1)"));
    const Pixel dark = pixel_at(render("a.json"), 0, 0);
    EXPECT_LT(std::max({dark[0], dark[1], dark[2]}), 40);
    EXPECT_EQ(dark[3], 255);
    EXPECT_EQ(pixel_at(render("a.json --background '#204060'"), 0, 0), (Pixel{32, 64, 96, 255}));
    const Image clear = render("a.json --background transparent");
    EXPECT_EQ(pixel_at(clear, 0, 0), Pixel{});
    EXPECT_EQ(pixel_at(clear, 100, 50), red);
}

TEST_F(Render, TheSeedAndParametersDecideThePicture) {
    const Image first = render("sparks --seed 5");
    EXPECT_TRUE(render("sparks --seed 5") == first);
    EXPECT_FALSE(render("sparks --seed 6") == first);
    write_effect("a.json", R"({"emit": {"rate": "n"}})", R"("parameters": {"n": 0}, )");
    EXPECT_NE(drawn_box(on_black("a.json --set n=9")), Box{});
}

TEST_F(Render, ThePassesAreOffUntilAskedFor) {
    write_effect("a.json",
                 R"({"emit": {"bursts": [{"count": 1}]}, "draw": {"texture": "builtin:square"},
        "start": {"color": [2, 0, 0, 1], "size": 10, "life": 9, "velocity": [60, 0]}})",
                 flat);
    const std::string fixed = "a.json --time 1 --center 60,0 --height 100 ";
    EXPECT_EQ(drawn_box(on_black(fixed)), (Box{95, 45, 105, 55}));
    EXPECT_GT(pixel_at(on_black(fixed + "--bloom 1"), 100, 60)[0], 10);
    EXPECT_GT(pixel_at(on_black(fixed + "--tone-map"), 100, 50)[1], 10);
    // Its back passed here half a second ago.
    EXPECT_NEAR(pixel_at(on_black(fixed + "--afterimage 0.5"), 65, 50)[0], 2 * 25.5, 6);
}

TEST_F(Render, AnEmptyFrameIsWrittenWithAWarning) {
    write_effect("a.json", burst(1, R"("life": 1)"));
    const Outcome outcome = motes("render a.json -o out.png --time 5 --background black");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::HasSubstr("no particle shows at 5 s"));
    EXPECT_EQ(drawn_box(*decode_image(contents_of(folder.path() / "out.png"))), Box{});
}

TEST_F(Render, AFailureLeavesTheOutputAsItWas) {
    folder.write("out.png", "old");
    write_effect("a.json", R"({"draw": {"texture": "lost.png"}})");
    expect_refusal("render a.json -o out.png", 1, "lost.png");
    expect_refusal("render fire -o out.png --set nothing=1", 2, "nothing");
    expect_refusal("render fire -o a.json", 2, ".png");
    expect_refusal("render fire -o no/out.png --size 8x8", 1, "no/out.png");
    EXPECT_EQ(contents_of(folder.path() / "out.png"), "old");
}

TEST_F(Render, ShowsEveryPreset) {
    for (const Preset& preset : presets()) {
        const Box box = drawn_box(on_black(std::string(preset.name)));
        EXPECT_TRUE(box.height() > 60 || box.width() > 120) << preset.name << ": " << box;
    }
}

TEST_F(Render, ShowsEveryPlistOfTheCorpus) {
    const fs::path corpus = fs::path(MOTES_SOURCE_DIR) / "../shared/corpus/plist";
    if (!fs::exists(corpus)) GTEST_SKIP() << "there is no corpus at " << corpus;
    for (const auto& entry : fs::recursive_directory_iterator(corpus)) {
        const fs::path& file = entry.path();
        if (file.extension() != ".plist") continue;
        const Outcome outcome = motes("render -o out.png --size 128x128 --background black " +
                                      shell_word(file.string()));
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const Box box =
            box_where(*decode_image(contents_of(folder.path() / "out.png")),
                      [](Pixel pixel) { return std::max({pixel[0], pixel[1], pixel[2]}) > 8; });
        EXPECT_GT(std::max(box.width(), box.height()), 32) << file;
    }
}

} // namespace
} // namespace motes::test
