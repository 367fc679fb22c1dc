#include "support/host.hpp"

#include <functional>

namespace motes::test {
namespace {

constexpr std::array step_rates{10.0, 30.0, 60.0, 240.0};

CompiledEffect thrown(const std::string& velocity, const std::string& modules,
                      std::string_view effect = {}) {
    return effect_of(burst_of(1, R"("start": {"life": 99, "velocity": )" + velocity +
                                     R"(}, "update": [)" + modules + "]"),
                     effect);
}

Particle after_seconds(const CompiledEffect& effect, double seconds, double step_rate,
                       const PlayOptions& options = {}) {
    World world = *World::create({.step_rate = step_rate});
    const Instance instance = world.play(effect, options);
    take_steps(world, static_cast<int>(std::lround(seconds * step_rate)));
    return world.particles(instance, 0).at(0);
}

/// A second of flight in x–y under gravity and a drag of 0.5, in tiny steps. `braking` gives the
/// deceleration at a speed.
Vec3 brute_force_throw(double vx, double vy, const std::function<double(double)>& braking) {
    constexpr int steps = 200'000;
    constexpr double dt = 1.0 / steps;
    double x = 0;
    double y = 0;
    for (int i = 0; i < steps; ++i) {
        const double speed = std::hypot(vx, vy);
        const double rate = 0.5 + braking(speed) / speed;
        vx -= vx * rate * dt;
        vy -= (vy * rate + 9.81) * dt;
        x += vx * dt;
        y += vy * dt;
    }
    return {static_cast<float>(x), static_cast<float>(y), 0};
}

const std::string in_air = R"("gravity", {"type": "drag", "rate": 0.5}, )";

TEST(Deceleration, StopsAtTheSamePlaceAtAnyStepRate) {
    const CompiledEffect effect = thrown("[3, 0, 4]", R"({"type": "deceleration", "rate": 7})");
    for (const double rate : step_rates) {
        const Particle moving = after_seconds(effect, 0.5, rate);
        EXPECT_THAT(moving.velocity, is_near({0.9F, 0, 1.2F}));
        EXPECT_NEAR(length(moving.position), 5 * 0.5 - 7 * 0.25 / 2, 1e-4);
        const Particle stopped = after_seconds(effect, 2, rate);
        EXPECT_EQ(stopped.velocity, Vec3{});
        EXPECT_THAT(stopped.position, is_near({0.6F * 25 / 14, 0, 0.8F * 25 / 14}));
    }
    EXPECT_NEAR(length(after_seconds(effect, 2, 60, {.scale = 3}).position), 3 * 25.0 / 14, 1e-3);
}

TEST(Deceleration, LeavesNoSpeedBackwardWhereItStopsJustAtAStep) {
    World world;
    const Instance instance = world.play(effect_of(
        burst_of(600, R"("start": {"life": 9, "direction": [3, 1, 2], "speed": "id * 0.01"},
        "update": [{"type": "deceleration", "rate": 6}])")));
    for (int step = 0; step < 62; ++step) {
        world.step();
        for (const Particle& p : world.particles(instance, 0)) ASSERT_GE(p.velocity.x, 0) << step;
    }
}

TEST(Deceleration, HoldsAgainstAWeakerForceAndTakesFromAStrongerOne) {
    for (const double rate : step_rates) {
        const Particle held = after_seconds(
            thrown("[0, 0, 0]", in_air + R"({"type": "deceleration", "rate": 10})"), 1, rate);
        EXPECT_EQ(held.position, Vec3{});
        const Particle falling = after_seconds(
            thrown("[0, 0, 0]", R"("gravity", {"type": "deceleration", "rate": 4})"), 1, rate);
        EXPECT_NEAR(falling.position.y, -5.81 / 2, 1e-4);
    }
}

TEST(Deceleration, FollowsACurvedFlight) {
    const CompiledEffect effect =
        thrown("[8, 6, 0]", in_air + R"({"type": "deceleration", "rate": 3})");
    const Vec3 expected = brute_force_throw(8, 6, [](double) { return 3; });
    for (const double rate : step_rates)
        EXPECT_LT(distance(after_seconds(effect, 1, rate).position, expected),
                  1e-3 + 2 / (rate * rate))
            << rate;
}

TEST(Deceleration, ReadsACurveOverLifeHalfwayThroughEachStep) {
    const CompiledEffect effect = thrown(
        "[10, 0]", R"({"type": "deceleration", "rate": {"curve": [[0, 0], [1, 396]]}})", flat);
    for (const double rate : step_rates)
        EXPECT_NEAR(after_seconds(effect, 2, rate).velocity.x, 10 - 4 * 2 * 2 / 2.0, 1e-3);
}

MOTES_AT_EACH_HOST_RATE(DrawnDeceleration);

TEST_P(DrawnDeceleration, NeverGoesBack) {
    world.play(thrown("[5, 0, 0]",
                      R"({"type": "drag", "rate": 2}, {"type": "deceleration", "rate": 20})"));
    float last = 0;
    run_to(1, {}, [&](double) {
        const float x = drawn(world).at(0).position.x;
        EXPECT_GE(x, last - 1e-4F);
        last = x;
    });
    // The integral of v = 15 e^(-2t) - 10, up to where that is 0.
    EXPECT_NEAR(last, 2.5 - 5 * std::log(1.5), 1e-4);
}

TEST(SoftSpeedLimit, LetsTheExcessDecayAlikeAtAnyStepRate) {
    const CompiledEffect effect =
        thrown("[6, 8, 0]", R"({"type": "speed_limit", "max": 2, "soft": true, "rate": 3})");
    for (const double rate : step_rates) {
        const Particle p = after_seconds(effect, 1, rate);
        const auto speed = static_cast<float>(2 + 8 * std::exp(-3));
        EXPECT_THAT(p.velocity, is_near({0.6F * speed, 0.8F * speed, 0}));
        EXPECT_NEAR(length(p.position), 2 + 8 * (1 - std::exp(-3)) / 3, 1e-4);
    }
}

TEST(SoftSpeedLimit, GivesOneTerminalSpeedHoweverStiff) {
    for (const int stiffness : {5, 100, 100'000}) {
        const CompiledEffect effect = thrown(
            "[0, 0, 0]", R"("gravity", {"type": "speed_limit", "max": 2, "soft": true, "rate": )" +
                             std::to_string(stiffness) + "}");
        const double excess = 9.81 / stiffness;
        const double over = 3 - 2 / 9.81;
        for (const double rate : step_rates) {
            const Particle p = after_seconds(effect, 3, rate);
            EXPECT_NEAR(p.velocity.y, -2 - excess, 1e-4);
            EXPECT_NEAR(-p.position.y, 2 / 9.81 + (2 + excess) * over - excess / stiffness, 1e-3);
        }
    }
}

TEST(SoftSpeedLimit, FollowsACurvedFlight) {
    const CompiledEffect effect = thrown(
        "[8, 6, 0]", in_air + R"({"type": "speed_limit", "max": 3, "soft": true, "rate": 4})");
    const Vec3 expected =
        brute_force_throw(8, 6, [](double speed) { return 4 * std::max(speed - 3, 0.0); });
    for (const double rate : step_rates)
        EXPECT_LT(distance(after_seconds(effect, 1, rate).position, expected),
                  1e-3 + 8 / (rate * rate))
            << rate;
}

TEST(SoftSpeedLimit, LeavesSlowerParticlesAsTheyAre) {
    const Particle limited = after_seconds(
        thrown("[1, 2, 3]", in_air + R"({"type": "speed_limit", "max": 50, "soft": true})"), 1, 60);
    const Particle free =
        after_seconds(thrown("[1, 2, 3]", in_air.substr(0, in_air.size() - 2)), 1, 60);
    EXPECT_EQ(limited.position, free.position);
    EXPECT_EQ(limited.velocity, free.velocity);
    EXPECT_THAT(refusal_of(R"("update": [{"type": "speed_limit", "max": 1, "rate": 2}])"),
                testing::HasSubstr("soft"));
}

TEST(Brakes, ActBeforeAndAfterABounce) {
    const CompiledEffect effect = thrown(
        "[5, 0, 0]", R"({"type": "deceleration", "rate": 5}, {"type": "collide", "bounce": 1})",
        R"("colliders": [{"type": "plane", "point": [1, 0, 0], "normal": [-1, 0, 0]}])");
    // It has 2.5 to go, and turns after 1.
    EXPECT_NEAR(after_seconds(effect, 2, 240).position.x, -0.5, 0.04);
}

} // namespace
} // namespace motes::test
