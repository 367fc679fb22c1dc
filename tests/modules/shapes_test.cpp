#include "support/effects.hpp"

#include <numbers>

namespace motes::test {
namespace {

/// Three standard deviations of a share among 20,000, at most.
constexpr double chance = 0.011;

/// Particles at rest on the shape, with `outward` kept in their colour as (outward + 1).
std::vector<Particle> points_of(std::string_view shape, std::string_view effect = {}) {
    std::string fields = R"("start": {"color": "outward + 1"}, "shape": {)";
    return after_steps(effect_of(burst_of(20'000, fields.append(shape).append("}")), effect), 1);
}

Vec3 outward(const Particle& p) {
    return {p.color.r - 1, p.color.g - 1, p.color.b - 1};
}

double share_within(const std::vector<Particle>& points, double radius) {
    return share_of(points, [&](const Particle& p) { return length(p.position) <= radius; });
}

double share_pointing_from_the_middle(const std::vector<Particle>& points) {
    return share_of(points, [](const Particle& p) {
        return std::abs(dot(outward(p), p.position) - length(p.position)) < 1e-5;
    });
}

TEST(Shapes, BallIsFilledEvenly) {
    const std::vector<Particle> points = points_of(R"("type": "sphere", "radius": 2)");
    EXPECT_NEAR(share_within(points, 1), 0.125, chance);
    EXPECT_EQ(share_within(points, 2.00001), 1);
    EXPECT_EQ(share_pointing_from_the_middle(points), 1);
}

TEST(Shapes, SkinOfABallHasEqualAreaInEqualSlices) {
    const std::vector<Particle> points = points_of(R"("type": "sphere", "surface": true)");
    EXPECT_EQ(share_within(points, 1.00001) - share_within(points, 0.99999), 1);
    for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        EXPECT_NEAR(share_of(points, [&](auto& p) { return p.position.*axis > 0.5; }), 0.25,
                    chance);
    }
}

TEST(Shapes, DiscIsFilledEvenlyInItsPlane) {
    for (const auto& [shape, effect, across] :
         {std::tuple{R"("type": "disc", "radius": 2)", std::string_view(), &Vec3::y},
          {R"("type": "disc", "radius": 2)", flat, &Vec3::z},
          {R"("type": "sphere", "radius": 2)", flat, &Vec3::z}}) {
        const std::vector<Particle> points = points_of(shape, effect);
        EXPECT_NEAR(share_within(points, 1), 0.25, chance);
        EXPECT_NEAR(share_of(points, [](auto& p) { return p.position.x > 0; }), 0.5, chance);
        EXPECT_EQ(share_pointing_from_the_middle(points), 1);
        for (const Particle& point : points) ASSERT_EQ(point.position.*across, 0);
    }
}

TEST(Shapes, RingIsFilledByArea) {
    const std::vector<Particle> points = points_of(R"("type": "ring", "radius": 2, "width": 2)");
    EXPECT_EQ(share_within(points, 0.99999), 0);
    EXPECT_NEAR(share_within(points, 2), 3.0 / 8, chance);
    EXPECT_EQ(share_within(points, 3.00001), 1);
}

TEST(Shapes, LineIsFilledEvenlyAndPointsAcrossItself) {
    const std::vector<Particle> points =
        points_of(R"("type": "line", "from": [0, 0, 0], "to": [0, 3, 4])");
    EXPECT_NEAR(share_within(points, 1), 0.2, chance);
    for (const Particle& point : points) {
        ASSERT_NEAR(point.position.y * 4, point.position.z * 3, 1e-5);
        ASSERT_NEAR(dot(outward(point), {0, 3, 4}), 0, 1e-5);
        ASSERT_NEAR(length(outward(point)), 1, 1e-5);
    }
}

TEST(Shapes, BoxIsFilledEvenly) {
    const std::vector<Particle> points = points_of(R"("type": "box", "size": [2, 4, 8])");
    const auto within = [&](float scale) {
        return share_of(points, [&](const Particle& p) {
            const auto [x, y, z] = p.position;
            return std::abs(x) <= scale && std::abs(y) <= 2 * scale && std::abs(z) <= 4 * scale;
        });
    };
    EXPECT_EQ(within(1), 1);
    EXPECT_NEAR(within(0.5F), 0.125, chance);
}

TEST(Shapes, FacesOfABoxAreChosenByArea) {
    const std::vector<Particle> points =
        points_of(R"("type": "box", "size": [2, 4, 8], "surface": true)");
    const auto on_face = [&](Vec3 normal, double offset) {
        return share_of(points, [&](const Particle& p) {
            return outward(p) == normal && dot(p.position, normal) == offset;
        });
    };
    EXPECT_NEAR(on_face({1, 0, 0}, 1), 32.0 / 112, chance);
    EXPECT_NEAR(on_face({0, -1, 0}, 2), 16.0 / 112, chance);
    EXPECT_NEAR(on_face({0, 0, 1}, 4), 8.0 / 112, chance);
}

TEST(Shapes, ConeIsFilledByVolumeAndItsSideByArea) {
    const std::string cone = R"("type": "cone", "angle": 45, "radius": 1, "height": 2)";
    const auto lower_half = [](const Particle& p) { return p.position.y < 1; };
    const std::vector<Particle> points = points_of(cone);
    EXPECT_NEAR(share_of(points, lower_half), (8.0 - 1) / (27 - 1), chance);
    for (const Particle& point : points) {
        const Vec3 from_tip{point.position.x, point.position.y + 1, point.position.z};
        ASSERT_LE(std::hypot(from_tip.x, from_tip.z), from_tip.y + 1e-5);
        ASSERT_NEAR(dot(outward(point), from_tip), length(from_tip), 1e-4);
    }
    EXPECT_NEAR(share_of(points_of(cone + R"(, "surface": true)"), lower_half), 3.0 / 8, chance);
    EXPECT_NEAR(share_of(points_of(cone, flat), lower_half), 3.0 / 8, chance);
}

TEST(Spread, IsEvenOverItsCapOrItsArc) {
    const std::string emitter =
        burst_of(20'000, R"("start": {"direction": [-3, 4, 0], "spread": 60, "speed": 1})");
    const auto within = [&](std::string_view effect, double degrees) {
        return share_of(after_steps(effect_of(emitter, effect), 1), [&](const Particle& p) {
            return dot(p.velocity, {-0.6F, 0.8F, 0}) > std::cos(degrees * std::numbers::pi / 180);
        });
    };
    EXPECT_EQ(within({}, 60.01), 1);
    EXPECT_NEAR(within({}, 30), (1 - std::sqrt(3) / 2) / 0.5, chance);
    EXPECT_EQ(within(flat, 60.01), 1);
    EXPECT_NEAR(within(flat, 30), 0.5, chance);
}

} // namespace
} // namespace motes::test
