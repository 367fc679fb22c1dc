#include "bake/baking.hpp"
#include "core/effect/tree.hpp"
#include "graphics/bake/palette.hpp"
#include "support/scratch_folder.hpp"

#include <motes/file.hpp>
#include <motes/image.hpp>

#include <webp/demux.h>

#include <map>

namespace motes::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class BakedFiles : public testing::Test {
protected:
    BakedFiles() {
        options.frames = 5;
        options.start = 1;
    }

    Result<bake::Baked> write(const std::string& name, const bake::OnProgress& on_progress = {}) {
        return bake::write_frames(take, options, folder.path() / name, on_progress);
    }

    std::string error_of(const std::string& name) {
        const auto baked = write(name);
        return baked ? "" : baked.error().text();
    }

    [[nodiscard]] std::string bytes_of(const std::string& name) const {
        return contents_of(folder.path() / name);
    }

    /// The regular files of the folder, hidden ones included.
    [[nodiscard]] std::map<std::string, std::string> all_files() const {
        std::map<std::string, std::string> files;
        for (const fs::path& file : fs::directory_iterator(folder.path())) {
            if (fs::is_regular_file(file)) files[file.filename().string()] = contents_of(file);
        }
        return files;
    }

    ScratchFolder folder;
    bake::Take take = take_of(spray);
    bake::Options options = fixed_view();
};

/// The value that these keys lead to.
const detail::Node& field(const detail::Node& root, const std::vector<std::string>& keys) {
    const detail::Node* node = &root;
    for (const std::string& key : keys) {
        node = node->find(key);
        if (node == nullptr) throw std::runtime_error("there is no key " + key);
    }
    return *node;
}

/// The delay of each frame of a GIF, from its graphic control blocks.
std::vector<int> gif_delays(const std::string& gif) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(gif.at(at)); };
    std::vector<int> delays;
    std::size_t at = 13 + 3 * (std::size_t{2} << (byte(10) & 7U));
    while (gif.at(at) != ';') {
        if (gif.compare(at, 2, "!\xf9") == 0) delays.push_back(byte(at + 4) + 256 * byte(at + 5));
        at += gif[at] == '!' ? 2 : 11;
        while (byte(at) != 0) at += byte(at) + 1;
        ++at;
    }
    return delays;
}

TEST_F(BakedFiles, TheAtlasLeadsToEachFrameAndPaddingRepeatsItsEdge) {
    options.padding = 2;
    options.columns = 3;
    options.shot.center = Vec3{8, 4, 0};
    const std::string stem = "a \"b\\\" é";
    ASSERT_TRUE(write(stem + ".png"));
    const Image sheet = value_of(decode_image(bytes_of(stem + ".png")));
    const detail::Node atlas = value_of(detail::parse_tree(bytes_of(stem + ".json")));
    EXPECT_EQ(field(atlas, {"meta", "image"}).text, stem + ".png");
    EXPECT_EQ(std::stoul(field(atlas, {"meta", "size", "w"}).text), 3 * 36U);
    EXPECT_EQ(std::stoul(field(atlas, {"meta", "size", "h"}).text), sheet.height);

    const std::vector<Image> images = frames_of(take, options).images;
    const std::vector<detail::Node> names = field(atlas, {"animations", stem}).children;
    ASSERT_EQ(names.size(), images.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto number = [&](const char* group, const char* key) {
            return std::stod(field(atlas, {"frames", names[i].text, group, key}).text);
        };
        for (const char* point : {"pivot", "anchor"}) {
            EXPECT_EQ(number(point, "x"), 0.5 - 8.0 / 32);
            EXPECT_EQ(number(point, "y"), 0.5 + 4.0 / 32);
        }
        EXPECT_EQ(number("frame", "w"), 32);
        const auto left = static_cast<int>(number("frame", "x"));
        const auto top = static_cast<int>(number("frame", "y"));
        for (int y = -2; y < 34; ++y) {
            for (int x = -2; x < 34; ++x) {
                ASSERT_EQ(pixel_at(sheet, left + x, top + y),
                          pixel_at(images[i], std::clamp(x, 0, 31), std::clamp(y, 0, 31)));
            }
        }
    }
}

TEST_F(BakedFiles, AnAtlasDoesNotReplaceAnEffectOfItsName) {
    folder.write("a.json", R"({"motes": 1, "emitters": []})");
    EXPECT_THAT(value_of(write("a.png")).files,
                ElementsAre(folder.path() / "a.png", folder.path() / "a.atlas.json"));
    EXPECT_THAT(bytes_of("a.json"), HasSubstr("emitters"));
}

TEST_F(BakedFiles, AnAtlasReplacesNothingButAnAtlas) {
    constexpr const char* from_pixi = R"({"lifetime": {"min": 1, "max": 1}, "behaviors": []})";
    folder.write("a.json", from_pixi);
    EXPECT_EQ(value_of(write("a.png")).files.back(), folder.path() / "a.atlas.json");
    EXPECT_EQ(bytes_of("a.json"), from_pixi);
    for (int again = 0; again < 2; ++again)
        EXPECT_EQ(value_of(write("b.png")).files.back(), folder.path() / "b.json");
}

