#include "core/program/scalar.hpp"

#include <motes/draw_list.hpp>

#include <gtest/gtest.h>

namespace motes::detail {
namespace {

/// Calls `check` at many points from `low` to `high`.
template <class Check>
void sweep(double low, double high, Check check) {
    constexpr int points = 20'011;
    for (int i = 0; i <= points && !testing::Test::HasFailure(); ++i) {
        check(static_cast<float>(low + (high - low) * i / points));
    }
}

TEST(Elementary, SineAndCosineAreGoodOverThousandsOfTurns) {
    for (const double reach : {7.0, 10'000.0}) {
        sweep(-reach, reach, [](float x) {
            EXPECT_NEAR(scalar::sin_cos(x).sin, std::sin(double{x}), 3e-7) << x;
            EXPECT_NEAR(scalar::sin_cos(x).cos, std::cos(double{x}), 3e-7) << x;
        });
    }
    EXPECT_LE(std::abs(scalar::sin_cos(3e38F).sin), 1);
}

TEST(Elementary, ExpAndLogAreGoodOverTheirRange) {
    sweep(-86, 88, [](float x) {
        EXPECT_NEAR(scalar::exp(x) / std::exp(double{x}), 1, 3e-7) << x;
        const float power = std::exp(x);
        EXPECT_NEAR(scalar::log(power), std::log(double{power}),
                    2e-7 * std::max(1.0F, std::abs(x)));
    });
    EXPECT_EQ(scalar::exp(-1000), 0);
    EXPECT_TRUE(std::isinf(scalar::exp(1000)));
    EXPECT_EQ(scalar::log(0), -std::numeric_limits<float>::infinity());
    EXPECT_TRUE(std::isnan(scalar::log(-1)));
}

TEST(Elementary, RoughDegreesAreGoodAllRound) {
    sweep(-3.14, 3.14, [](float angle) {
        EXPECT_NEAR(scalar::rough_degrees(5 * std::sin(angle), 5 * std::cos(angle)),
                    angle * 57.29577951, 2e-4);
    });
    EXPECT_EQ(scalar::rough_degrees(0, 0), 0);
}

TEST(Elementary, Atan2IsGoodAllRound) {
    sweep(-3.14, 3.14, [](float angle) {
        const float y = 5 * std::sin(angle);
        const float x = 5 * std::cos(angle);
        EXPECT_NEAR(scalar::atan2(y, x), std::atan2(double{y}, double{x}), 5e-7) << angle;
    });
    EXPECT_EQ(scalar::atan2(0, 0), 0);
}

TEST(Elementary, HalfFloatsRoundToTheNearestAndClamp) {
    const auto through_half = [](float x) {
        Billboard billboard;
        billboard.color[0] = static_cast<std::uint16_t>(scalar::to_bits(scalar::half_pair(x, 0)));
        return unpack_color(billboard)[0];
    };
    sweep(-9, 11, [&](float exponent) {
        const float x = std::exp(exponent);
        EXPECT_NEAR(through_half(x), x, x / 2048) << x;
    });
    EXPECT_EQ(through_half(1e9F), 65504);
    EXPECT_EQ(through_half(-1), 0);
    EXPECT_EQ(through_half(std::nanf("")), 0);
}

} // namespace
} // namespace motes::detail
