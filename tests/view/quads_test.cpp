#include "view/billboards.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace motes::test {
namespace {

Quads quads_of(const std::vector<Batch>& batches, const Camera& camera) {
    Quads quads;
    build_quads({batches}, camera, quads);
    return quads;
}

/// Expects the vertex with these texture coordinates to show at this pixel.
void expect_corner(const Quads& quads, const Camera& camera, float u, float v, float x, float y) {
    const auto vertex = std::ranges::find_if(
        quads.vertices, [=](const QuadVertex& each) { return each.u == u && each.v == v; });
    ASSERT_NE(vertex, quads.vertices.end());
    EXPECT_NEAR(project(camera, vertex->position).x, x, 1e-3);
    EXPECT_NEAR(project(camera, vertex->position).y, y, 1e-3);
}

// At the origin, a world unit is 10 pixels.
const Camera slanted = perspective_camera({.eye = {0, 3, 4}, .fov_degrees = 90}, {200, 100});

TEST(Quads, FaceTheCameraWithTheTextureUpright) {
    const std::vector one{billboard({}, 4, 2)};
    const Quads quads = quads_of({batch_of(one)}, slanted);
    expect_corner(quads, slanted, 0, 0, 80, 40);
    expect_corner(quads, slanted, 1, 1, 120, 60);
}

TEST(Quads, TurnAnticlockwise) {
    const std::vector one{billboard({}, 4, 2, {}, std::numbers::pi_v<float> / 2)};
    expect_corner(quads_of({batch_of(one)}, slanted), slanted, 1, 0, 90, 30);
}

TEST(Quads, KeepASizeInPixelsAtAnyDistance) {
    for (const float along : {0.5F, -7.0F}) {
        const std::vector one{billboard({0, 3 * along, 4 * along}, 30, 12)};
        Batch batch = batch_of(one);
        batch.size_unit = SizeUnit::pixels;
        expect_corner(quads_of({batch}, slanted), slanted, 0, 0, 85, 44);
    }
}

TEST(Quads, WindAnticlockwiseAndCoverTheBillboard) {
    const std::vector one{billboard({}, 4, 2, {}, 1)};
    const Quads quads = quads_of({batch_of(one)}, slanted);
    ASSERT_EQ(quads.indices.size(), 6U);
    for (std::size_t first = 0; first < 6; first += 3) {
        const auto corner = [&](std::size_t i) {
            return project(slanted, quads.vertices.at(quads.indices[first + i]).position);
        };
        const Vec3 a = corner(0);
        const Vec3 b = corner(1);
        const Vec3 c = corner(2);
        EXPECT_NEAR((b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y), 40 * 20, 0.01);
    }
}

TEST(Quads, HaveARangeForEachBatchAndReplaceWhatWasThere) {
    const std::vector two{billboard({}, 1, 1), billboard({}, 1, 1, {4, 0.5F, 0, 0.25F})};
    Batch unknown = batch_of(two);
    unknown.layout = static_cast<Layout>(200);
    const std::vector batches{batch_of(two), unknown, batch_of(two)};
    Quads quads = quads_of(batches, slanted);
    build_quads({batches}, slanted, quads);

    using testing::FieldsAre;
    EXPECT_THAT(quads.ranges,
                testing::ElementsAre(FieldsAre(0, 12), FieldsAre(12, 0), FieldsAre(12, 12)));
    ASSERT_EQ(quads.vertices.size(), 16U);
    EXPECT_THAT(quads.vertices[quads.indices.back()].color, testing::ElementsAre(4, 0.5, 0, 0.25));
}

TEST(Quads, FollowTheStride) {
    const std::vector three{billboard({1, 0, 0}, 0, 0), billboard({2, 0, 0}, 0, 0),
                            billboard({3, 0, 0}, 0, 0)};
    const Quads quads =
        quads_of({{.data = three.data(), .stride = 2 * sizeof(Billboard), .count = 2}}, slanted);
    EXPECT_EQ(quads.vertices.back().position.x, 3);
}

} // namespace
} // namespace motes::test
