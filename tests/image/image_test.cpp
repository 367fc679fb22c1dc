#include "core/effect/base64.hpp"
#include "image/decoded.hpp"
#include "image/sample_files.hpp"

#include <motes/image.hpp>

#include <gmock/gmock.h>

namespace motes::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Png, WhatIsEncodedDecodesToTheSamePixels) {
    EXPECT_EQ(*decode_image(*encode_png(sample_image())), sample_image());
}

TEST(Png, EncodingRefusesAnEmptyOrInconsistentImage) {
    EXPECT_FALSE(encode_png({}));
    EXPECT_FALSE(encode_png({2, 2, {1, 2, 3, 4}}));
}

TEST(Png, EveryColourTypeBecomesRgba) {
    EXPECT_THAT(pixels_of(png_file({.bits = 1, .color_type = 0, .rows = "\0\x80"s})),
                ElementsAre(255, 255, 255, 255));
    EXPECT_THAT(pixels_of(png_file({.color_type = 2, .rows = "\0\1\2\3"s})),
                ElementsAre(1, 2, 3, 255));
    EXPECT_THAT(pixels_of(png_file({.color_type = 4, .rows = "\0\7\5"s})), ElementsAre(7, 7, 7, 5));
    const std::string palette = png_chunk("PLTE", "\1\2\3\4\5\6") + png_chunk("tRNS", "\x10\x20");
    EXPECT_THAT(pixels_of(png_file({.color_type = 3, .chunks = palette, .rows = "\0\1"s})),
                ElementsAre(4, 5, 6, 32));
}

