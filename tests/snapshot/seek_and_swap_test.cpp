#include "support/battle.hpp"

namespace motes::test {
namespace {

CompiledEffect thrown(std::string_view more = R"("update": [])", std::string_view effect = {}) {
    return effect_of(burst_of(3, R"("name": "a", "start": {"life": 5, "velocity": [2, 0, 0]}, )" +
                                     std::string(more)),
                     effect);
}

TEST(Seek, GoesForwardAndBackToWhereTheParticlesWouldBe) {
    World world;
    const Instance instance = world.play(thrown());
    for (const double seconds : {3.0, 0.5, 4.25}) {
        ASSERT_TRUE(world.seek(instance, seconds));
        EXPECT_EQ(world.age(instance), seconds);
        EXPECT_NEAR(world.particles(instance, 0).at(0).position.x, 2 * seconds, 1e-4);
    }
    EXPECT_EQ(world.step_count(), 0U);
}

TEST(Seek, BetweenStepsIsDrawnThere) {
    World world;
    const Instance instance = world.play(thrown());
    world.advance(0.007);
    ASSERT_TRUE(world.seek(instance, 1.005));
    EXPECT_NEAR(drawn(world).at(0).position.x, 2.01, 1e-4);
    world.advance(0.1);
    EXPECT_NEAR(drawn(world).at(0).position.x, 2.21, 1e-4);
}

TEST(Seek, PastTheEndCanBeUndoneUntilTheNextFrame) {
    World world;
    const Instance instance = world.play(thrown(R"("report": {"death": true})"));
    ASSERT_TRUE(world.seek(instance, 9000));
    EXPECT_EQ(world.counts().live, 0U);
    ASSERT_TRUE(world.seek(instance, 1));
    EXPECT_EQ(world.counts().live, 3U);
    ASSERT_TRUE(world.seek(instance, 9000));
    world.step();
    EXPECT_EQ(world.ended().size(), 1U);
    EXPECT_TRUE(world.deaths().empty());
}

TEST(Seek, RefusesAnAgeOutOfReach) {
    World world;
    const Instance instance = world.play(thrown());
    for (const double seconds : {-1.0, 1e9, std::nan(""), HUGE_VAL}) {
        EXPECT_THAT(world.seek(instance, seconds).error().message,
                    testing::HasSubstr("cannot seek"));
    }
    EXPECT_FALSE(world.seek({}, 1));
    EXPECT_EQ(world.age(instance), 0);
}

TEST(Swap, ParticlesLiveOnUnderTheNewRules) {
    World world;
    const Instance instance = world.play(thrown());
    take_steps(world, 60);
    ASSERT_TRUE(world.swap_effect(
        instance, thrown(R"("update": [{"type": "gravity", "acceleration": [0, -10, 0]}])")));
    take_steps(world, 60);
    const std::vector<Particle> particles = by_id(world, instance);
    ASSERT_EQ(particles.size(), 3U);
    EXPECT_LT(distance(particles[2].position, {4, -5, 0}), 1e-4);
    EXPECT_NEAR(particles[2].age, 2, 1e-6);
}

TEST(Swap, ForAnEqualEffectChangesNothing) {
    for (const Preset& preset : presets()) {
        const CompiledEffect effect = *read_effect(preset.text);
        std::array<World, 2> worlds;
        for (World& world : worlds) {
            world.play(effect);
            take_steps(world, 20);
        }
        ASSERT_TRUE(worlds[1].swap_effect(effect, *compile(effect.source())));
        for (World& world : worlds) take_steps(world, 20);
        EXPECT_TRUE(saved(worlds[0]) == saved(worlds[1])) << preset.name;
    }
}

TEST(Swap, MatchesEmittersByNameAndStartsNewOnesNow) {
    World world;
    const Instance instance =
        world.play(thrown(R"("update": []}, {"name": "gone", "emit": {"rate": 60})"));
    take_steps(world, 30);
    ASSERT_TRUE(world.swap_effect(
        instance, effect_of(R"("name": "new", "emit": {"rate": 60}, "delay": 0.25}, {)" +
                            burst_of(3, R"("name": "a", "capacity": 2, "start": {"life": 5})"))));
    EXPECT_EQ(world.counts(), (Counts{.live = 2, .spawned = 33, .died = 31}));
    take_steps(world, 30);
    EXPECT_EQ(world.counts(instance, 0).live, 15U);
    EXPECT_NEAR(world.particles(instance, 1).at(0).position.x, 2, 1e-4);
}

TEST(Swap, KeepsAttributesAndTheHostsParametersByName) {
    const auto effect = [](std::string_view attributes, std::string_view parameters) {
        return effect_of(burst_of(1, R"("over_life": {"size": "own * set * unset"},
            "start": {"size": 1, "attributes": )" +
                                         std::string(attributes) + "}"),
                         parameters);
    };
    World world;
    const Instance instance =
        world.play(effect(R"({"own": "id + 2"})", R"("parameters": {"set": 1, "unset": 1})"));
    world.set_parameter(instance, "set", 3);
    world.step();
    ASSERT_TRUE(world.swap_effect(instance, effect(R"({"other": "id", "own": "id + 9"})",
                                                   R"("parameters": {"unset": 5, "set": 7})")));
    EXPECT_FLOAT_EQ(world.particles(instance, 0).at(0).size, 2 * 3 * 5);
}

TEST(Swap, ANewTrailStartsAtItsParticle) {
    World world;
    const Instance instance = world.play(thrown(), {.position = {100, 0, 0}});
    take_steps(world, 30);
    ASSERT_TRUE(world.swap_effect(instance, thrown(R"("draw": {"type": "trail"})")));
    take_steps(world, 3);
    EXPECT_GT(world.bounds(instance)->min.x, 99);
}

TEST(Swap, ChangesEveryInstanceOfTheOldEffectAndNoOther) {
    World world;
    const CompiledEffect old = thrown();
    const CompiledEffect next = thrown(R"("space": "local")");
    const std::array instances{world.play(old), world.play(thrown()), world.play(old)};
    world.step();
    ASSERT_TRUE(world.swap_effect(old, next));
    EXPECT_EQ(world.counts(instances[0]).live + world.counts(instances[2]).live, 0U);
    EXPECT_EQ(world.counts().live, 3U);
    EXPECT_EQ(drawn(world).size(), 3U);
}

} // namespace
} // namespace motes::test
