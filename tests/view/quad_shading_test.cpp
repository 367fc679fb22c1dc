#include "support/effects.hpp"

namespace motes::test {
namespace {

Quads quads_of(const Batch& batch, Axes axes = Axes::y_up, const Camera& camera = {}) {
    Quads quads;
    build_quads({.batches = {&batch, 1}, .axes = axes}, camera, quads);
    return quads;
}

/// Twice its area in the x–y plane: positive if it runs from x to y.
float turn_of(const Quads& quads, std::size_t triangle) {
    const auto at = [&](std::size_t k) {
        return quads.vertices[quads.indices[3 * triangle + k]].position;
    };
    return (at(1).x - at(0).x) * (at(2).y - at(0).y) - (at(1).y - at(0).y) * (at(2).x - at(0).x);
}

TEST(QuadColors, AsBytesKeepTheHueOfWhatIsTooBright) {
    const std::array<Billboard, 2> two{
        {{.color = pack_color({4, 2, 1, 1})}, {.color = pack_color({1, 0.5F, 0, 0.5F})}}};
    const Quads quads = quads_of({.data = two.data(), .count = 2});
    EXPECT_THAT(quads.colors[0], testing::ElementsAre(255, 128, 64, 255));
    EXPECT_THAT(quads.colors[7], testing::ElementsAre(128, 64, 0, 128));
}

TEST(QuadNormals, OfAStretchedOrMirroredBallPointOutOfItsSurface) {
    const MeshName ball{"builtin:sphere"};
    for (const float side : {4.0F, -4.0F}) {
        const Sprite egg{.right = {side, 0, 0}, .up = {0, 1, 0}, .front = {0, 0, 1}};
        const Quads quads = quads_of({.layout = Layout::mesh,
                                      .data = &egg,
                                      .stride = sizeof egg,
                                      .count = 1,
                                      .material = {.cull = Cull::back},
                                      .mesh = &ball});
        ASSERT_EQ(quads.normals.size(), quads.vertices.size());
        for (std::size_t i = 0; i < quads.normals.size(); ++i) {
            const auto [x, y, z] = quads.vertices[i].position;
            const Vec3 gradient{x / 16, y, z};
            EXPECT_NEAR(dot(quads.normals[i], gradient) / length(gradient), 1, 1e-4);
        }
        ASSERT_GT(quads.indices.size(), 100U);
        for (const std::uint32_t index : quads.indices)
            EXPECT_GT(quads.vertices[index].position.z, -0.11F);
        for (std::size_t i = 0; i < quads.indices.size() / 3; ++i) EXPECT_GE(turn_of(quads, i), 0);
    }
}

TEST(QuadNormals, OfARibbonOnTheGroundAreOnTheCamerasSide) {
    World world;
    world.play(effect_of(burst_of(
        3,
        R"("start": {"position": ["id", 0, 0]}, "draw": {"type": "ribbon", "facing": "flat"})")));
    world.step();
    for (const float side : {1.0F, -1.0F}) {
        const Camera camera = perspective_camera({.eye = {0, side, 5}}, {10, 10});
        Quads quads;
        build_quads(world.draw_list(camera), camera, quads);
        ASSERT_EQ(quads.indices.size(), 12U);
        for (const std::uint32_t index : quads.indices)
            EXPECT_THAT(quads.normals[index], is_near({0, side, 0}));
    }
}

TEST(QuadWinding, IsAnticlockwiseAsSeenAndUprightWithYDownOrMirrored) {
    Camera y_down{.viewport = {10, 10}};
    y_down.projection[5] = -1;
    for (const float height : {2.0F, -2.0F}) {
        const Billboard one{.width = 2, .height = height};
        EXPECT_GT(turn_of(quads_of({.data = &one, .count = 1}), 1), 0);
        const Quads quads = quads_of({.data = &one, .count = 1}, Axes::y_down, y_down);
        EXPECT_LT(turn_of(quads, 1), 0);
        for (const QuadVertex& vertex : quads.vertices)
            EXPECT_FLOAT_EQ(vertex.position.y, (vertex.v - 0.5F) * height);
    }
}

} // namespace
} // namespace motes::test
