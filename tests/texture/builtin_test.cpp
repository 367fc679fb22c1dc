#include <motes/effect.hpp>
#include <motes/texture.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace motes {
namespace {

int alpha_at(const Image& image, std::size_t column, std::size_t row) {
    return image.pixels[4 * (row * image.width + column) + 3];
}

TEST(BuiltinTextures, ForBillboardsAreGreyWithAClearBorderAndASolidPart) {
    for (const BuiltinTexture& texture : builtin_textures()) {
        if (texture.help.starts_with("For ") || texture.source == "builtin:white") continue;
        SCOPED_TRACE(texture.source);
        const Image image = generate_texture(texture.source).value();
        ASSERT_EQ(image.pixels.size(), std::size_t{4} * image.width * image.height);
        int strongest_hue = 0;
        int most_opaque = 0;
        int most_opaque_border = 0;
        for (std::size_t row = 0; row < image.height; ++row) {
            for (std::size_t column = 0; column < image.width; ++column) {
                const std::uint8_t* texel = &image.pixels[4 * (row * image.width + column)];
                strongest_hue = std::max(
                    {strongest_hue, std::abs(texel[0] - texel[1]), std::abs(texel[0] - texel[2])});
                const bool border =
                    row == 0 || column == 0 || row + 1 == image.height || column + 1 == image.width;
                int& most = border ? most_opaque_border : most_opaque;
                most = std::max<int>(most, texel[3]);
            }
        }
        EXPECT_EQ(strongest_hue, 0);
        EXPECT_EQ(most_opaque_border, 0);
        EXPECT_GT(most_opaque, 200);
    }
}

TEST(BuiltinTextures, ForRibbonsHaveNoSeamFromRightToLeft) {
    for (const char* source : {"builtin:beam", "builtin:wisps", "builtin:edge"}) {
        const Image image = generate_texture(source).value();
        int seam = 0;
        int steepest_inside = 0;
        for (std::size_t row = 0; row < image.height; ++row) {
            for (std::size_t column = 0; column < image.width; ++column) {
                int& most = column + 1 == image.width ? seam : steepest_inside;
                most = std::max(most, std::abs(alpha_at(image, column, row) -
                                               alpha_at(image, (column + 1) % image.width, row)));
            }
        }
        EXPECT_LE(seam, steepest_inside) << source;
    }
}

TEST(BuiltinTextures, AllDiffer) {
    std::set<std::string> pictures;
    for (const BuiltinTexture& texture : builtin_textures()) {
        const Image image = generate_texture(texture.source).value();
        pictures.emplace(image.pixels.begin(), image.pixels.end());
    }
    EXPECT_EQ(pictures.size(), builtin_textures().size());
}

TEST(BuiltinTextures, TheDefaultFadesFromItsMiddle) {
    const Image image = generate_texture(Draw{}.texture).value();
    const std::size_t middle = image.width / 2;
    EXPECT_GT(alpha_at(image, middle, middle), 250);
    for (std::size_t column = middle; column + 1 < image.width; ++column) {
        EXPECT_GE(alpha_at(image, column, middle), alpha_at(image, column + 1, middle));
    }
}

TEST(BuiltinTextures, TheFlamePointsUp) {
    const Image image = generate_texture("builtin:flame").value();
    const auto width_at = [&](std::size_t row) {
        int width = 0;
        for (std::size_t column = 0; column < image.width; ++column) {
            width += alpha_at(image, column, row) > 0 ? 1 : 0;
        }
        return width;
    };
    EXPECT_GT(width_at(image.height * 3 / 4), 2 * width_at(image.height / 4));
}

TEST(BuiltinTextures, TheCloudIsLitFromAbove) {
    const Image image = generate_texture("builtin:cloud").value();
    const auto shade_of_row = [&](std::size_t row) {
        int sum = 0;
        for (std::size_t column = 0; column < image.width; ++column) {
            sum += image.pixels[4 * (row * image.width + column)];
        }
        return sum;
    };
    EXPECT_GT(shade_of_row(image.height / 4), shade_of_row(image.height * 3 / 4));
}

TEST(BuiltinTextures, AnUnknownNameGivesNothing) {
    EXPECT_FALSE(generate_texture("builtin:sfot"));
    EXPECT_FALSE(generate_texture("soft"));
}

} // namespace
} // namespace motes
