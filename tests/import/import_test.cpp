#include "image/sample_files.hpp"
#include "import/plist_test_base.hpp"

#include <motes/effect_file.hpp>

namespace motes::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using Import = PlistTest;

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

TEST_F(Import, EveryPublishedPlistPlaysAndPlaysTheSameOnceSaved) {
    const std::filesystem::path corpus = MOTES_SOURCE_DIR "/../shared/corpus/plist";
    if (!std::filesystem::exists(corpus)) GTEST_SKIP() << "there is no corpus at " << corpus;
    int count = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(corpus)) {
        if (file.path().extension() != ".plist") continue;
        SCOPED_TRACE(file.path());
        ++count;
        const Result<Imported> imported = import_effect(file.path());
        ASSERT_TRUE(imported) << imported.error().text();

        World world;
        world.play(imported->effect);
        for (int step = 0; step < 120; ++step) world.step();
        EXPECT_GT(world.counts().spawned, 0);
        EXPECT_EQ(world.counts().non_finite, 0);

        ASSERT_TRUE(save_effect(imported->effect.source(), folder / "saved.json"));
        const Result<Imported> saved = import_effect(folder / "saved.json");
        ASSERT_TRUE(saved) << saved.error().text();
        EXPECT_TRUE(particles_at(saved->effect, 0.5) == particles_at(imported->effect, 0.5));
    }
    EXPECT_GT(count, 0);
}

} // namespace
} // namespace motes::test
