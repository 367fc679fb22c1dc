#include "support/host.hpp"

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(LastingBurst);

/// Each particle moves along y at 1, so its height is its age.
CompiledEffect rising(std::string_view timing) {
    return effect_of(std::string(timing) + R"(, "start": {"life": 9, "speed": 1})");
}

TEST_P(LastingBurst, SpreadsItsBirthsEvenlyInEachCycle) {
    const Instance instance = world.play(rising(R"("duration": 1, "loop": true,
        "emit": {"bursts": [{"time": 0.1, "count": 50, "duration": 0.25}]})"));
    run_to(2);
    const std::vector<Particle> particles = by_id(world, instance);
    ASSERT_EQ(particles.size(), 100);
    for (int i = 0; i < 100; ++i) {
        const double born = (i < 50 ? 0.1 : 1.1) + 0.005 * (i % 50);
        EXPECT_NEAR(particles[i].position.y, 2 - born, 1e-4) << i;
    }
}

TEST_P(LastingBurst, JitterMakesEachBirthLateWithinItsGap) {
    const Instance instance =
        world.play(rising(R"("emit": {"bursts": [{"count": 200, "duration": 2, "jitter": 0.5}]})"));
    run_to(3);
    const std::vector<Particle> particles = by_id(world, instance);
    ASSERT_EQ(particles.size(), 200);
    double sum = 0;
    for (int i = 0; i < 200; ++i) {
        const double late = (3 - particles[i].position.y) / 0.01 - i;
        EXPECT_NEAR(late, 0.25, 0.26) << i;
        sum += late;
    }
    EXPECT_NEAR(sum / 200, 0.25, 0.04);
}

TEST(LastingBursts, ADenseOneGivesEveryBirthAndThenTheInstanceEnds) {
    World world;
    const Instance instance = world.play(effect_of(
        R"("emit": {"bursts": [{"count": 5000, "duration": 0.1, "jitter": 1}]}, "start": {"life": 0.5})"));
    take_steps(world, 3);
    EXPECT_NEAR(static_cast<double>(world.particles(instance, 0).size()), 2500, 2);
    take_steps(world, 10);
    EXPECT_EQ(world.particles(instance, 0).size(), 5000);
    take_steps(world, 30);
    EXPECT_FALSE(world.is_playing(instance));
}

TEST(LastingBursts, TheEmittersDurationCutsOneShort) {
    const CompiledEffect effect =
        rising(R"("duration": 0.51, "emit": {"bursts": [{"count": 10, "duration": 1}]})");
    EXPECT_EQ(after_steps(effect, 120).size(), 6);
}

TEST(LastingBursts, OneInASpawnedEffectKeepsItsPace) {
    Loaders loaders;
    loaders.effect = [](std::string_view /*path*/) -> Result<std::string> {
        return effect_text(R"("duration": 1, "loop": true, "start": {"life": 9},
            "emit": {"bursts": [{"count": 20, "duration": 0.5, "jitter": 1}]})");
    };
    const auto effect = read_effect(
        effect_text(R"("emit": {"bursts": [{}]}, "on": [{"event": "birth", "spawn": "b"}]},
                       {"name": "b", "effect": "inner.json", "duration": 5)"),
        {.loaders = loaders});
    ASSERT_TRUE(effect) << effect.error().text();
    World world;
    const Instance instance = world.play(*effect);
    const std::size_t inner = effect->expanded().emitters.size() - 1;
    take_steps(world, 15);
    EXPECT_NEAR(static_cast<double>(world.particles(instance, inner).size()), 10, 1);
    take_steps(world, 90);
    EXPECT_EQ(world.particles(instance, inner).size(), 40);
}

TEST(LastingBursts, OneCannotRepeatByItself) {
    EXPECT_THAT(refusal_of(R"("emit": {"bursts": [{"duration": 1, "every": 2}]})"),
                testing::HasSubstr("'loop'"));
}

} // namespace
} // namespace motes::test
