#include "gl/canvas.hpp"

namespace motes::test {
namespace {

MOTES_CANVAS_SUITE(Blending);

constexpr Color fragment{0.5F, 0.25F, 0.125F, 0.75F};

int level(float value) {
    return static_cast<int>(std::lround(255 * std::clamp(value, 0.0F, 1.0F)));
}

Pixel levels(float r, float g, float b, float a) {
    return {level(r), level(g), level(b), level(a)};
}

/// The weight that OpenGL's specification gives a factor, for one channel.
float weight(BlendFactor factor, float source, float source_alpha, float picture,
             float picture_alpha) {
    switch (factor) {
    case BlendFactor::zero: return 0;
    case BlendFactor::one: return 1;
    case BlendFactor::source_color: return source;
    case BlendFactor::one_minus_source_color: return 1 - source;
    case BlendFactor::source_alpha: return source_alpha;
    case BlendFactor::one_minus_source_alpha: return 1 - source_alpha;
    case BlendFactor::destination_alpha: return picture_alpha;
    case BlendFactor::one_minus_destination_alpha: return 1 - picture_alpha;
    case BlendFactor::destination_color: return picture;
    case BlendFactor::one_minus_destination_color: return 1 - picture;
    case BlendFactor::source_alpha_saturate: return std::min(source_alpha, 1 - picture_alpha);
    }
    return 0;
}

/// The middle of the framebuffer as it is stored, with premultiplied alpha.
Pixel stored_pixel() {
    std::array<std::uint8_t, 4> bytes{};
    glReadPixels(32, 24, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

TEST_P(Blending, TheNamedBlendsFollowTheirEquationsAndKeepThePictureOpaque) {
    const auto over_grey = [&](Blend blend) {
        clear({0.4F, 0.4F, 0.4F, 1});
        draw({solid({billboard({}, 9, 9, fragment)}, blend)});
        return stored_pixel();
    };
    EXPECT_THAT(over_grey(blend::alpha), looks_like(levels(0.6F, 0.35F, 0.225F, 1)));
    EXPECT_THAT(over_grey(blend::add), looks_like(levels(0.9F, 0.65F, 0.525F, 1)));
    EXPECT_THAT(over_grey(blend::multiply), looks_like(levels(0.3F, 0.2F, 0.15F, 1)));
    EXPECT_THAT(over_grey(blend::screen), looks_like(levels(0.7F, 0.55F, 0.475F, 1)));
}

TEST_P(Blending, EveryPairOfFactorsFollowsTheEquation) {
    constexpr int last = static_cast<int>(BlendFactor::source_alpha_saturate);
    constexpr float picture = 0.2F;
    constexpr float picture_alpha = 0.4F;
    for (int source = 0; source <= last; ++source) {
        for (int destination = 0; destination < last; ++destination) {
            const Blend blend{static_cast<BlendFactor>(source),
                              static_cast<BlendFactor>(destination)};
            clear({0.5F, 0.5F, 0.5F, picture_alpha});
            draw({solid({billboard({}, 9, 9, fragment)}, blend)});
            const auto share = [](BlendFactor factor) {
                return weight(factor, fragment.g, fragment.a, picture, picture_alpha);
            };
            EXPECT_NEAR(
                stored_pixel()[1],
                level(fragment.g * share(blend.source) + picture * share(blend.destination)), 2)
                << source << ", " << destination;
        }
    }
}

TEST_P(Blending, LaterRecordsAndBatchesGoOnTop) {
    const std::vector lower{billboard({}, 20, 20, {1, 0, 0, 1}), billboard({}, 8, 8, {0, 1, 0, 1})};
    const Image image = draw({solid(lower), solid({billboard({0, 0, -5}, 2, 2, {0, 0, 1, 1})})});
    EXPECT_EQ(box_of(image, green).width(), 8);
    EXPECT_EQ(box_of(image, blue).width(), 2);
}

TEST_P(Blending, AColourAboveOneBrightensADimTexel) {
    const Texture* dim = add_texture("dim", image_of(1, {{40, 40, 40, 255}}));
    const Image image = draw({batch_of({billboard({}, 9, 9, {4, 2, 100, 1})}, dim)});
    EXPECT_THAT(pixel_at(image, 32, 24), looks_like({160, 80, 255, 255}));
}

TEST_P(Blending, ADrawingOnAClearPictureLaidOverABackgroundMatchesOneDrawnOnIt) {
    const std::vector smoke{billboard({}, 9, 9, {0.05F, 0.05F, 0.05F, 0.5F})};
    const std::vector fire{billboard({}, 9, 9, fragment)};
    const std::vector batches{solid(smoke), solid(fire, blend::add), solid(smoke)};
    clear({0, 0, 0, 0});
    draw(batches);
    const Pixel layer = stored_pixel();
    const int behind = (255 - layer[3]) * 4 / 5;

    clear({0.8F, 0.8F, 0.8F, 1});
    draw(batches);
    EXPECT_THAT(stored_pixel(),
                looks_like({layer[0] + behind, layer[1] + behind, layer[2] + behind, 255}));
}

TEST_P(Blending, AReadImageHasStraightAlphaAndKeepsAddedLight) {
    clear({0, 0, 0, 0});
    const Image image = draw({solid({billboard({-20, 0, 0}, 9, 9, fragment)}),
                              solid({billboard({20, 0, 0}, 9, 9, fragment)}, blend::add)});
    EXPECT_THAT(pixel_at(image, 12, 24), looks_like({170, 85, 43, 191}));
    EXPECT_THAT(pixel_at(image, 52, 24), looks_like({255, 128, 64, 128}));
    EXPECT_EQ(pixel_at(image, 32, 24), Pixel{});
}

} // namespace
} // namespace motes::test
