#include "fuzz/targets.hpp"
#include "image/decoded.hpp"
#include "image/sample_files.hpp"

namespace motes::test {
namespace {

using testing::HasSubstr;

// libwebp's encoder made these.
std::string webp_file(const std::string& name) {
    return fuzz::source_file("fuzz/seeds/" + name + ".webp");
}

TEST(WebP, ALosslessOneKeepsItsPixels) {
    EXPECT_EQ(pixels_of(webp_file("lossless")), sample_image().pixels);
}

TEST(WebP, ALossyOneHasStraightAlpha) {
    const auto about = [](int level) {
        return testing::Each(testing::AllOf(testing::Gt(level - 5), testing::Lt(level + 5)));
    };
    ASSERT_EQ(channel_of(webp_file("lossy"), 0).size(), 16 * 16);
    EXPECT_THAT(channel_of(webp_file("lossy"), 0), about(200));
    EXPECT_THAT(channel_of(webp_file("lossy"), 3), about(64));
}

TEST(WebP, AnAnimationGivesItsFirstFrame) {
    EXPECT_EQ(pixels_of(webp_file("animated")), sample_image().pixels);
}

TEST(WebP, ACutShortOneIsRefused) {
    for (const char* name : {"lossless", "lossy", "animated"}) {
        const std::string file = webp_file(name);
        for (std::size_t size = 12; size < file.size(); ++size)
            EXPECT_THAT(error_of(decode_image(file.substr(0, size))), HasSubstr("cut short"));
    }
}

} // namespace
} // namespace motes::test
