#include "image/decoded.hpp"

namespace motes::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

/// A Photoshop file of 2 by 1 pixels. `picture` starts with its compression.
std::string psd_file(char channels, char bits, char mode, const std::string& picture,
                     const std::string& layer_count = "") {
    const std::string layers =
        layer_count.empty() ? "\0\0\0\0"s : "\0\0\0\6\0\0\0\2"s + layer_count;
    return "8BPS\0\1\0\0\0\0\0\0\0"s + channels + "\0\0\0\1\0\0\0\2\0"s + bits + '\0' + mode +
           std::string(8, '\0') + layers + picture;
}

const std::string psd_with_alpha = "\0\0\xFF\x10\x7F\x20\xBF\x30\x80\xFF"s;

TEST(Psd, KeepsTheColoursUnderAnAlphaChannel) {
    EXPECT_THAT(pixels_of(psd_file(4, 8, 3, psd_with_alpha, "\0\1"s)),
                ElementsAre(255, 127, 191, 128, 16, 32, 48, 255));
}

TEST(Psd, TakesTheWhiteOutOfTransparentLayers) {
    EXPECT_THAT(pixels_of(psd_file(4, 8, 3, psd_with_alpha, "\xFF\xFF")),
                ElementsAre(255, 0, 127, 128, 16, 32, 48, 255));
}

TEST(Psd, ReadsPackedRowsGreyAndSixteenBits) {
    EXPECT_THAT(pixels_of(psd_file(3, 8, 3, "\0\1\0\2\0\3\0\2\xFF\x09\1\5\6\xFF\7"s)),
                ElementsAre(9, 5, 7, 255, 9, 6, 7, 255));
    EXPECT_THAT(pixels_of(psd_file(1, 16, 1, "\0\0\x40\x40\x90\x90"s)),
                ElementsAre(64, 64, 64, 255, 144, 144, 144, 255));
}

TEST(Psd, RefusesEachTruncationAndSaysWhatItCannotRead) {
    const std::string whole = psd_file(4, 8, 3, psd_with_alpha, "\0\1"s);
    for (std::size_t size = 4; size < whole.size(); ++size)
        EXPECT_THAT(error_of(decode_image(whole.substr(0, size))), HasSubstr("cut short")) << size;
    EXPECT_THAT(error_of(decode_image(psd_file(4, 8, 4, psd_with_alpha))),
                HasSubstr("RGB or greyscale"));
}

} // namespace
} // namespace motes::test
