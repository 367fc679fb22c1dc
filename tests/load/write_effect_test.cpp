#include "load/samples.hpp"
#include "support/scratch_folder.hpp"

#include <motes/effect_file.hpp>

#include <gmock/gmock.h>

namespace motes {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(WriteEffect, SamplesAndPresetsReadBackEqual) {
    for (const std::string& text : test::valid_files()) {
        const Effect effect = read_effect(text)->source();
        const auto again = read_effect(*write_effect(effect));
        ASSERT_TRUE(again) << again.error().text();
        EXPECT_TRUE(again->source() == effect) << text;
    }
}

TEST(WriteEffect, RefusesWhatCouldNotBeReadBack) {
    Emitter emitter;
    emitter.start.size = "1 +";
    EXPECT_EQ(write_effect({.emitters = {emitter}}).error().field, "emitters[0].start.size");

    emitter.start.size = 1;
    for (int i = 0; i < 40; ++i) emitter.start.size = Value::choose({emitter.start.size});
    EXPECT_THAT(write_effect({.emitters = {emitter}}).error().message, HasSubstr("limit of 64"));
}

class SaveEffect : public testing::Test {
protected:
    SaveEffect() {
        fs::create_directories(folder.path() / "a/art");
        fs::create_directories(folder.path() / "b/deep");
        EXPECT_TRUE(write_file(folder.path() / "a/art/x.png", ""));
    }

    /// The texture of an effect of the folder "a", once it is saved as `file` and loaded.
    [[nodiscard]] std::string saved_texture(const std::string& texture, const char* file) const {
        const Effect effect{.emitters = {{.draw = {.texture = texture}}},
                            .folder = folder.path() / "a"};
        EXPECT_TRUE(save_effect(effect, folder.path() / file));
        const auto loaded = load_effect(folder.path() / file);
        return loaded ? loaded->source().emitters[0].draw.texture : loaded.error().text();
    }

    test::ScratchFolder folder;
};

TEST_F(SaveEffect, TexturePathsLeadToTheSameImages) {
    EXPECT_EQ(saved_texture("./art/x.png", "a/fx.json"), "./art/x.png");
    EXPECT_EQ(saved_texture("art/x.png", "fx.json"), "a/art/x.png");
    EXPECT_EQ(saved_texture("art/x.png", "a/art/fx.json"), "x.png");
    EXPECT_EQ(saved_texture("art/x.png", "b/fx.json"), "../a/art/x.png");
    fs::create_directory_symlink("b/deep", folder.path() / "link");
    EXPECT_EQ(saved_texture("art/x.png", "link/fx.json"), "../../a/art/x.png");
}

TEST_F(SaveEffect, OtherTexturesStayAsTheyAre) {
    const std::string absolute = (folder.path() / "a/art/x.png").string();
    for (const char* texture : {"builtin:glow", "data:;base64,AA", absolute.c_str()}) {
        EXPECT_EQ(saved_texture(texture, "b/fx.json"), texture);
    }
}

TEST_F(SaveEffect, InvalidEffectLeavesTheFileAsItWas) {
    ASSERT_TRUE(write_file(folder.path() / "fx.json", "old"));
    EXPECT_FALSE(save_effect({.dimensions = 4}, folder.path() / "fx.json"));
    EXPECT_EQ(*read_file(folder.path() / "fx.json"), "old");
}

} // namespace
} // namespace motes
