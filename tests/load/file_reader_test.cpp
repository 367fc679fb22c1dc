#include "support/effects.hpp"

#include <motes/file.hpp>

#include <map>

namespace motes::test {
namespace {

FileReader archive_of(std::map<std::string, std::string, std::less<>> files) {
    return [files = std::move(files)](std::string_view path) -> Result<std::string> {
        const auto found = files.find(path);
        if (found == files.end()) return Error{"not in the archive"};
        return found->second;
    };
}

TEST(FileReader, IsGivenPathsAsAnArchiveHasThem) {
    const FileReader archive = archive_of({{"art/é.png", "bytes"}});
    for (const char* path : {"art/é.png", "./fx/../art//é.png", "fx\\..\\art\\é.png"}) {
        const Result<std::string> bytes = read_file_from(archive, path);
        EXPECT_EQ(bytes ? *bytes : bytes.error().text(), "bytes");
    }
}

TEST(FileReader, AFailureNamesTheFile) {
    const FileReader archive = archive_of({{"a", "12345"}, {"fx/bad.json", "{\n  ?"}});
    EXPECT_EQ(read_file_from(archive, "b").error().text(), "b: not in the archive");
    EXPECT_TRUE(read_file_from(archive, "a", 5));
    EXPECT_EQ(read_file_from(archive, "a", 4).error().text(),
              "a: the file is larger than the limit of 4 bytes");
    EXPECT_EQ(read_file_from({}, "a").error().file, "a");
    EXPECT_THAT(load_effect_from(archive, "fx/bad.json").error().text(),
                testing::StartsWith("fx/bad.json:2:3: "));
}

TEST(FileReader, AnEffectsTexturesAreNamedFromItsFolder) {
    const std::string text = effect_text(burst_of(1, R"("draw": {"texture": "../art/a.png"})"));
    const FileReader archive = archive_of({{"fx/a.json", text}, {"art/a.png", "image"}});
    const Result<CompiledEffect> effect = load_effect_from(archive, "fx/a.json");
    ASSERT_TRUE(effect) << effect.error().text();
    World world;
    world.play(*effect);
    world.step();
    EXPECT_TRUE(read_file_from(archive, world.draw_list({}).batches[0].texture->source));
}

} // namespace
} // namespace motes::test
