#include "support/host.hpp"

#include <limits>

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(Clock);

TEST_P(Clock, TwoSecondsAreAHundredAndTwentySteps) {
    run_to(2);
    EXPECT_EQ(world.step_count(), 120U);
}

TEST_P(Clock, FrameOfAMinuteIsCutShortAndReported) {
    const Instance trail = world.play(
        effect_of(R"("emit": {"rate": 1000, "per_distance": 10}, "start": {"life": 99})"));
    run_to(1);
    world.move_to(trail, {600, 0, 0});
    const Advanced advanced = world.advance(60);
    EXPECT_EQ(advanced.steps, 15U);
    EXPECT_DOUBLE_EQ(advanced.skipped_seconds, 59.75);
    // A quarter of a second, and the 2.5 m that the emitter moves in it.
    EXPECT_NEAR(static_cast<double>(world.counts().spawned), 1250 + 25, 1);
    run_to(2);
    EXPECT_EQ(world.step_count(), 135U);
    EXPECT_NEAR(static_cast<double>(world.counts().spawned), 2250 + 25, 1);
}

TEST_P(Clock, WorldOfThirtyDaysRunsAsANewOne) {
    World old = *World::create({.max_frame_seconds = 60});
    ASSERT_TRUE(old.set_time_scale(100));
    for (int i = 0; i < 30 * 24 * 3600 / 6000; ++i) old.advance(60);
    ASSERT_TRUE(old.set_time_scale(1));
    ASSERT_EQ(old.step_count(), 30U * 24 * 3600 * 60);

    const CompiledEffect effect =
        effect_of(R"("emit": {"rate": 600}, "start": {"life": 9, "speed": 3, "spread": 30})");
    const auto fly = [&](World& in) {
        const Instance gun = in.play(effect, {.seed = 1});
        Host(GetParam()).run_to(in, 1, [&](double time) {
            in.move_to(gun, {static_cast<float>(60 * time), 0, 0});
        });
        return by_id(in, gun);
    };
    const std::vector<Particle> young = fly(world);
    EXPECT_EQ(young.size(), 600U);
    EXPECT_EQ(fly(old), young);
}

TEST_P(Clock, TimeScalePassesThroughTheSameStates) {
    const CompiledEffect effect = effect_of(
        R"("emit": {"rate": 300}, "start": {"speed": 3, "spread": 30}, "update": [{"type": "noise"}])");
    const Instance slow = world.play(effect, {.seed = 1});
    const Instance fast = world.play(effect, {.seed = 1});
    world.set_time_scale(slow, 0.25);
    world.set_time_scale(fast, 4);
    run_to(0.5);
    const std::uint64_t at_two_seconds = world.hash(fast);
    run_to(8);
    EXPECT_EQ(world.age(slow), 2);
    EXPECT_EQ(world.hash(slow), at_two_seconds);
}

TEST_P(Clock, PausedInstanceStandsStillAndGoesOnWhereItWas) {
    const Instance instance = world.play(
        effect_of(R"("emit": {"rate": 60, "per_distance": 5}, "start": {"life": 9, "speed": 1})"));
    run_to(1.01);
    ASSERT_TRUE(world.set_paused(instance, true));
    const float height = drawn(world).front().position.y;
    run_to(2, [&](double time) { world.move_to(instance, {static_cast<float>(time), 0, 0}); });
    EXPECT_NEAR(drawn(world).front().position.y, height, 1e-6);
    ASSERT_TRUE(world.set_paused(instance, false));
    run_to(2.99);
    EXPECT_EQ(world.counts().spawned, 120U);
    EXPECT_NEAR(drawn(world).front().position.y, height + 0.99, 1e-4);
}

TEST(Advance, TimeThatIsNegativeOrNotFiniteIsNone) {
    World world;
    for (const double dt : {-1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
        EXPECT_EQ(world.advance(dt).steps, 0U);
    }
    EXPECT_EQ(world.advance(1 / 60.0).steps, 1U);
}

TEST(Advance, HostSetsTheStepRate) {
    World world = *World::create({.step_rate = 25});
    const Instance ball = world.play(
        effect_of(burst_of(1, R"("start": {"life": 2}, "update": [{"type": "gravity"}])")));
    Host(144).run_to(world, 1);
    EXPECT_EQ(world.step_count(), 25U);
    EXPECT_NEAR(by_id(world, ball).at(0).position.y, -4.905, 1e-4);
}

TEST(Advance, SettingOutOfRangeIsNamed) {
    using testing::HasSubstr;
    EXPECT_THAT(World::create({.step_rate = 0}).error().message, HasSubstr("step_rate"));
    EXPECT_THAT(World::create({.max_frame_seconds = std::nan("")}).error().message,
                HasSubstr("max_frame_seconds"));
    EXPECT_THAT(World::create({.simd = "mmx"}).error().message, HasSubstr("scalar"));
}

} // namespace
} // namespace motes::test
