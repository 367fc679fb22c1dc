#include "support/host.hpp"

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(Emission);

double spawned(const World& world) {
    return static_cast<double>(world.counts().spawned);
}

void expect_even_spacing(const std::vector<Particle>& particles, double gap) {
    for (std::size_t i = 1; i < particles.size(); ++i) {
        ASSERT_NEAR(particles[i].position.x - particles[i - 1].position.x, gap, gap / 100) << i;
    }
}

TEST_P(Emission, RateGivesItsCount) {
    world.play(effect_of(R"("emit": {"rate": 1000})"));
    run_to(2);
    EXPECT_NEAR(spawned(world), 2000, 1);
}

TEST_P(Emission, RateBelowOneASecondAddsUp) {
    world.play(effect_of(R"("emit": {"rate": 0.5})"));
    run_to(10);
    EXPECT_NEAR(spawned(world), 5, 1);
}

TEST_P(Emission, SlowMotionKeepsTheCount) {
    const CompiledEffect effect = effect_of(R"("emit": {"rate": 0.5})");
    const Instance slow = world.play(effect);
    ASSERT_TRUE(world.set_time_scale(slow, 0.01));
    run_to(1000);
    EXPECT_NEAR(spawned(world), 5, 1);

    World slow_world;
    slow_world.play(effect);
    ASSERT_TRUE(slow_world.set_time_scale(0.01));
    Host(GetParam()).run_to(slow_world, 1000);
    EXPECT_NEAR(spawned(slow_world), 5, 1);
}

TEST_P(Emission, MovingEmitterSpacesParticlesEvenly) {
    const Instance gun = world.play(effect_of(R"("emit": {"rate": 600}, "start": {"life": 9})"));
    run_to(1, [&](double time) { world.move_to(gun, {static_cast<float>(60 * time), 0, 0}); });
    const std::vector<Particle> particles = by_id(world, gun);
    ASSERT_EQ(particles.size(), 600U);
    expect_even_spacing(particles, 0.1);
}

TEST_P(Emission, StreamLeavesAtEvenTimesWithinSteps) {
    const Instance jet = world.play(
        effect_of(R"("emit": {"rate": 500}, "start": {"life": 9, "velocity": [-50, 0, 0]})"));
    run_to(1);
    ASSERT_EQ(world.counts().live, 500U);
    expect_even_spacing(by_id(world, jet), 0.1);
}

TEST_P(Emission, TeleportSpawnsNothingOnTheWay) {
    const Instance trail = world.play(
        effect_of(R"("emit": {"rate": 1000, "per_distance": 10}, "start": {"life": 9})"));
    run_to(0.505);
    ASSERT_TRUE(world.teleport_to(trail, {100, 0, 0}));
    run_to(1, {}, [&](double) {
        for (const Billboard& billboard : drawn(world)) {
            ASSERT_THAT(billboard.position.x, testing::AnyOf(0, 100));
        }
    });
    EXPECT_NEAR(spawned(world), 1000, 1);
    EXPECT_NEAR(share_of(by_id(world, trail), [](auto& p) { return p.position.x == 100; }), 0.5,
                0.02);
}

TEST_P(Emission, DistanceCountsOnlyTheWayMoved) {
    const Instance trail =
        world.play(effect_of(R"("emit": {"per_distance": 10}, "start": {"life": 9})"),
                   {.position = {500, 0, -800}});
    run_to(0.5);
    EXPECT_EQ(spawned(world), 0);
    run_to(1.5, [&](double time) {
        world.move_to(trail, {static_cast<float>(500 + 5 * (time - 0.5)), 0, -800});
    });
    EXPECT_NEAR(spawned(world), 50, 1);
    expect_even_spacing(by_id(world, trail), 0.1);
    const double before = spawned(world);
    run_to(3);
    EXPECT_EQ(spawned(world), before);
}

TEST_P(Emission, EmitterShorterThanAStepGivesItsShare) {
    world.play(effect_of(R"("duration": 0.01, "emit": {"rate": 1000})"));
    run_to(0.5);
    EXPECT_NEAR(spawned(world), 10, 1);
}

TEST_P(Emission, CapacityDropsTheLatestAndCountsThem) {
    const Instance full = world.play(effect_of(burst_of(100, R"("capacity": 30)")));
    run_to(0.5);
    EXPECT_EQ(world.counts(full), (Counts{.live = 30, .spawned = 30, .dropped = 70}));
    EXPECT_EQ(by_id(world, full).back().id, 29U);
}