TEST_F(BakedFiles, RangesOfASequenceAddUpToTheWhole) {
    ASSERT_TRUE(write("f###.png"));
    const auto whole = all_files();
    EXPECT_EQ(whole.size(), 5U);
    EXPECT_TRUE(value_of(decode_image(whole.at("f004.png"))) == frames_of(take, options).images[4]);
    for (const auto& file : whole) fs::remove(folder.path() / file.first);
    for (const bake::FrameRange range : {bake::FrameRange{2, 4}, {0, 1}}) {
        options.range = range;
        ASSERT_TRUE(write("f%03d.png"));
    }
    EXPECT_TRUE(all_files() == whole);
}

TEST_F(BakedFiles, AShorterSequenceRemovesOnlyTheFramesThatABakeLeft) {
    options.frames = 9;
    ASSERT_TRUE(write("f##.png"));
    ASSERT_TRUE(write("g##.png"));
    folder.write("f05.png", *encode_png(*decode_image(bytes_of("f05.png"))));
    fs::copy(folder.path() / "f08.png", folder.path() / "f20.png");
    fs::copy(folder.path() / "f08.png", folder.path() / "f008.png");
    take = take_of(R"({"draw": {"texture": ")" + (folder.path() / "f07.png").string() + "\"}}");
    auto expected = all_files();
    for (const char* stale : {"f03.png", "f04.png", "f06.png", "f08.png"}) expected.erase(stale);

    options.frames = 3;
    options.range = bake::FrameRange{1, 1};
    const bake::Baked baked = value_of(write("f##.png"));
    expected["f01.png"] = bytes_of("f01.png");
    EXPECT_TRUE(all_files() == expected);
    EXPECT_THAT(baked.warnings.at(0).text(), HasSubstr("f05.png: "));
}

TEST_F(BakedFiles, TheEffectsOwnFilesAreRefusedBeforeAnythingIsDrawn) {
    folder.write("f3.png", *encode_png({1, 1, {255, 255, 255, 255}}));
    const std::string text = R"({"motes": 1,
        "emitters": [{"name": "spriteSourceSize", "draw": {"texture": "f3.png"}}]})";
    take.effect = value_of(load_effect(folder.write("e.json", text)));
    folder.write("e.atlas.json", "someone's own");
    const auto before = all_files();
    for (const char* name : {"f3.png", "f#.png", "e.png"}) {
        const auto baked = write(name, [](const bake::Progress& progress) {
            EXPECT_EQ(progress.stage, bake::Stage::planning);
            return true;
        });
        ASSERT_FALSE(baked) << name;
        EXPECT_THAT(baked.error().message, HasSubstr("choose another name"));
    }
    EXPECT_TRUE(all_files() == before);
}

TEST_F(BakedFiles, ALosslessWebpHasTheFramesAndTheirTimes) {
    options.quality = 100;
    options.shot.background = {0, 0, 0.2F, 1};
    ASSERT_TRUE(write("a.webp"));
    const std::string bytes = bytes_of("a.webp");
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    std::vector<int> ends;
    for (const Image& image : frames_of(take, options).images) {
        std::uint8_t* pixels = nullptr;
        ASSERT_TRUE(WebPAnimDecoderGetNext(decoder.get(), &pixels, &ends.emplace_back()));
        EXPECT_TRUE(std::equal(image.pixels.begin(), image.pixels.end(), pixels));
    }
    EXPECT_THAT(ends, ElementsAre(33, 67, 100, 133, 167));
}

