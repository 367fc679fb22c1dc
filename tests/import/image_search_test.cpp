#include "import/import_test_base.hpp"

#include <motes/effect_file.hpp>

namespace motes::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

class FindingImages : public ImportTest {
protected:
    void SetUp() override {
        ImportTest::SetUp();
        file_name = "game/effects/boss/a.plist";
        fs::create_directories(folder / "game/effects/boss");
    }

    fs::path put(const std::string& name, std::array<int, 4> color) {
        fs::create_directories((folder / name).parent_path());
        return write(name, plain_png(2, 2, color));
    }

    static PlistKeys naming(const std::string& path) {
        return {{"textureFileName", xml_string(path)}, {"textureImageData", ""}};
    }

    std::array<int, 4> color_of(const std::string& path) {
        return sprites_at(import_keys(naming(path)).effect, 0.1).at(0).texel;
    }
};

TEST_F(FindingImages, LooksInTheUsualFoldersAndInAnyCaseAndSaysWhere) {
    const std::vector<std::array<std::string, 3>> cases{
        {"Dot.PNG", "game/effects/boss/dot.png", "dot.png"},
        {"dot.png", "game/effects/boss/Textures/dot.png", "Textures/dot.png"},
        {"dot.png", "game/effects/dot.png", "../dot.png"},
        {"dot.png", "game/effects/img/DOT.png", "../img/DOT.png"},
        {"dot.png", "game/images/particles/dot.png", "../../images/particles/dot.png"},
        {"dot.png", "game/img/boss/dot.png", "../../img/boss/dot.png"},
        {"..\\odd\\dot.png", "game/effects/odd/dot.png", "../odd/dot.png"},
        {"C:\\Users\\Ann\\Game\\Odd\\dot.png", "game/odd/dot.png", "../../odd/dot.png"},
        {"/Users/ann/work/odd/dot.png", "game/odd/dot.png", "../../odd/dot.png"},
        {"odd/dot", "game/odd/dot.png", "../../odd/dot.png"}};
    for (const auto& [named, place, found] : cases) {
        const fs::path file = put(place, red);
        EXPECT_EQ(color_of(named), red) << place;
        EXPECT_THAT(warnings_of(naming(named)), ElementsAre(EndsWith("found as '" + found + "'")));
        fs::remove(file);
    }
}

TEST_F(FindingImages, TheNearestAndTheExactNameWinButAGivenFolderComesFirst) {
    put("game/img/dot.png", blue);
    put("game/effects/boss/DOT.png", green);
    EXPECT_EQ(color_of("dot.png"), green);
    put("game/effects/boss/dot.png", red);
    EXPECT_EQ(color_of("dot.png"), red);
    options.image_folders = {folder / "game/img"};
    EXPECT_EQ(color_of("dot.png"), blue);
    EXPECT_THAT(warnings_of(naming("dot.png")), IsEmpty());
    options.image_folders = {folder / "none"};
    EXPECT_THAT(error_of(plist_text()), HasSubstr("no such folder"));
}

TEST_F(FindingImages, AGuessDoesNotDisplaceAnEmbeddedImage) {
    put("game/img/dot.png", blue);
    const Imported imported = import_keys({{"textureFileName", xml_string("dot.png")}});
    EXPECT_TRUE(imported.effect.source().emitters[0].draw.texture.starts_with("data:"));
    EXPECT_THAT(imported.warnings, IsEmpty());
}

TEST_F(FindingImages, OneFoundElsewhereIsCopiedAndNeitherItNorTheEffectIsSavedOver) {
    const fs::path image = put("game/img/dot.png", red);
    const Effect effect = import_keys(naming("dot.png")).effect.source();
    for (const fs::path& input : {image, folder / file_name}) {
        EXPECT_THAT(save_effect(effect, input).error().message, HasSubstr("reads this file"));
        EXPECT_THAT(save_with_textures(effect, input).error().message,
                    HasSubstr("reads this file"));
    }
    ASSERT_TRUE(save_with_textures(effect, folder / "out.json"));
    EXPECT_EQ(load_effect(folder / "out.json")->source().emitters[0].draw.texture, "dot.png");
}

TEST_F(FindingImages, AnImporterListsAFolderOnceForAllItsEffects) {
    const fs::path effect = write(file_name, plist_text(naming("dot.png")));
    const auto texture_from = [&](Importer& importer) {
        return importer.import_effect(effect)->effect.source().emitters[0].draw.texture;
    };
    Importer early;
    EXPECT_EQ(texture_from(early), "builtin:soft");
    put("game/effects/boss/DOT.png", green);
    Importer late;
    EXPECT_EQ(texture_from(early), "builtin:soft");
    EXPECT_EQ(texture_from(late), "DOT.png");
}

} // namespace
} // namespace motes::test
