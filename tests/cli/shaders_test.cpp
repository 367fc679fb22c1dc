#include "cli/program.hpp"

namespace motes::test {
namespace {

class ShadersCommand : public Program {
protected:
    [[nodiscard]] std::size_t count_files(const std::string& ending) const {
        std::size_t count = 0;
        for (const auto& file :
             std::filesystem::recursive_directory_iterator(folder.path() / "out"))
            count += file.path().string().ends_with(ending) ? 1 : 0;
        return count;
    }
};

TEST_F(ShadersCommand, WritesEachLanguageIntoOneFolder) {
    write_effect("plain.json", R"({"emit": {"rate": 1}})");
    for (const std::string language : {"glsl", "glsl-es", "spirv", "hlsl", "msl"}) {
        EXPECT_EQ(output_of("shaders plain.json -o out/new --fog no --language " + language),
                  "out/new/plain." + language + ".json\n");
    }
    // There is one for each colour space.
    for (const char* ending : {".vert.spv", ".frag.spv", ".frag.hlsl", ".frag.metal"})
        EXPECT_EQ(count_files(ending), 2U) << ending;
    EXPECT_EQ(count_files(".frag"), 4U);
}

TEST_F(ShadersCommand, WritesNothingUnlessItCanWriteAll) {
    expect_refusal("shaders fire lost.json -o out", 1, "lost.json");
    expect_refusal("shaders fire -o out --language wgsl", 2, "--language");
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "out"));

    folder.write("out/smoke.glsl.json/in the way", "");
    expect_refusal("shaders fire smoke -o out", 1, "smoke.glsl.json");
    EXPECT_EQ(count_files(""), 2U);
    expect_refusal("shaders fire -o 'out/smoke.glsl.json/in the way'", 1,
                   "cannot make this folder");
}

TEST_F(ShadersCommand, NeverReplacesAnEffect) {
    write_effect("a.json", "{}");
    write_effect("a.glsl.json", "{}");
    expect_refusal("shaders a.json a.glsl.json -o .", 1, "a.glsl.json");
}

} // namespace
} // namespace motes::test