TEST_F(BakedFiles, AShortEffectInManyFramesKeepsItsSpeedInABrowser) {
    take = take_of(square(R"("life": 0.25, "size": 8, "velocity": [60, 0])"));
    options = fixed_view();
    options.frames = 64;
    // The last frame is at the last step in which it shows.
    EXPECT_EQ(value_of(write("a.png")).fps, 63 * 60 / 14);

    EXPECT_THAT(value_of(write("a.gif")).warnings.at(0).message, HasSubstr("12 of the 64 frames"));
    EXPECT_THAT(gif_delays(bytes_of("a.gif")), testing::Each(testing::Ge(2)));

    const bake::Baked baked = value_of(write("a.webp"));
    const std::string bytes = bytes_of("a.webp");
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    int last = 0;
    std::uint8_t* pixels = nullptr;
    for (int end = 0; WebPAnimDecoderGetNext(decoder.get(), &pixels, &end) != 0; last = end)
        EXPECT_GT(end - last, 10);
    EXPECT_NEAR(last, 64'000 / baked.fps, 1);
}

TEST_F(BakedFiles, AGifKeepsTheMeanRate) {
    for (const float alpha : {0.0F, 1.0F}) {
        options.shot.background.a = alpha;
        ASSERT_TRUE(write("a.gif"));
        EXPECT_THAT(gif_delays(bytes_of("a.gif")), ElementsAre(3, 4, 3, 3, 4));
    }
}

TEST_F(BakedFiles, AGifsPaletteIsCloseAndHasTheBackgroundExactly) {
    options.shot.background = {0.1F, 0.2F, 0.3F, 1};
    const std::vector<Image> images = frames_of(take, options).images;
    const std::vector<bake::Rgb> palette = bake::choose_palette(images, 255);
    Image shown{32, 32};
    for (const std::uint8_t index : bake::Dither(palette).apply(images[2], false)) {
        const auto [r, g, b] = palette.at(index);
        shown.pixels.insert(shown.pixels.end(), {r, g, b, 255});
    }
    // An even palette of as many colours would be off by about 10 levels.
    EXPECT_LT(difference(shown, images[2]), 2);
    EXPECT_EQ(pixel_at(shown, 0, 0), pixel_at(images[2], 0, 0));
}

TEST_F(BakedFiles, EachFormatGivesTheSameBytesTwice) {
    options.loop = true;
    const auto write_all = [&] {
        for (const char* name : {"a.png", "a#.png", "a.gif", "a.webp"}) EXPECT_TRUE(write(name));
        return all_files();
    };
    const auto first = write_all();
    EXPECT_EQ(first.size(), 9U);
    EXPECT_TRUE(write_all() == first);
}

TEST_F(BakedFiles, WhatAFormatCannotHoldIsRefusedAndTheOldFilesStay) {
    for (const char* name : {"a.png", "a.json", "a.gif", "a.webp"}) folder.write(name, "old");
    const auto before = all_files();
    options = {.shot = {.size = {2048, 2048}}, .frames = 65};
    EXPECT_THAT(error_of("a.png"),
                HasSubstr("a.png: the sheet is too large: 65 frames of 2048x2048"));
    EXPECT_THAT(error_of("a.gif"), HasSubstr("the GIF is too large"));
    options = {.fps = 100};
    EXPECT_THAT(error_of("a.webp"), HasSubstr("at most 90 frames a second"));
    options = {.shot = {.size = {16384, 1}}, .fps = 60, .supersample = 1};
    EXPECT_THAT(error_of("a.webp"), HasSubstr("at most 16383"));
    EXPECT_THAT(error_of("a.gif"), HasSubstr("at most 50 frames a second"));
    options.premultiplied = true;
    EXPECT_THAT(error_of("a.webp"), HasSubstr("only PNG"));
    EXPECT_THAT(error_of("no/a.png"), HasSubstr("no such folder"));
    EXPECT_TRUE(all_files() == before);
}

TEST_F(BakedFiles, AFullDiskAtTheLastFileLeavesThoseBeforeIt) {
    for (const char* name : {"a.png", "f0.png", "f3.png"}) folder.write(name, "old");
    for (const char* name : {"a.json", "f4.png"})
        fs::create_symlink("/dev/full", folder.path() / name);
    const auto before = all_files();
    EXPECT_THAT(error_of("a.png"), HasSubstr("a.json: cannot write the file: No space left"));
    EXPECT_THAT(error_of("f#.png"), HasSubstr("f4.png: cannot write the file: No space left"));
    EXPECT_TRUE(all_files() == before);
}

TEST_F(BakedFiles, ABadMeshIsNamedAndTheOldFilesStay) {
    for (const char* name : {"a.png", "a.json"}) folder.write(name, "old");
    const std::string mesh =
        folder.write("bad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n").string();
    const auto before = all_files();
    take = take_of(R"({"emit": {"rate": 9}, "draw": {"type": "mesh", "mesh": ")" + mesh + "\"}}");
    EXPECT_THAT(error_of("a.png"), HasSubstr("bad.obj:4: cannot read the mesh"));
    EXPECT_TRUE(all_files() == before);
}

TEST_F(BakedFiles, ACancelAtAnyStageLeavesTheOldFiles) {
    for (const char* name : {"a.png", "a.json", "f0.png", "a.gif"}) folder.write(name, "old");
    const auto before = all_files();
    options = {.shot = {.size = {8, 8}}, .frames = 3};
    using enum bake::Stage;
    for (const char* name : {"a.png", "f#.png", "a.gif"}) {
        for (const bake::Stage stage : {planning, framing, drawing, writing}) {
            const auto baked = write(name, [=](const bake::Progress& progress) {
                return progress.stage != stage || progress.done < progress.total - 1;
            });
            ASSERT_FALSE(baked) << name;
            EXPECT_THAT(baked.error().message, HasSubstr("interrupted"));
            EXPECT_TRUE(all_files() == before) << name;
        }
    }
}

TEST_F(BakedFiles, ASetThatCannotAllBeRenamedIsPutBack) {
    folder.write("old", "old");
    const auto before = all_files();
    FileSet files;
    for (const char* name : {"old", "new", "taken"})
        ASSERT_TRUE(files.add(folder.path() / name, "x"));
    fs::create_directory(folder.path() / "taken");
    EXPECT_THAT(files.commit().error().text(), HasSubstr("taken: cannot write"));
    EXPECT_TRUE(all_files() == before);
}

} // namespace
} // namespace motes::test
