#include "gl/canvas.hpp"

namespace motes::test {
namespace {

using testing::HasSubstr;

MOTES_CANVAS_SUITE(Textures);

const std::vector middle{billboard({}, 32, 32)};

TEST_P(Textures, ClearTexelsLendNoColourToTheirNeighbours) {
    const Texture* edge = add_texture("edge", image_of(2, {red, {0, 255, 0, 0}}));
    const Image image = draw({batch_of(middle, edge)});
    EXPECT_THAT(pixel_at(image, 32, 24), looks_like({120, 0, 0, 255})); // 15/32 of red.
    EXPECT_EQ(pixel_at(image, 47, 24), black);
}

TEST_P(Textures, AFineTextureAveragesOutWhenSmall) {
    std::vector<Pixel> stripes(std::size_t{64} * 64, black);
    for (std::size_t i = 0; i < stripes.size(); i += 4) stripes[i] = white;
    const Image image =
        draw({batch_of({billboard({}, 4, 4)}, add_texture("stripes", image_of(64, stripes)))});
    EXPECT_THAT(pixel_at(image, 32, 24), looks_like({64, 64, 64, 255}));
}

TEST_P(Textures, EachIsLoadedOnceUntilForgotten) {
    const Batch batch = batch_of(middle, add_texture("a", image_of(1, {red})));
    draw({batch, batch});
    images["a"] = image_of(1, {green});
    EXPECT_EQ(pixel_at(draw({batch}), 32, 24), red);
    EXPECT_EQ(loads, 1);
    renderer->forget_textures();
    EXPECT_EQ(pixel_at(draw({batch}), 32, 24), green);
}

TEST_P(Textures, OneThatFailsIsNamedAndDrawnSoft) {
    const Texture lost{"lost.png", 99};
    const std::vector batches{batch_of(middle, &lost)};
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_EQ(renderer->draw({batches}, camera).error().text(), "lost.png: not in the pack");
    }
    EXPECT_EQ(loads, 1);
    EXPECT_GT(pixel_at(read(), 32, 24)[0], 200);
    EXPECT_EQ(pixel_at(read(), 17, 9), black);
}

TEST_P(Textures, AnImageWithTooFewPixelsIsRefused) {
    const std::vector batches{batch_of(middle, add_texture("short", {64, 64, {1, 2, 3, 4}}))};
    EXPECT_THAT(renderer->draw({batches}, camera).error().text(), HasSubstr("do not match"));
}

TEST_P(Textures, AnImageTooLargeForTheDriverIsShrunk) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    const auto length = static_cast<std::uint32_t>(2 * most + 3);
    std::vector<Pixel> halves(length, red);
    std::fill(halves.begin() + most, halves.end(), blue);
    for (const std::uint32_t width : {length, 1U}) {
        const Image image =
            draw({batch_of(middle, add_texture(std::to_string(width), image_of(width, halves)))});
        EXPECT_THAT(pixel_at(image, 20, 12), looks_like(red));
        EXPECT_THAT(pixel_at(image, 44, 36), looks_like(blue));
    }
}

TEST_P(Textures, TheHostsOwnIsUsedAndNeverDeleted) {
    const Image image = image_of(1, {blue});
    glGenTextures(1, &host_texture);
    glBindTexture(GL_TEXTURE_2D, host_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glBindTexture(GL_TEXTURE_2D, 0);
    EXPECT_EQ(pixel_at(draw({solid(middle)}), 32, 24), blue);
    EXPECT_EQ(loads, 0);
    renderer->forget_textures();
    EXPECT_TRUE(glIsTexture(host_texture));
}

TEST_P(Textures, BuiltInOnesNeedNoLoader) {
    renderer = *gl::Renderer::create();
    const Texture disc{"builtin:disc", 1};
    const Image image = draw({batch_of(middle, &disc)});
    EXPECT_EQ(pixel_at(image, 42, 24), white);
    EXPECT_EQ(pixel_at(image, 17, 9), black);
}

} // namespace
} // namespace motes::test