TEST_P(Emission, ParameterChangesTheRateAndLeavesLiveParticlesAlone) {
    const CompiledEffect effect = effect_of(
        R"("emit": {"rate": "100 * heat"},
           "start": {"life": {"min": 5, "max": 9}, "speed": {"min": 1, "max": 2}, "spread": 40})",
        R"("parameters": {"heat": 1})");
    const Instance changed = world.play(effect, {.seed = 3});
    const Instance same = world.play(effect, {.seed = 3});
    run_to(1);
    ASSERT_TRUE(world.set_parameter(changed, "heat", 5));
    run_to(2);
    std::vector<Particle> a = by_id(world, changed);
    std::vector<Particle> b = by_id(world, same);
    ASSERT_EQ(a.size(), 600U);
    a.resize(100);
    b.resize(100);
    EXPECT_EQ(a, b);
}

TEST_P(Emission, PrewarmStartsInTheSteadyStateWhereItIsPlayed) {
    const Instance warm =
        world.play(effect_of(R"("prewarm": 5, "emit": {"rate": 100, "per_distance": 50},
                     "start": {"life": 2, "speed": 1})"),
                   {.position = {100, 0, 0}});
    const auto expect_steady = [&](double) {
        EXPECT_NEAR(static_cast<double>(world.counts().live), 200, 1);
        const std::vector<Billboard> all = drawn(world);
        ASSERT_GE(all.size(), 199U);
        for (const Billboard& billboard : all) ASSERT_EQ(billboard.position.x, 100);
        EXPECT_NEAR(by_id(world, warm).front().position.y, 2, 0.02);
    };
    expect_steady(0);
    run_to(0.2, {}, expect_steady);
}

TEST_P(Emission, DelayComesOnceAndTheDurationLoops) {
    world.play(effect_of(R"("delay": 0.5, "duration": 0.3, "loop": true,
                            "emit": {"bursts": [{"time": 0.1, "count": 7}]})"));
    run_to(0.55);
    EXPECT_EQ(spawned(world), 0);
    run_to(0.6);
    EXPECT_EQ(spawned(world), 7);
    run_to(30.55);
    EXPECT_EQ(spawned(world), 700);
    run_to(30.6);
    EXPECT_EQ(spawned(world), 707);
}

TEST_P(Emission, BurstsRepeatAtTheirExactTimes) {
    const Instance instance = world.play(effect_of(
        R"("emit": {"bursts": [{"time": 0.005, "count": 2, "every": 0.007, "times": 40}]},
           "start": {"life": 9})"));
    run_to(1);
    const std::vector<Particle> particles = by_id(world, instance);
    ASSERT_EQ(particles.size(), 80U);
    for (int repeat = 0; repeat < 40; ++repeat) {
        EXPECT_NEAR(particles[2 * static_cast<std::size_t>(repeat)].age, 0.995 - 0.007 * repeat,
                    2e-5);
    }
}

TEST_P(Emission, RateFollowsACurveOverTheDuration) {
    world.play(effect_of(R"("duration": 2, "emit": {"rate": {"curve": [[0, 0], [1, 1000]]}})"));
    run_to(1);
    EXPECT_NEAR(spawned(world), 250, 1);
    run_to(3);
    EXPECT_NEAR(spawned(world), 1000, 1);
}

TEST_P(Emission, LifeOfASecondIsSixtySteps) {
    world.play(effect_of(burst_of(5, R"("start": {"life": 1})")));
    run_to(59.0 / 60);
    EXPECT_EQ(world.counts().live, 5U);
    run_to(1);
    EXPECT_EQ(world.counts(), (Counts{.spawned = 5, .died = 5}));
}

TEST(Births, RateAndBurstsAreNumberedInOrderOfTime) {
    const std::vector<Particle> particles = after_steps(
        effect_of(
            R"("emit": {"rate": 700, "bursts": [{"time": 0.01, "count": 3, "every": 0.013}]})"),
        30);
    ASSERT_EQ(particles.size(), 350U + 3 * 38);
    EXPECT_TRUE(std::ranges::is_sorted(particles, std::greater{}, &Particle::age));
}

TEST(Births, WorldsLimitDropsAndCounts) {
    World world = *World::create({.max_particles = 150});
    const CompiledEffect effect = effect_of(burst_of(100, R"("start": {"life": 1})"));
    world.play(effect);
    const Instance second = world.play(effect);
    world.step();
    EXPECT_EQ(world.counts(), (Counts{.live = 150, .spawned = 150, .dropped = 50}));
    EXPECT_EQ(world.counts(second).live, 50U);
}

TEST(Births, AbsurdRateCostsOnlyTheCapacity) {
    World world;
    world.play(effect_of(R"("capacity": 10, "emit": {"rate": "1e30"})"));
    take_steps(world, 3);
    EXPECT_EQ(world.counts().live, 10U);
    EXPECT_GT(world.counts().dropped, 1'000'000'000U);
}

} // namespace
} // namespace motes::test
