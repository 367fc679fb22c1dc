#include "support/shell.hpp"

#include <motes/image.hpp>

#include <gmock/gmock.h>

#include <numbers>

namespace motes::test {
namespace {

using testing::ElementsAre;

/// Runs a recipe, checks that its picture shows more than the dim props, and gives its lines.
std::vector<std::string> run_recipe(const std::string& name) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "out.png";
    const Outcome outcome =
        run_shell(MOTES_SOURCE_DIR "/examples/recipes",
                  shell_word(MOTES_BIN_DIR "/example-" + name) + ' ' + shell_word(file.string()));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const auto picture = decode_image(contents_of(file));
    int bright = 0;
    for (std::size_t i = 0; picture && i < picture->pixels.size(); i += 4)
        bright += picture->pixels[i] > 180 || picture->pixels[i + 2] > 180 ? 1 : 0;
    EXPECT_GT(bright, 100);
    return split(outcome.out);
}

// The ball has a radius of 1, and its centre is 6 m from the muzzle.
TEST(Recipes, TheBeamEndsAtItsRangeOrAtWhatItHits) {
    EXPECT_THAT(run_recipe("beam"), ElementsAre("20 m, no sparks", "5 m, sparks"));
}

TEST(Recipes, EveryHomingMissileHitsTheMovingEnemy) {
    EXPECT_THAT(run_recipe("homing"), ElementsAre("12 missiles hit"));
}

// The blade's middle goes half way round a circle of radius 0.7, at 20 points a metre.
TEST(Recipes, TheWeaponLeavesATrailOnlyWhileItSwings) {
    const std::vector<std::string> lines = run_recipe("weapon_trail");
    EXPECT_EQ(lines.at(0), "0 points");
    EXPECT_NEAR(std::stoi(lines.at(1)), std::numbers::pi * 0.7 * 20, 2);
}

// 12,000 flakes fill a box 16 wide. They are counted in two balls of radius 3.
TEST(Recipes, SnowIsAsDenseAheadOfAFastCameraAsBehindIt) {
    const double expected = 12'000 * (4 * std::numbers::pi * 27 / 3) / (16 * 16 * 16);
    const std::vector<std::string> lines = run_recipe("weather");
    EXPECT_NEAR(std::stoi(lines.at(0)), expected, expected / 5);
    EXPECT_NEAR(std::stoi(lines.at(1)), expected, expected / 5);
}

TEST(Recipes, RollbackCatchesUpWithThePeer) {
    EXPECT_THAT(run_recipe("rollback"), ElementsAre("out of sync", "in sync"));
}

} // namespace
} // namespace motes::test
