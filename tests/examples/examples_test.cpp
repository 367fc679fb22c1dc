#include "support/shell.hpp"

#include <motes/effect_file.hpp>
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

std::vector<fs::path> files_in(const char* folder, const char* extension) {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::recursive_directory_iterator(root / folder)) {
        if (file.extension() == extension) files.push_back(file);
    }
    return files;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> files = files_in("docs", ".md");
    files.insert(files.end(), {root / "README.md", root / "CONTRIBUTING.md"});
    return files;
}

std::string without_indents(const std::string& text) {
    std::string flush;
    for (const std::string& line : split(text))
        flush += line.substr(std::min(line.find_first_not_of(' '), line.size())) + '\n';
    return flush;
}

/// Each part of the text that lies between `open` and the next `close`.
std::vector<std::string> between(const std::string& text, const std::string& open,
                                 const std::string& close) {
    std::vector<std::string> parts;
    for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
        at += open.size();
        parts.push_back(text.substr(at, text.find(close, at) - at));
    }
    return parts;
}

/// Checks that a page's blocks of code in a language stand in examples/, and counts them.
std::size_t expect_blocks_in_examples(const fs::path& page, const std::string& language) {
    std::string examples;
    for (const fs::path& file : files_in("examples", ("." + language).c_str()))
        examples += without_indents(contents_of(file));
    const auto blocks = between(contents_of(page), "```" + language + "\n", "```");
    for (const std::string& block : blocks)
        EXPECT_NE(examples.find(without_indents(block)), std::string::npos) << page << '\n'
                                                                            << block;
    return blocks.size();
}

TEST(Examples, ModifiersBurnsAMeshThatWaves) {
    EXPECT_EQ(run_example({}, "modifiers"), "the flag burns\n");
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

TEST(Examples, RollbackCatchesUpWithThePeer) {
    EXPECT_EQ(run_example({}, "rollback"), "in step with the peer\n");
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
    const std::vector<fs::path> effects = files_in("examples/materials", ".json");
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

TEST(Docs, EachStepOfTheTutorialPlays) {
    const std::vector<fs::path> steps = files_in("examples/tutorial", ".json");
    EXPECT_GE(expect_blocks_in_examples(root / "docs/tutorial.md", "json"), steps.size());
    for (const fs::path& step : steps) {
        const auto effect = load_effect(step);
        ASSERT_TRUE(effect) << effect.error().text();
        World world;
        world.play(*effect);
        world.advance(0.25);
        EXPECT_GT(world.counts().live, 0U) << step;
    }
}

TEST(Docs, TheRocketBurstsWhereItsFlightEnds) {
    EXPECT_GT(expect_blocks_in_examples(root / "docs/composition.md", "json"), 0U);
    EXPECT_TRUE(load_effect(root / "examples/composition/camp.json"));
    const auto rocket = load_effect(root / "examples/composition/rocket.json");
    ASSERT_TRUE(rocket) << rocket.error().text();
    World world;
    const Instance instance = world.play(*rocket);
    for (int frame = 0; frame < 90; ++frame) world.advance(1.0 / 60);
    const auto flash = world.particles(instance, *rocket->find_emitter("finale/flash"));
    ASSERT_EQ(flash.size(), 1U);
    EXPECT_NEAR(flash[0].position.x, 2.5 * 1.4, 1e-3);
    EXPECT_NEAR(flash[0].position.y, 12 * 1.4 - 3 * 1.4 * 1.4, 1e-3);
}

TEST(Docs, EachBlockOfCodeStandsInAnExample) {
    for (const char* language : {"cpp", "c", "py", "cs"}) {
        std::size_t blocks = 0;
        for (const fs::path& page : pages()) blocks += expect_blocks_in_examples(page, language);
        EXPECT_GT(blocks, 0U) << language;
    }
}

TEST(Docs, LinksLeadToFiles) {
    for (const fs::path& page : pages()) {
        for (const std::string& link : between(contents_of(page), "](", ")")) {
            const bool is_lambda = link.find(' ') != std::string::npos;
            if (is_lambda || link.starts_with("http")) continue;
            EXPECT_TRUE(fs::exists(page.parent_path() / link.substr(0, link.find('#'))))
                << page << " links to " << link;
        }
    }
}

} // namespace
} // namespace motes::test
