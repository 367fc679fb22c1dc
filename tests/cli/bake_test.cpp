#include "cli/program.hpp"
#include "gl/picture.hpp"
#include "support/process.hpp"

#include <motes/image.hpp>

#include <set>

namespace motes::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Bake : public Program {
protected:
    Bake() {
        write_effect("e.json",
                     R"({"emit": {"bursts": [{"count": 1}]}, "draw": {"texture": "builtin:square"},
                         "start": {"life": 2, "size": 4, "velocity": [8, 0], "color": "tint"}})",
                     R"("dimensions": 2, "parameters": {"tint": "#f00"}, )");
    }

    [[nodiscard]] Image image(const char* name) const {
        return *decode_image(contents_of(folder.path() / name));
    }

    [[nodiscard]] std::set<std::string> names() const {
        std::set<std::string> found;
        for (const fs::path& file : fs::directory_iterator(folder.path()))
            found.insert(file.filename());
        return found;
    }
};

TEST_F(Bake, WritesAClearSheetAndShowsProgress) {
    const Outcome outcome = motes("bake e.json -o a.png --frames 4 --size 32x16");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "a.png and a.json: 4 frames, 32x16, 2 a second\n");
    EXPECT_THAT(outcome.err, HasSubstr("drawing 4/4"));
    EXPECT_EQ(pixel_at(image("a.png"), 1, 1), Pixel{});
}

TEST_F(Bake, TheFlagsPlaceAParticleExactly) {
    EXPECT_EQ(
        output_of(
            "bake e.json -q -o 'f##.png' --frames 4 --fps 4 --start 0.25 --range 3 --size 32x16 "
            "--center 0,0 --height 16 --background black --set 'tint=#00f'"),
        "");
    EXPECT_THAT(names(), ElementsAre("e.json", "f03.png"));
    const Box box = box_where(image("f03.png"), [](Pixel p) { return p[2] > 0 && p[0] == 0; });
    EXPECT_EQ(box, (Box{22, 6, 26, 10}));
}

TEST_F(Bake, AWrongCallOrASheetTooLargeIsRefused) {
    folder.write("a.png", "old");
    expect_refusal("bake e.json -o a.jpg", 2, ".png, .gif or .webp");
    expect_refusal("bake e.json -o a.png --range 5-2", 2, "such as 0-15");
    expect_refusal("bake e.json -o a.png --set no=1", 2, "no");
    expect_refusal("bake e.json -o a.png --frames 999 --size 1024x1024", 1,
                   "the sheet is too large");
    EXPECT_EQ(contents_of(folder.path() / "a.png"), "old");
}

TEST_F(Bake, AFileThatDoesNotFitLeavesTheOldPair) {
    constexpr const char* old_atlas = R"({"frames": {"old": {"spriteSourceSize": {}}}})";
    folder.write("a.png", "old");
    folder.write("a.json", old_atlas);
    // There is room for the sheet, and not for the atlas.
    const Outcome outcome = run_shell(
        folder.path(), "ulimit -f 8; MESA_SHADER_CACHE_DISABLE=true " + shell_word(MOTES_PROGRAM) +
                           " bake e.json -q -o a.png --size 4x4");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("a.json: cannot write the file"));
    EXPECT_THAT(names(), ElementsAre("a.json", "a.png", "e.json"));
    EXPECT_EQ(contents_of(folder.path() / "a.png"), "old");
    EXPECT_EQ(contents_of(folder.path() / "a.json"), old_atlas);
}

TEST_F(Bake, CtrlCLeavesTheOldFramesAndNoOtherFile) {
    folder.write("f0.png", "old");
    Process baker(
        folder.path(),
        R"(sh -c 'echo $$ >id; exec "$0" "$@"' )" + shell_word(MOTES_PROGRAM) +
            " bake e.json -q -o 'f#.png' --frames 100000 --center 0,0 --height 9 2>errors");
    ASSERT_TRUE(eventually([&] { return names().size() > 5 || baker.status(); }));
    ASSERT_FALSE(baker.status());
    kill(std::stoi(contents_of(folder.path() / "id")), SIGINT);
    ASSERT_TRUE(eventually([&] { return baker.status().has_value(); }));
    EXPECT_EQ(baker.status(), 1);
    EXPECT_THAT(contents_of(folder.path() / "errors"),
                HasSubstr("interrupted, and no file was changed"));
    EXPECT_THAT(names(), ElementsAre("e.json", "errors", "f0.png", "id"));
    EXPECT_EQ(contents_of(folder.path() / "f0.png"), "old");
}

} // namespace
} // namespace motes::test
