#include "view/billboards.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace motes::test {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr std::array odd_numbers{0.0F,     -1.0F,     1e-42F,
                                 3e38F,    -3e38F,    180.0F,
                                 infinity, -infinity, std::numeric_limits<float>::quiet_NaN()};

void expect_pixel(const Camera& camera, Vec3 point, float x, float y) {
    EXPECT_NEAR(project(camera, point).x, x, 1e-3);
    EXPECT_NEAR(project(camera, point).y, y, 1e-3);
}

/// Finite, with a view that only turns and moves.
void expect_usable(const Camera& camera) {
    const auto finite = [](float value) { return std::isfinite(value); };
    EXPECT_TRUE(std::ranges::all_of(camera.view, finite));
    EXPECT_TRUE(std::ranges::all_of(camera.projection, finite));
    const Mat4& m = camera.view;
    const float determinant = m[0] * (m[5] * m[10] - m[9] * m[6]) -
                              m[4] * (m[1] * m[10] - m[9] * m[2]) +
                              m[8] * (m[1] * m[6] - m[5] * m[2]);
    EXPECT_NEAR(determinant, 1, 1e-5);
}

TEST(Camera, PerspectiveSpansItsFieldOfViewWithSquarePixels) {
    const Camera camera = perspective_camera({.eye = {0, 0, 10}, .fov_degrees = 90}, {200, 100});
    expect_pixel(camera, {0, 0, 0}, 100, 50);
    expect_pixel(camera, {0, 10, 0}, 100, 0);
    expect_pixel(camera, {10, 0, 0}, 150, 50);
    expect_pixel(camera, {10, 0, -10}, 125, 50);
}

TEST(Camera, PerspectiveDepthRunsFromTheNearPlaneToTheFar) {
    const Camera camera = perspective_camera({.near_distance = 2, .far_distance = 50}, {});
    EXPECT_NEAR(project(camera, {0, 0, 8}).z, -1, 1e-5);
    EXPECT_NEAR(project(camera, {0, 0, -40}).z, 1, 1e-5);
}

TEST(Camera, IsRightHandedFromTheSide) {
    const Camera camera =
        perspective_camera({.eye = {6, 2, 3}, .target = {1, 2, 3}, .fov_degrees = 90}, {100, 100});
    expect_pixel(camera, {1, 3, 2}, 60, 40);
}

TEST(Camera, OrthographicShowsItsHeightAtAnyDepth) {
    const Camera camera =
        orthographic_camera({.center = {5, 5, 1}, .height = 10, .depth = 8}, {200, 100});
    expect_pixel(camera, {5, 5, 0}, 100, 50);
    expect_pixel(camera, {15, 10, -2}, 200, 0);
    EXPECT_NEAR(project(camera, {0, 0, 5}).z, -1, 1e-6);
    EXPECT_NEAR(project(camera, {0, 0, -3}).z, 1, 1e-6);
}

TEST(Camera, LookingStraightDownPutsMinusZUp) {
    const Camera camera = orthographic_camera({.height = 10, .forward = {0, -1, 0}}, {100, 100});
    expect_pixel(camera, {1, 0, -2}, 60, 30);
}

TEST(Camera, AnyInputGivesUsableMatrices) {
    for (const float a : odd_numbers) {
        for (const float b : odd_numbers) {
            SCOPED_TRACE(testing::Message() << a << ", " << b);
            expect_usable(perspective_camera({{a, b, a}, {b, a, a}, {a, b, 0}, a, a, b}, {0, -3}));
            expect_usable(orthographic_camera({{a, b, a}, a, {0, b, 0}, {a, b, 0}, b}, {1, 9999}));
        }
    }
}

} // namespace
} // namespace motes::test
