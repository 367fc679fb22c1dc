#include "image/decoded.hpp"
#include "image/sample_files.hpp"

namespace motes::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

struct BmpParts {
    std::size_t header_size = 40;
    int width = 1;
    int height = 1;
    int bits = 32;
    int compression = 0;
    std::vector<std::uint32_t> masks{};
    std::string pixels{};
};

/// Up to 8 bits, it has a palette of four, whose reds are 10, 11, 12 and 13.
std::string bmp_file(const BmpParts& parts) {
    const bool os2 = parts.header_size == 12;
    std::string info = low_byte_first(parts.header_size, 4) +
                       low_byte_first(parts.width, os2 ? 2 : 4) +
                       low_byte_first(parts.height, os2 ? 2 : 4) + low_byte_first(1, 2) +
                       low_byte_first(parts.bits, 2);
    if (!os2) info += low_byte_first(parts.compression, 4) + std::string(20, '\0');
    for (const std::uint32_t mask : parts.masks) info += low_byte_first(mask, 4);
    info.resize(std::max(info.size(), parts.header_size));
    for (std::uint32_t red = 10; parts.bits <= 8 && red < 14; ++red)
        info += low_byte_first(red << 16U, os2 ? 3 : 4);
    return "BM" + low_byte_first(0, 8) + low_byte_first(14 + info.size(), 4) + info + parts.pixels;
}

TEST(Bmp, EveryDepthBecomesRgba) {
    EXPECT_THAT(channel_of(bmp_file({.width = 3, .bits = 1, .pixels = "\xA0"}), 0),
                ElementsAre(11, 10, 11));
    EXPECT_THAT(channel_of(bmp_file({.width = 3, .bits = 2, .pixels = "\xE4"}), 0),
                ElementsAre(13, 12, 11));
    EXPECT_THAT(channel_of(bmp_file({.width = 3, .bits = 4, .pixels = "\x12\x30"}), 0),
                ElementsAre(11, 12, 13));
    EXPECT_THAT(pixels_of(bmp_file({.bits = 8, .pixels = "\2"})), ElementsAre(12, 0, 0, 255));
    EXPECT_THAT(pixels_of(bmp_file({.header_size = 12, .bits = 8, .pixels = "\2"})),
                ElementsAre(12, 0, 0, 255));
    EXPECT_THAT(pixels_of(bmp_file({.bits = 16, .pixels = "\x1F\x7C"})),
                ElementsAre(255, 0, 255, 255));
    EXPECT_THAT(pixels_of(bmp_file({.bits = 24, .pixels = "\1\2\3"})), ElementsAre(3, 2, 1, 255));
}

TEST(Bmp, MasksPlaceTheChannels) {
    EXPECT_THAT(
        pixels_of(bmp_file(
            {.bits = 16, .compression = 3, .masks = {0xF800, 0x7E0, 0x1F}, .pixels = "\xE0\x07"})),
        ElementsAre(0, 255, 0, 255));
    const std::vector<std::uint32_t> masks{0xFF, 0xFF00, 0xFF0000, 0xFF000000};
    for (const std::size_t size : {56, 108, 124}) {
        EXPECT_THAT(
            pixels_of(bmp_file(
                {.header_size = size, .compression = 3, .masks = masks, .pixels = "\1\2\3\4"})),
            ElementsAre(1, 2, 3, 4));
    }
    EXPECT_THAT(pixels_of(bmp_file({.compression = 6, .masks = masks, .pixels = "\1\2\3\0"s})),
                ElementsAre(1, 2, 3, 0));
}

TEST(Bmp, TheReservedByteIsAlphaUnlessItIsAlwaysZero) {
    EXPECT_THAT(channel_of(bmp_file({.width = 2, .pixels = "\1\1\1\0\1\1\1\x40"s}), 3),
                ElementsAre(0, 64));
    EXPECT_THAT(channel_of(bmp_file({.width = 2, .pixels = "\1\1\1\0\1\1\1\0"s}), 3),
                ElementsAre(255, 255));
}

TEST(Bmp, RowsArePaddedAndTheLowestIsFirstUnlessTheHeightIsNegative) {
    EXPECT_THAT(channel_of(bmp_file({.height = 2, .bits = 8, .pixels = "\1xxx\2xxx"}), 0),
                ElementsAre(12, 11));
    EXPECT_THAT(channel_of(bmp_file({.height = -2, .bits = 8, .pixels = "\1xxx\2xxx"}), 0),
                ElementsAre(11, 12));
}

TEST(Bmp, RunsRepeatListOrSkipPixels) {
    const std::string bytes = bmp_file({.width = 4,
                                        .height = 2,
                                        .bits = 8,
                                        .compression = 1,
                                        .pixels = "\0\3\1\2\3\0\1\0\0\0\0\2\2\0\2\3\0\1"s});
    EXPECT_THAT(channel_of(bytes, 0), ElementsAre(0, 0, 13, 13, 11, 12, 13, 10));
    EXPECT_THAT(channel_of(bytes, 3), ElementsAre(0, 0, 255, 255, 255, 255, 255, 255));
    EXPECT_THAT(
        channel_of(
            bmp_file(
                {.width = 6, .bits = 4, .compression = 2, .pixels = "\3\x12\0\3\x30\x10\0\1"s}),
            0),
        ElementsAre(11, 12, 11, 13, 10, 11));
}

TEST(Bmp, ABadOneSaysWhy) {
    const auto refusal = [](const BmpParts& parts) {
        return error_of(decode_image(bmp_file(parts)));
    };
    EXPECT_THAT(refusal({.width = -1}), HasSubstr("limit of 16384"));
    EXPECT_THAT(refusal({.width = 16384, .height = 16384}), HasSubstr("bytes cannot hold its"));
    EXPECT_THAT(refusal({.pixels = "\1\2\3"}), HasSubstr("cut short"));
    EXPECT_THAT(refusal({.height = 2, .bits = 8, .compression = 1, .pixels = "\1\1\0\0"s}),
                HasSubstr("cut short"));
    EXPECT_THAT(refusal({.bits = 8, .pixels = "\4"}), HasSubstr("not in its palette"));
    EXPECT_THAT(refusal({.bits = 0, .compression = 5}), HasSubstr("save it uncompressed"));
}

} // namespace
} // namespace motes::test
