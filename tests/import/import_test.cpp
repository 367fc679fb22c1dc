#include "core/effect/base64.hpp"
#include "image/sample_files.hpp"
#include "import/import_test_base.hpp"

#include <motes/effect_file.hpp>
#include <motes/file.hpp>
#include <motes/image.hpp>

#include <set>

namespace motes::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using Import = ImportTest;

std::string effect_with_texture(const std::string& texture) {
    return "{\"motes\": 1, \"emitters\": [{\"draw\": {\"texture\":\n  \"" + texture + "\"}}]}";
}

TEST_F(Import, TheFormatIsToldByContentAndNotByName) {
    EXPECT_EQ(import_effect(write("a.json", plist_text()))->format, "cocos");
    EXPECT_EQ(import_effect(write("a.plist", effect_with_texture("builtin:glow")))->format,
              "motes");
}

TEST_F(Import, AFileThatIsNotThereIsNamed) {
    EXPECT_THAT(import_effect(folder / "gone.plist").error().text(), HasSubstr("gone.plist: "));
}

TEST_F(Import, ATextureOfOurOwnFormatThatDoesNotDecodeIsAnErrorAtItsPlace) {
    const auto at_texture = [](const char* cause) {
        return AllOf(StartsWith("effect.plist:2:3: "), HasSubstr(cause));
    };
    EXPECT_THAT(error_of(effect_with_texture("dot.png")), at_texture("dot.png"));
    write("dot.png", "words");
    EXPECT_THAT(error_of(effect_with_texture("dot.png")), at_texture("not a PNG"));
    EXPECT_THAT(error_of(effect_with_texture("data:image/png;base64,Zm9v")),
                at_texture("not a PNG"));
    write("dot.png", tiff_file(sample_image()));
    EXPECT_EQ(error_of(effect_with_texture("dot.png")), "no error");
}

// These images hold no pixels, so an error about the limit shows that neither was decoded.
TEST_F(Import, TexturesPastTheLimitTogetherAreRefusedBeforeAnyIsDecoded) {
    write("a.png", png_file({.width = 16384, .height = 8192}));
    write("b.png", png_file({.width = 16384, .height = 8193}));
    write("c.png", png_file({.width = 8192, .height = 16384}));
    const auto effect_of_two = [](const std::string& second) {
        return R"({"motes": 1, "emitters": [{"draw": {"texture": "a.png"}},)"
               "\n"
               R"({"draw": {"texture": ")" +
               second + "\"}}]}";
    };
    EXPECT_THAT(error_of(effect_of_two("b.png")),
                AllOf(StartsWith("effect.plist:2:22: "), HasSubstr("limit of 268435456 pixels")));
    EXPECT_THAT(error_of(effect_of_two("c.png")),
                AllOf(StartsWith("effect.plist:1:48: "), HasSubstr("a.png: the image is damaged")));
    EXPECT_THAT(warnings_in(R"({"lifetime": {"min": 1, "max": 1}, "behaviors": [
                    {"type": "textureRandom", "config": {"textures": ["a.png", "b.png"]}}]})"),
                testing::ElementsAre(HasSubstr("damaged"), HasSubstr("limit of 268435456 pixels")));
}

TEST_F(Import, AScaleMultipliesEveryLengthAndNothingElse) {
    const PlistKeys keys{{"speed", "30"},
                         {"gravityy", "-20"},
                         {"radialAcceleration", "9"},
                         {"sourcePositionVariancex", "8"},
                         {"rotationEnd", "90"}};
    const Particle full = play(keys, 0.5).at(0);
    options.scale = 0.25;
    const Particle small = play(keys, 0.5).at(0);
    EXPECT_THAT(small, is_at(full.position.x / 4, full.position.y / 4));
    EXPECT_EQ(small.size, 2.5);
    EXPECT_EQ(small.rotation, full.rotation);
    options.scale = 0;
    EXPECT_THAT(error_of(plist_text()), HasSubstr("the scale is 0"));
}

