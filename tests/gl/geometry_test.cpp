#include "gl/canvas.hpp"

#include <numbers>

namespace motes::test {
namespace {

MOTES_CANVAS_SUITE(Geometry);

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

// A world unit is 24 / distance pixels.
Camera perspective_from(Vec3 eye, Viewport viewport) {
    return perspective_camera({.eye = eye, .fov_degrees = 90}, viewport);
}

/// True if the pixel's middle is inside one of the triangles, grown by `slack` pixels.
bool covers(const Quads& quads, const Camera& camera, float x, float y, float slack) {
    for (std::size_t first = 0; first < quads.indices.size(); first += 3) {
        bool inside = true;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 a = project(camera, quads.vertices[quads.indices[first + i]].position);
            const Vec3 b =
                project(camera, quads.vertices[quads.indices[first + (i + 1) % 3]].position);
            const float area = (b.y - a.y) * (x - a.x) - (b.x - a.x) * (y - a.y);
            inside = inside && area / std::hypot(b.x - a.x, b.y - a.y) >= -slack;
        }
        if (inside) return true;
    }
    return false;
}

TEST_P(Geometry, ABillboardHasItsPlaceWidthAndHeight) {
    EXPECT_EQ(box_of(draw({solid({billboard({10, 6, 0}, 8, 20)})}), white), (Box{38, 8, 46, 28}));
}

TEST_P(Geometry, AWorldSizeFallsWithDistance) {
    camera = perspective_from({0, 0, 6}, size);
    const Image image = draw({solid(
        {billboard({0, 0, 0}, 4, 4, {1, 0, 0, 1}), billboard({0, 0, -6}, 4, 4, {0, 1, 0, 1})})});
    EXPECT_EQ(box_of(image, red), (Box{24, 16, 40, 32}));
    EXPECT_EQ(box_of(image, green), (Box{28, 20, 36, 28}));
}

TEST_P(Geometry, APixelSizeIsTheSameAtAnyDistanceOrZoom) {
    const std::vector one{billboard({}, 10, 6)};
    Batch batch = solid(one);
    batch.size_unit = SizeUnit::pixels;
    for (const Camera& each :
         {perspective_from({0, 0, 2}, size), perspective_from({90, 9, 0}, size),
          orthographic_camera({.height = 500}, size)}) {
        camera = each;
        clear({0, 0, 0, 1});
        EXPECT_EQ(box_of(draw({batch}), white), (Box{27, 21, 37, 27}));
    }
}

TEST_P(Geometry, ABillboardFacesACameraOnAnySide) {
    camera = perspective_from({-3.6F, 4.8F, 0}, size);
    EXPECT_EQ(box_of(draw({solid({billboard({}, 4, 2)})}), white), (Box{24, 20, 40, 28}));
}

TEST_P(Geometry, NothingShowsBehindTheEyeOrWithoutASize) {
    camera = perspective_from({0, 0, 6}, size);
    const std::vector hidden{billboard({0, 0, 9}, 10, 10), billboard({}, 0, 0)};
    Batch in_pixels = solid(hidden);
    in_pixels.size_unit = SizeUnit::pixels;
    EXPECT_EQ(box_of(draw({solid(hidden), in_pixels}), white), Box{});
}

TEST_P(Geometry, TheTextureIsUprightAndTurnsAnticlockwise) {
    const Texture* texture = add_texture("corners", image_of(2, {red, green, blue, white}));
    const auto corners = [&](float rotation) {
        const Image image = draw({batch_of({billboard({}, 40, 40, {}, rotation)}, texture)});
        return std::array{pixel_at(image, 14, 6), pixel_at(image, 49, 6), pixel_at(image, 14, 41),
                          pixel_at(image, 49, 41)};
    };
    EXPECT_THAT(corners(0), testing::ElementsAre(red, green, blue, white));
    EXPECT_THAT(corners(quarter_turn), testing::ElementsAre(green, white, red, blue));
    EXPECT_THAT(corners(-401 * quarter_turn), testing::ElementsAre(blue, red, white, green));
}

TEST_P(Geometry, WidthAndHeightTurnWithTheBillboard) {
    EXPECT_EQ(box_of(draw({solid({billboard({}, 30, 4, {}, quarter_turn)})}), white),
              (Box{30, 9, 34, 39}));
}

TEST_P(Geometry, EachBatchDrawsItsOwnRecordsAtItsOwnStride) {
    const std::vector first{billboard({-20, 0, 0}, 2, 2, {1, 0, 0, 1}), billboard({}, 9, 9),
                            billboard({-10, 0, 0}, 2, 2, {1, 0, 0, 1})};
    Batch every_other = solid(first);
    every_other.stride *= 2;
    every_other.count = 2;
    const Image image = draw({every_other, solid({billboard({20, 0, 0}, 2, 2, {0, 1, 0, 1})})});
    EXPECT_EQ(box_of(image, red), (Box{11, 23, 23, 25}));
    EXPECT_EQ(box_of(image, green), (Box{51, 23, 53, 25}));
    EXPECT_EQ(box_of(image, white), Box{});
}

TEST_P(Geometry, ItCoversThePixelsThatBuildQuadsDoes) {
    camera = perspective_from({3, 2, -5}, size);
    const std::vector in_world{billboard({2, 1, 0}, 3, 1, {}, 0.6F),
                               billboard({-4, 0, 2}, 2, 7, {}, -2.2F)};
    const std::vector in_pixels{billboard({1, -3, 0}, 17, 6, {}, 1.1F)};
    std::vector batches{solid(in_world), solid(in_pixels)};
    batches[1].size_unit = SizeUnit::pixels;
    Quads quads;
    build_quads({batches}, camera, quads);

    const Image image = draw(batches);
    int lit = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const bool drawn = pixel_at(image, x, y) == white;
            lit += drawn ? 1 : 0;
            ASSERT_EQ(drawn, covers(quads, camera, static_cast<float>(x) + 0.5F,
                                    static_cast<float>(y) + 0.5F, drawn ? 0.05F : -0.05F))
                << x << ", " << y;
        }
    }
    EXPECT_GT(lit, 17 * 6);
}

} // namespace
} // namespace motes::test
