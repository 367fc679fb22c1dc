#include "image/decoded.hpp"
#include "image/sample_files.hpp"

namespace motes::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

struct TgaParts {
    int type = 2;
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    int bits = 32;
    int descriptor = 0;
    std::string palette{}; ///< Of 32 bits an entry, from the index 5.
    std::string pixels{};
    int attributes_type = -1; ///< With one, the file is of version 2.
};

std::string tga_file(const TgaParts& parts) {
    const std::string id = "a name";
    const bool mapped = !parts.palette.empty();
    std::string file = low_byte_first(id.size(), 1) + low_byte_first(mapped ? 1 : 0, 1) +
                       low_byte_first(parts.type, 1) + low_byte_first(5, 2) +
                       low_byte_first(parts.palette.size() / 4, 2) + low_byte_first(32, 5) +
                       low_byte_first(parts.width, 2) + low_byte_first(parts.height, 2) +
                       low_byte_first(parts.bits, 1) + low_byte_first(parts.descriptor, 1) + id +
                       parts.palette + parts.pixels;
    if (parts.attributes_type < 0) return file;
    return file + low_byte_first(495, 2) + std::string(492, '\0') +
           low_byte_first(parts.attributes_type, 1) + low_byte_first(file.size(), 8) +
           "TRUEVISION-XFILE.\0"s;
}

TEST(Tga, EveryKindOfPixelBecomesRgba) {
    EXPECT_THAT(pixels_of(tga_file({.descriptor = 8, .pixels = "\1\2\3\4"})),
                ElementsAre(3, 2, 1, 4));
    EXPECT_THAT(pixels_of(tga_file({.bits = 24, .pixels = "\1\2\3"})), ElementsAre(3, 2, 1, 255));
    EXPECT_THAT(pixels_of(tga_file(
                    {.width = 2, .bits = 16, .descriptor = 1, .pixels = "\x1F\x80\x00\x7C"s})),
                ElementsAre(0, 0, 255, 255, 255, 0, 0, 0));
    EXPECT_THAT(pixels_of(tga_file({.bits = 15, .pixels = "\xE0\x03"})),
                ElementsAre(0, 255, 0, 255));
    EXPECT_THAT(pixels_of(tga_file({.type = 3, .bits = 8, .pixels = "\7"})),
                ElementsAre(7, 7, 7, 255));
    EXPECT_THAT(pixels_of(tga_file({.type = 3, .bits = 16, .descriptor = 8, .pixels = "\7\5"})),
                ElementsAre(7, 7, 7, 5));
    EXPECT_THAT(
        pixels_of(tga_file({.type = 1, .bits = 8, .palette = "\1\2\3\4\5\6\7\10", .pixels = "\6"})),
        ElementsAre(7, 6, 5, 8));
}

TEST(Tga, AnyCornerMayComeFirst) {
    const auto from = [](int corner) {
        return channel_of(tga_file({.type = 3,
                                    .width = 2,
                                    .height = 2,
                                    .bits = 8,
                                    .descriptor = corner,
                                    .pixels = "\1\2\3\4"}),
                          0);
    };
    EXPECT_THAT(from(0x00), ElementsAre(3, 4, 1, 2));
    EXPECT_THAT(from(0x10), ElementsAre(4, 3, 2, 1));
    EXPECT_THAT(from(0x20), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(from(0x30), ElementsAre(2, 1, 4, 3));
}

TEST(Tga, ARunMayGoOnIntoTheNextRow) {
    const TgaParts parts{.type = 11,
                         .width = 2,
                         .height = 3,
                         .bits = 8,
                         .descriptor = 0x20,
                         .pixels = "\x82\7\2\1\2\3"};
    EXPECT_THAT(channel_of(tga_file(parts), 0), ElementsAre(7, 7, 7, 1, 2, 3));
}

TEST(Tga, AlphaCountsUnlessItIsPlainlyNotMeant) {
    const auto alpha = [](int declared_bits, const std::string& pixel, int type) {
        return channel_of(
                   tga_file(
                       {.descriptor = declared_bits, .pixels = pixel, .attributes_type = type}),
                   3)
            .at(0);
    };
    EXPECT_EQ(alpha(0, "\1\2\3\4", -1), 4);
    EXPECT_EQ(alpha(0, "\1\2\3\0"s, -1), 255);
    EXPECT_EQ(alpha(8, "\1\2\3\0"s, -1), 0);
    EXPECT_EQ(alpha(8, "\1\2\3\0"s, 2), 255);
    EXPECT_EQ(alpha(0, "\1\2\3\4", 0), 255);
    EXPECT_EQ(alpha(8, "\1\2\3\4", 0), 4);
}

TEST(Tga, PremultipliedAlphaIsMadeStraight) {
    EXPECT_THAT(
        pixels_of(tga_file({.descriptor = 8, .pixels = "\0\x14\x33\x33"s, .attributes_type = 4})),
        ElementsAre(255, 100, 0, 51));
}

TEST(Tga, ABadOneSaysWhy) {
    const auto refusal = [](const TgaParts& parts) {
        return error_of(decode_image(tga_file(parts)));
    };
    EXPECT_THAT(refusal({.width = 16385}), HasSubstr("limit of 16384"));
    EXPECT_THAT(refusal({.width = 16384, .height = 16384}), HasSubstr("bytes cannot hold its"));
    EXPECT_THAT(refusal({.pixels = "\1\2\3"}), HasSubstr("cut short"));
    EXPECT_THAT(refusal({.type = 10, .width = 3, .pixels = "\x81\1\2\3\4"}),
                HasSubstr("cut short"));
    for (const char* index : {"\4", "\6"}) {
        EXPECT_THAT(refusal({.type = 1, .bits = 8, .palette = "\1\2\3\4", .pixels = index}),
                    HasSubstr("not in its palette"));
    }
}

} // namespace
} // namespace motes::test