TEST_F(Import, OnlyOtherToolsEffectsAreForeign) {
    EXPECT_TRUE(is_foreign_effect(write("a", plist_text())));
    EXPECT_TRUE(is_foreign_effect(write("a", plist_text().substr(0, 60))));
    EXPECT_TRUE(is_foreign_effect(write("a", R"({"lifetime": {"min": 1)")));
    EXPECT_FALSE(is_foreign_effect(write("a", plist_text({{"maxParticles", ""}}))));
    EXPECT_FALSE(is_foreign_effect(write("a", "<map/>")));
    EXPECT_FALSE(is_foreign_effect(write("a", R"({"motes": 1, "parameters": {"lifetime": 1}})")));
    EXPECT_FALSE(is_foreign_effect(folder / "gone"));
}

TEST_F(Import, SavedTexturesLieBesideTheEffectAndReplaceNoOtherImage) {
    namespace fs = std::filesystem;
    write("out.png", "someone's own");
    fs::create_symlink(folder / "elsewhere.png", folder / "out-2.png");
    const Effect effect = import_keys({}).effect.source();
    for (int time = 0; time < 2; ++time) {
        ASSERT_TRUE(save_with_textures(effect, folder / "out.json"));
        EXPECT_EQ(load_effect(folder / "out.json")->source().emitters[0].draw.texture, "out-3.png");
    }
    EXPECT_EQ(*read_file(folder / "out.png"), "someone's own");
    EXPECT_EQ(*decode_image(*read_file(folder / "out-3.png")), sample_image());
    EXPECT_FALSE(fs::exists(folder / "elsewhere.png"));

    fs::create_directory(folder / "taken.json");
    EXPECT_FALSE(save_with_textures(effect, folder / "taken.json"));
    EXPECT_FALSE(fs::exists(folder / "taken.png"));
}

/// Of two seconds of play.
std::pair<std::uint64_t, Counts> outcome_of(const CompiledEffect& effect) {
    World world;
    world.play(effect, {.seed = 1});
    for (int step = 0; step < 120; ++step) world.step();
    return {world.hash(), world.counts()};
}

TEST_F(Import, EveryPublishedEffectPlaysAndPlaysTheSameOnceSaved) {
    const std::filesystem::path corpus = MOTES_SOURCE_DIR "/../shared/corpus";
    if (!std::filesystem::exists(corpus)) GTEST_SKIP() << "there is no corpus at " << corpus;
    std::set<std::string> formats;
    for (const auto& file : std::filesystem::recursive_directory_iterator(corpus)) {
        if (!is_foreign_effect(file.path())) continue;
        SCOPED_TRACE(file.path());
        const Result<Imported> imported = import_effect(file.path());
        ASSERT_TRUE(imported) << imported.error().text();
        formats.insert(imported->format);
        const auto outcome = outcome_of(imported->effect);
        EXPECT_GT(outcome.second.spawned, 0);
        EXPECT_EQ(outcome.second.non_finite, 0);

        ASSERT_TRUE(save_with_textures(imported->effect.source(), folder / "saved.json"));
        const Result<Imported> saved = import_effect(folder / "saved.json");
        ASSERT_TRUE(saved) << saved.error().text();
        EXPECT_TRUE(outcome_of(saved->effect) == outcome);
        EXPECT_TRUE(particles_at(saved->effect, 0.25) == particles_at(imported->effect, 0.25));
    }
    EXPECT_THAT(formats, testing::ElementsAre("cocos", "libgdx", "pixi", "starling"));
}

TEST_F(Import, ManyImagesOfOneNameAreEachSavedOnce) {
    constexpr int count = 30;
    for (int i = 0; i < 2 * count; ++i) {
        const std::string png = plain_png(1, 1, {i % count, 0, 0, 255});
        const Effect effect{.emitters = {{.draw = {.texture = "data:image/png;name=dot;base64," +
                                                              detail::encode_base64(png)}}}};
        ASSERT_TRUE(save_with_textures(effect, folder / "out.json"));
        const std::string name =
            load_effect(folder / "out.json")->source().emitters[0].draw.texture;
        EXPECT_EQ(*read_file(folder / name), png);
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), count + 1);
}

} // namespace
} // namespace motes::test
