#include "bake/baking.hpp"

#include <motes/presets.hpp>

#include <bit>

namespace motes::test {
namespace {

Frames cells_of(const bake::Take& take, const bake::Options& options) {
    Frames frames;
    const auto keep = [&](int, Image image) {
        frames.images.push_back(std::move(image));
        return Status{};
    };
    frames.baked = value_of(bake::draw_frames(take, options, keep, {}, bake::Format::sheet));
    return frames;
}

Box clear_box(const Image& image) {
    return box_where(image, [](Pixel pixel) { return pixel[3] > 8; });
}

TEST(BakedSheet, ByDefaultHasNoEmptyCellThoughTheEffectStartsLateAndOutlivesItsLooks) {
    const bake::Take take =
        take_of(R"({"delay": 0.4, "emit": {"bursts": [{"count": 1}]}, "start": {"life": 3},
        "over_life": {"alpha": {"curve": [[0, 0], [0.05, 1], [0.27, 0]]}}})");
    for (const bake::Options& asked : {bake::Options{},
                                       {.frames = 16},
                                       {.fps = 24},
                                       {.loop = true},
                                       {.columns = 7},
                                       {.power_of_two = true}}) {
        bake::Options options = asked;
        options.shot.size = {16, 16};
        const auto [baked, images] = cells_of(take, options);
        const bake::SheetLayout sheet = bake::lay_out_sheet(options, baked.frames);
        EXPECT_EQ(sheet.columns * sheet.rows, baked.frames);
        EXPECT_NEAR(baked.frames / baked.fps, 0.75, 0.15);
        for (const Image& image : images) EXPECT_NE(clear_box(image), Box{}) << baked.frames;
    }
}

TEST(BakedSheet, NoPresetThatEndsHasAnEmptyCell) {
    for (const char* preset : {"explosion", "magic_hit", "muzzle_flash", "shock_wave"}) {
        for (const Image& image :
             cells_of({value_of(load_preset(preset))}, {.shot = {.size = {48, 48}}, .frames = 9})
                 .images)
            EXPECT_NE(clear_box(image), Box{}) << preset;
    }
}

TEST(BakedSheet, TheBodyFillsItsCellThoughASparkFliesFar) {
    const bake::Take take =
        take_of(square(R"("size": 1)") + "," + square(R"("size": 0.06, "velocity": [4, 0])"));
    bake::Options options{.shot = {.size = {64, 64}}, .frames = 4};
    EXPECT_GT(clear_box(cells_of(take, options).images.at(0)).width(), 48);
    options.whole = true;
    EXPECT_LT(clear_box(cells_of(take, options).images.at(0)).width(), 20);
}

TEST(BakedSheet, ACropMovesAndResizesTheFrame) {
    const bake::Options options{.shot = {.size = {100, 100}}, .frames = 1, .crop = {0.5F, 0, 2}};
    const Box box = clear_box(cells_of(take_of(square(R"("size": 1)")), options).images.at(0));
    EXPECT_NEAR(box.width(), 48, 3);
    EXPECT_NEAR(box.right, 49, 2);
}

TEST(BakedSheet, WithPowersOfTwoItsCellsDivideItEvenly) {
    for (const int frames : {1, 8, 12, 16, 47}) {
        const bake::SheetLayout sheet = bake::lay_out_sheet(
            {.shot = {.size = {100, 200}}, .padding = 2, .power_of_two = true}, frames);
        EXPECT_EQ(sheet.frame, (Viewport{124, 252}));
        EXPECT_GE(sheet.columns * sheet.rows, frames);
        EXPECT_EQ(sheet.columns * 128, sheet.width);
        EXPECT_TRUE(std::has_single_bit(static_cast<std::uint64_t>(sheet.width)) &&
                    std::has_single_bit(static_cast<std::uint64_t>(sheet.height)));
    }
}

} // namespace
} // namespace motes::test
