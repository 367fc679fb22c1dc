#include "support/effects.hpp"

#include <numbers>

namespace motes::test {
namespace {

TEST(VerticalSpread, DrawsTheTwoAnglesApart) {
    constexpr double degree = std::numbers::pi / 180;
    const std::vector<Particle> particles = after_steps(
        effect_of(burst_of(4000, R"("start": {"direction": [1, 0, 0], "speed": 2, "spread": 60,
                                              "vertical_spread": 20})")),
        1);
    const auto rise = [&](double degrees) {
        return std::atan2(std::sin(degrees * degree), std::sqrt(std::cos(degrees * degree)));
    };
    const auto within = [&](double side, double up) {
        return share_of(particles, [&](const Particle& it) {
            return std::abs(std::atan2(it.velocity.z, it.velocity.x)) <= side * degree &&
                   std::abs(std::asin(it.velocity.y / 2)) <= rise(up);
        });
    };
    EXPECT_EQ(within(60.01, 20.01), 1);
    EXPECT_NEAR(within(30, 20.01), 0.5, 0.03);
    EXPECT_NEAR(within(30, 10), 0.25, 0.03);
    for (const Particle& it : particles) ASSERT_NEAR(length(it.velocity), 2, 1e-4);
}

TEST(VerticalSpread, AFlatFanRoundYLiesAlongZ) {
    const std::vector<Particle> particles = after_steps(
        effect_of(burst_of(100, R"("start": {"speed": 1, "spread": 45, "vertical_spread": 0})")),
        1);
    EXPECT_EQ(share_of(particles, [](const Particle& it) { return it.velocity.x == 0; }), 1);
    EXPECT_GT(share_of(particles, [](const Particle& it) { return it.velocity.z > 0.3; }), 0.15);
}

/// In a swirl that is the same everywhere, the velocity across it decays at the rate.
TEST(Turbulence, TurnsTheVelocityTowardTheSwirlAtItsRate) {
    const auto velocity_after = [](int steps) {
        const CompiledEffect effect = effect_of(burst_of(1, R"("start": {"life": 99, "speed": 3},
            "update": [{"type": "turbulence", "rate": 2, "frequency": 0, "speed": 0}])"));
        return after_steps(effect, steps, {.seed = 5}).at(0).velocity;
    };
    const Vec3 swirl = velocity_after(900);
    const auto across = [&](Vec3 v) {
        return std::sqrt(dot(v, v) - dot(v, swirl) * dot(v, swirl) / dot(swirl, swirl));
    };
    ASSERT_GT(across({0, 3, 0}), 0.3);
    EXPECT_NEAR(across(velocity_after(30)), across({0, 3, 0}) * std::exp(-1), 0.01);
    // Once along it, a particle keeps its speed.
    EXPECT_NEAR(length(velocity_after(1200)), length(swirl), 0.01);
}

TEST(Turbulence, MovesNoParticleThatIsAtRest) {
    const CompiledEffect effect = effect_of(burst_of(1, R"("update": ["turbulence"])"));
    EXPECT_THAT(after_steps(effect, 30).at(0).position, is_near({}));
}

TEST(Thrust, AcceleratesAlongTheWay) {
    const auto end_of = [](std::string start) {
        start += R"(, "update": [{"type": "thrust", "strength": 10}])";
        return after_steps(effect_of(burst_of(1, start)), 30).at(0).position;
    };
    // 5 t + 10 t² / 2 is 3.75.
    EXPECT_THAT(end_of(R"("start": {"velocity": [3, 4, 0]})"), is_near({2.25, 3, 0}, 1e-3F));
    EXPECT_THAT(end_of(R"("start": {"speed": 0})"), is_near({}));
}

TEST(AttractorRange, FadesThePullOutByItsPower) {
    const auto pull_at = [](int x) {
        const CompiledEffect effect = effect_of(
            burst_of(1, R"("update": [{"type": "attractor", "strength": 8, "range": 4, "fade": 2}],
                  "start": {"position": [)" +
                            std::to_string(x) + ", 0, 0]}"));
        return after_steps(effect, 1).at(0).velocity.x * -60;
    };
    EXPECT_NEAR(pull_at(1), 8 * 0.75 * 0.75, 0.01);
    EXPECT_NEAR(pull_at(3), 8 * 0.25 * 0.25, 0.01);
    EXPECT_EQ(pull_at(5), 0);
}

} // namespace
} // namespace motes::test
