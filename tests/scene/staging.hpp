#pragma once

#include <motes/scene.hpp>

#include <gmock/gmock.h>

namespace motes::scene {

/// Use it as `EXPECT_TRUE(are_near(a, b))`.
inline testing::AssertionResult are_near(Vec3 a, Vec3 b, float tolerance = 1e-4F) {
    if (distance(a, b) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '(' << a.x << ", " << a.y << ", " << a.z << ") is not ("
                                       << b.x << ", " << b.y << ", " << b.z << ')';
}

inline testing::AssertionResult are_near(Vec2 a, Vec2 b, float tolerance = 0.01F) {
    return are_near(Vec3{a.x, a.y}, Vec3{b.x, b.y}, tolerance);
}

inline void run_steps(Stage& stage, int count) {
    for (int i = 0; i < count; ++i) stage.step();
}

} // namespace motes::scene