TEST(Png, SamplesAreTakenAsStoredWhateverTheirDepthOrGamma) {
    EXPECT_THAT(pixels_of(png_file({.bits = 16, .color_type = 0, .rows = "\0\x40\x40"s})),
                ElementsAre(64, 64, 64, 255));
    const std::string linear = png_chunk("gAMA", big_endian(100'000, 4));
    EXPECT_THAT(pixels_of(png_file({.color_type = 0, .chunks = linear, .rows = "\0\x40"s})),
                ElementsAre(64, 64, 64, 255));
}

TEST(Png, InterlacedPassesAreJoined) {
    const PngParts parts{
        .width = 2, .height = 2, .color_type = 0, .interlaced = true, .rows = "\0\1\0\2\0\3\4"s};
    EXPECT_THAT(pixels_of(png_file(parts)),
                ElementsAre(1, 1, 1, 255, 2, 2, 2, 255, 3, 3, 3, 255, 4, 4, 4, 255));
}

TEST(Tiff, StraightAlphaKeepsTheColourOfFaintPixelsAndTheTopRowIsFirst) {
    EXPECT_EQ(pixels_of(tiff_file(sample_image())), sample_image().pixels);
}

TEST(Tiff, PremultipliedAlphaIsMadeStraight) {
    EXPECT_THAT(pixels_of(tiff_file({1, 1, {51, 20, 0, 51}}, true)), ElementsAre(255, 100, 0, 51));
}

TEST(Tiff, AlphaThatWouldBeLostIsRefused) {
    const std::string colors = big_endian(262, 2) + big_endian(3, 2) + big_endian(1, 4);
    std::string lab = tiff_file(sample_image());
    lab.replace(lab.find(colors) + colors.size(), 2, big_endian(8, 2));
    EXPECT_THAT(error_of(decode_image(lab)), HasSubstr("save it as RGBA"));
}

TEST(Tiff, MayBeBigTiff) {
    constexpr std::size_t pixels_at = 16;
    const auto field = [](int tag, std::uint64_t value) {
        constexpr int type_short = 3;
        return big_endian(tag, 2) + big_endian(type_short, 2) + big_endian(1, 8) +
               big_endian(value << 48U, 8);
    };
    const std::string grey = big_endian(0x4D4D002B00080000, 8) + big_endian(pixels_at + 2, 8) +
                             big_endian(0x2800, 2) + big_endian(6, 8) + field(256, 1) +
                             field(257, 1) + field(258, 8) + field(262, 1) + field(273, pixels_at) +
                             field(279, 1) + big_endian(0, 8);
    EXPECT_THAT(pixels_of(grey), ElementsAre(40, 40, 40, 255));
}

TEST(Jpeg, CmykIsRefusedByName) {
    std::string jpeg = jpeg_file();
    const std::size_t frame = jpeg.find("\xFF\xC0");
    jpeg.insert(frame + 19, big_endian(0x041100, 3)); // A fourth component.
    jpeg[frame + 3] = 20;
    jpeg[frame + 9] = 4;
    EXPECT_THAT(error_of(decode_image(jpeg)), HasSubstr("it is CMYK"));
}

TEST(Jpeg, IsOpaqueWithTheTopRowFirst) {
    const std::vector<std::uint8_t> pixels = pixels_of(jpeg_file());
    ASSERT_EQ(pixels.size(), 4 * 16 * 16);
    const auto full = testing::Gt(245);
    const auto none = testing::Lt(10);
    EXPECT_THAT(std::vector(pixels.begin(), pixels.begin() + 4),
                ElementsAre(full, none, none, 255));
    EXPECT_THAT(std::vector(pixels.end() - 4, pixels.end()), ElementsAre(none, none, full, 255));
}

TEST(Images, ASidePastTheLimitIsRefusedFromTheHeaderAlone) {
    std::string jpeg = jpeg_file();
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 2, big_endian(16385, 2));
    for (const std::string& file :
         {png_file({.width = 2'000'000'000}), tiff_file({16385, 1, {0, 0, 0, 0}}), jpeg}) {
        EXPECT_THAT(error_of(decode_image(file)), HasSubstr("limit of 16384"));
    }
}

TEST(Images, ALargeSizeWithNoPixelsBehindItIsRefused) {
    std::string jpeg = jpeg_file();
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, big_endian(16384, 2) + big_endian(16384, 2));
    // One pixel in a huge tile, whose width and length take the places of two other fields.
    std::string tiled = tiff_file({1, 1, {0, 0, 0, 0}});
    const auto tile_side = [](int tag) {
        return big_endian(tag, 2) + big_endian(4, 2) + big_endian(1, 4) + big_endian(8000, 4);
    };
    tiled.replace(10 + 12 * 3, 12, tile_side(322)).replace(10 + 12 * 8, 12, tile_side(323));
    for (const std::string& file : {png_file({.width = 16384, .height = 16384}),
                                    tiff_file({4096, 4096, {0, 0, 0, 0}}), jpeg, tiled}) {
        EXPECT_THAT(error_of(decode_image(file)), HasSubstr("bytes cannot hold its"));
    }
}

TEST(Images, ALargeBlankOneThatIsPackedAsTightlyAsCanBeIsRead) {
    constexpr std::uint32_t side = 2304;
    const std::string rows(std::size_t{side} * (1 + side / 8), '\0');
    const Result<Image> image = decode_image(
        png_file({.width = side, .height = side, .bits = 1, .color_type = 0, .rows = rows}));
    EXPECT_EQ(image ? image->pixels.size() : 0, std::size_t{4} * side * side);
}

TEST(Images, ACutShortFileIsRefusedOrWholeAndNothingIsPrinted) {
    testing::internal::CaptureStderr();
    for (const std::string& file :
         {*encode_png(sample_image()), tiff_file(sample_image()), jpeg_file()}) {
        const Image whole = *decode_image(file);
        for (std::size_t size = 0; size < file.size(); ++size) {
            const Result<Image> cut = decode_image(file.substr(0, size));
            EXPECT_TRUE(!cut || *cut == whole) << size << " of " << file.size() << " bytes";
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Images, AnotherFormatIsRefusedWithThoseThatAreRead) {
    EXPECT_THAT(error_of(decode_image("GIF89a")),
                HasSubstr("PNG, JPEG, TGA, WebP, BMP, TIFF or PSD"));
}

TEST(Base64, MatchesTheExamplesOfRfc4648) {
    for (const auto& [bytes, text] : {std::pair{"", ""},
                                      {"f", "Zg=="},
                                      {"fo", "Zm8="},
                                      {"foo", "Zm9v"},
                                      {"foobar", "Zm9vYmFy"}}) {
        EXPECT_EQ(detail::encode_base64(bytes), text);
        EXPECT_EQ(detail::decode_base64(text), bytes);
    }
    EXPECT_EQ(detail::decode_base64("Zm\n\t9v Yg==Zm9v"), "foob");
}

TEST(LoadTexture, ReadsBuiltInsAndDataUris) {
    EXPECT_EQ(*load_texture("builtin:ring"), generate_texture("builtin:ring"));
    const std::string text = detail::encode_base64(tiff_file(sample_image()));
    EXPECT_EQ(*load_texture("data:image/tiff;base64," + text), sample_image());
}

TEST(LoadTexture, SaysWhyItCannot) {
    EXPECT_THAT(error_of(load_texture("builtin:glwo")), HasSubstr("did you mean 'builtin:glow'"));
    EXPECT_THAT(error_of(load_texture("data:image/png,%89PNG")), HasSubstr("must be base64"));
    EXPECT_THAT(error_of(load_texture("no/such.png")), HasSubstr("no/such.png: "));
    EXPECT_THAT(error_of(load_texture(MOTES_SOURCE_DIR "/LICENSE")), HasSubstr("LICENSE: not a"));
}

} // namespace
} // namespace motes::test
