#include "support/shell.hpp"

#include <motes/image.hpp>
#include <motes/presets.hpp>
#include <motes/world.hpp>

#include <gmock/gmock.h>

#include <algorithm>

namespace motes::test {
namespace {

namespace fs = std::filesystem;

const fs::path root = MOTES_SOURCE_DIR;

std::string run_example(const ScratchFolder& folder, const std::string& name,
                        const std::string& arguments = "") {
    const Outcome outcome =
        run_shell(folder.path(), shell_word(MOTES_BIN_DIR "/example-" + name) + ' ' + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
}

TEST(Examples, ModifiersBurnsAMeshThatWaves) {
    EXPECT_EQ(run_example({}, "modifiers"), "the flag burns\n");
}

TEST(Examples, MinimalCHasSomethingToDraw) {
    EXPECT_THAT(run_example({}, "minimal"), testing::MatchesRegex("[1-9] batches\n"));
}

TEST(Examples, DrawDataPrintsAPicture) {
    const std::string picture = run_example({}, "draw_data");
    EXPECT_EQ(split(picture).size(), 24U);
    EXPECT_GT(std::ranges::count_if(picture, [](char shade) { return shade > ' '; }), 100);
    EXPECT_GT(std::ranges::count(picture, ' '), 100);
}

TEST(Examples, TourDoesWhatTheDocsSay) {
    // Embers that start at 180 cm, at 2 to 4 m/s, are under a metre higher after a quarter second.
    EXPECT_THAT(
        split(run_example({}, "tour")),
        testing::ElementsAre("200 embers in a second", "effect 42 has ended", "2 grains placed",
                             testing::MatchesRegex("embers have risen to 2[3-7][0-9].* cm"),
                             "0 of 1 asleep", "1 of 1 asleep",
                             testing::MatchesRegex("an empty world takes [1-9][0-9]+ bytes")));
}

// Each enemy takes four bullets of 25. Those fired in the last quarter second are within the
// shield.
TEST(Examples, BulletsFellTheEnemiesInTurn) {
    const std::vector<std::string> lines = split(run_example({}, "bullets"));
    EXPECT_EQ(lines, (std::vector<std::string>{
                         "enemy 1 falls to bullet 3", "enemy 2 falls to bullet 7",
                         "enemy 3 falls to bullet 11", "the shield stops 2 bullets"}));
}

// The crate is a quarter as wide as the hail.
TEST(Examples, Box2dStopsEveryStone) {
    const std::vector<std::string> parts = split(run_example({}, "box2d"), ',');
    EXPECT_EQ(std::stoi(parts.at(0)) + std::stoi(parts.at(1)), 1000);
    EXPECT_NEAR(std::stoi(parts.at(1)), 250, 50);
}

TEST(Examples, TenLinesDrawFire) {
    const ScratchFolder folder;
    run_example(folder, "ten_lines");
    const auto picture = decode_image(contents_of(folder.path() / "fire.png"));
    ASSERT_TRUE(picture);
    int fiery = 0;
    for (std::size_t i = 0; i < picture->pixels.size(); i += 4)
        fiery += picture->pixels[i] > 200 && picture->pixels[i + 2] < 100 ? 1 : 0;
    EXPECT_GT(fiery, 200);
}

// The image is read once to emit from, and once to draw.
TEST(Examples, ArchiveGivesEveryFile) {
    EXPECT_EQ(run_example({}, "archive"),
              "reading effects/logo.json\nreading art/logo.png\nreading art/logo.png\n");
}

TEST(Examples, ShadersOfEachMaterialCompileForVulkan) {
    const std::vector<fs::path> effects(fs::directory_iterator(root / "examples/materials"), {});
    EXPECT_FALSE(effects.empty());
    for (const fs::path& effect : effects) {
        const ScratchFolder folder;
        EXPECT_NE(run_example(folder, "shaders", shell_word(effect.string()) + " ."), "");
        const Outcome outcome = run_shell(
            folder.path(), "for file in *.vert *.frag; do glslangValidator -V $file || exit; done");
        EXPECT_EQ(outcome.status, 0) << effect << '\n' << outcome.out << outcome.err;
    }
}

TEST(Examples, GpuPlaysSnowThere) {
    const std::string said = run_example({}, "gpu");
    EXPECT_GT(std::stoi(said), 100);
    EXPECT_TRUE(said.ends_with(" particles on the GPU\n")) << said;
}

TEST(Examples, ImportPlaysAPlist) {
    if (!fs::exists(MOTES_BIN_DIR "/example-import")) GTEST_SKIP() << "MOTES_IMPORT is off";
    const ScratchFolder folder;
    folder.write("Galaxy.plist", "<plist><dict><key>maxParticles</key><real>40</real>"
                                 "<key>particleLifespan</key><real>4</real>"
                                 "<key>duration</key><real>-1</real></dict></plist>");
    EXPECT_EQ(run_example(folder, "import"), "2 particles after a quarter of a second\n");
}

// Three stones of half a metre land where the camera looks, and stay.
TEST(Examples, PlainCImportsCountsHitsAndDraws) {
    if (!fs::exists(MOTES_BIN_DIR "/example-picture")) GTEST_SKIP() << "MOTES_IMPORT is off";
    const ScratchFolder folder;
    folder.write("stones.json",
                 R"({"motes": 1, "colliders": [{"type": "plane", "point": [0, 1, 0]}],
        "emitters": [{"emit": {"bursts": [{"count": 3}]}, "draw": {"type": "disc"},
        "start": {"position": [0, 2, 0], "life": 9, "size": 0.5, "color": "#f00"},
        "update": [{"type": "gravity"}, {"type": "collide", "response": "stick", "report": true}]}]})");
    EXPECT_EQ(run_example(folder, "picture", "stones.json out.png"),
              "3 hits, the largest 50 cm wide\n");
    const auto picture = decode_image(contents_of(folder.path() / "out.png"));
    ASSERT_TRUE(picture);
    EXPECT_EQ(picture->pixels[std::size_t{4} * (128 * 256 + 128)], 255);
    EXPECT_EQ(picture->pixels[0], 0);
}

// In 40 steps the player goes 4 units, and so meets the first two stars.
TEST(Examples, ScenePlaysWithNoWindow) {
    if (!fs::exists(MOTES_BIN_DIR "/example-scene")) GTEST_SKIP() << "MOTES_SCENE is off";
    EXPECT_EQ(run_shell(root, shell_word(MOTES_BIN_DIR "/example-scene") + " test").out,
              "1 star left\n");
}

TEST(Examples, GlLoopDrawsItsFramesWithNoError) {
    const Outcome outcome = run_shell(
        root, "SDL_VIDEODRIVER=offscreen " + shell_word(MOTES_BIN_DIR "/example-gl_loop") + " 5");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

// The bubbles are at the left, the fire in the middle, and the yellow stars at the right.
TEST(Examples, PlainCDrawsWithSdl) {
    const ScratchFolder folder;
    run_example(folder, "sdl_2d", "out.bmp");
    const std::string file = contents_of(folder.path() / "out.bmp");
    constexpr std::size_t width = 960;
    constexpr std::size_t bytes = 3 * width * 540;
    ASSERT_GT(file.size(), bytes);
    std::array<int, 3> blue{};
    std::array<int, 3> warm{};
    for (std::size_t i = 0; i < bytes; i += 3) {
        const auto* bgr = reinterpret_cast<const std::uint8_t*>(&file[file.size() - bytes + i]);
        const std::size_t third = i / 3 % width * 3 / width;
        blue[third] += bgr[0] > bgr[2] + 50 ? 1 : 0;
        warm[third] += bgr[2] > bgr[0] + 100 ? 1 : 0;
    }
    EXPECT_GT(blue[0], 1000);
    EXPECT_EQ(warm[0], 0);
    EXPECT_GT(warm[1], 1000);
    EXPECT_GT(warm[2], 1000);
}

TEST(Presets, PlayAlikeAwayFromTheOrigin) {
    const auto live_at = [](const CompiledEffect& effect, Vec3 position) {
        World world;
        world.play(effect, {.position = position, .seed = 1});
        double sum = 0;
        for (int step = 0; step < 60; ++step) {
            world.step();
            sum += static_cast<double>(world.counts().live);
        }
        return sum;
    };
    for (const Preset& preset : presets()) {
        const auto effect = load_preset(preset.name);
        ASSERT_TRUE(effect);
        const double at_home = live_at(*effect, {});
        EXPECT_GT(at_home, 0) << preset.name;
        EXPECT_NEAR(live_at(*effect, {30, -20, 10}), at_home, at_home / 100) << preset.name;
    }
}

} // namespace
} // namespace motes::test
