#include "support/host.hpp"

#include <motes/limits.hpp>

#include <set>

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(Children);

/// An effect with a parent, and an emitter named "child" after it.
CompiledEffect family(const std::string& parent, const std::string& child,
                      std::string_view effect = R"("colliders": ["plane"])") {
    return effect_of(parent + R"(}, {"name": "child", )" + child, effect);
}

std::vector<Particle> children_after(const CompiledEffect& effect, int steps,
                                     const PlayOptions& options = {}) {
    World world;
    const Instance instance = world.play(effect, options);
    take_steps(world, steps);
    return by_id(world, instance, 1);
}

TEST_P(Children, SplashesStartOnTheGroundAtTheMomentOfTheHit) {
    world.play(family(
        R"("emit": {"rate": 200}, "shape": {"type": "disc", "radius": 500}, "start": {"position": [0, 7, 0], "velocity": [0, -30, 0]},
                         "update": [{"type": "collide", "response": "kill", "report": true}], "on": [{"event": "hit", "spawn": "child"}])",
        R"("start": {"speed": 2}, "report": {"birth": true})"));
    std::size_t splashes = 0;
    run_to(1, {}, [&](double) {
        ASSERT_EQ(world.births().size(), world.hits().size());
        for (std::size_t i = 0; i < world.hits().size(); ++i, ++splashes) {
            EXPECT_THAT(world.births()[i].point,
                        is_near({world.hits()[i].point.x, 0, world.hits()[i].point.z}));
            EXPECT_NEAR(world.births()[i].time, world.hits()[i].time, 1e-7);
        }
    });
    EXPECT_NEAR(static_cast<double>(splashes), 200 * (1 - 7 / 30.0), 1);
}

TEST_P(Children, ThousandImpactsInOneStepGiveThreeEach) {
    const Instance instance = world.play(
        family(burst_of(1000, R"("start": {"position": [0, 1, 0], "velocity": [0, -30, 0]},
        "update": [{"type": "collide", "response": "kill"}], "on": [{"event": "hit", "spawn": "child", "count": 3}])"),
               R"("start": {"speed": {"min": 1, "max": 2}})"));
    run_to(0.5);
    std::set<float> speeds;
    for (const Particle& child : by_id(world, instance, 1)) {
        EXPECT_NEAR(child.age, 0.5 - 1 / 30.0, 1e-5);
        EXPECT_NEAR(child.position.y, child.velocity.y * child.age, 1e-4);
        speeds.insert(child.velocity.y);
    }
    EXPECT_EQ(world.counts(instance, 1).live, 3000U);
    EXPECT_GT(speeds.size(), 2990U);
}

TEST_P(Children, OfADeathStartWhereAndWhenTheParentsLifeEnds) {
    const Instance instance = world.play(family(
        burst_of(
            1,
            R"("start": {"life": 0.505, "velocity": [100, 0, 0]}, "on": [{"event": "death", "spawn": "child"}])"),
        R"("start": {"life": 1})"));
    run_to(1);
    const Particle child = by_id(world, instance, 1).at(0);
    EXPECT_THAT(child.position, is_near({50.5F, 0, 0}, 1e-3F));
    EXPECT_NEAR(child.age, 0.495, 1e-5);
    run_to(1.6);
    EXPECT_FALSE(world.is_playing(instance));
}

TEST_P(Children, OfAFlightAreEvenlySpacedByTimeOrByDistance) {
    for (const std::string amount : {R"("rate": 100)", R"("per_distance": 2)"}) {
        world.play(family(
            burst_of(
                1,
                R"("start": {"velocity": [50, 0, 0]}, "on": [{"event": "flight", "spawn": "child", )" +
                    amount + R"(}], "draw": {"type": "none"})"),
            R"("start": {"life": 9}, "draw": {"texture": "builtin:soft"})"));
    }
    run_to(1.5);
    const std::vector<Billboard> trails = drawn(world);
    ASSERT_EQ(trails.size(), 200U);
    for (std::size_t i = 0; i < 200; ++i)
        EXPECT_NEAR(trails[i].position.x, static_cast<double>(i % 100 + 1) / 2, 1e-3);
}

TEST_P(Children, ThatSpawnEachOtherWithoutEndAreHeldByTheCapacity) {
    for (const std::string life : {"0", "0.05"}) {
        const std::string both =
            R"("capacity": 500, "start": {"life": )" + life + R"(}, "on": [{"count": 9, "event": )";
        const Instance instance = world.play(
            family(R"("name": "parent", )" + burst_of(1, both + R"("death", "spawn": "child"}])"),
                   both + R"("birth", "spawn": "parent"}])"),
            {.keep_alive = true});
        run_to(life == "0" ? 0.5 : 1, {},
               [&](double) { ASSERT_LE(world.counts(instance).live, 1000U); });
        EXPECT_GT(world.counts(instance).dropped, 0U);
        EXPECT_LE(world.counts(instance).spawned, 30 * 1000U);
    }
}

TEST(Generations, AreLimitedInOneStep) {
    World world;
    world.play(effect_of(
        burst_of(1, R"("start": {"life": 0}, "on": [{"event": "death", "spawn": "0"}])")));
    world.step();
    EXPECT_EQ(world.counts(), (Counts{.spawned = 1 + limits::generations,
                                      .died = 1 + limits::generations,
                                      .dropped = 1}));
}

TEST(Generations, WithNoCapacityAreHeldByTheWorldsLimit) {
    World world = *World::create({.max_particles = 100'000});
    world.play(effect_of(burst_of(
        1,
        R"("start": {"life": 0}, "on": [{"event": "death", "spawn": "0", "count": 1e30}, {"event": "birth", "spawn": "0", "count": 9}])")));
    world.step();
    EXPECT_EQ(world.counts().spawned, 100'000U);
}

TEST(Inheritance, GivesVelocityColourAndSizeOnlyIfAsked) {
    const auto children = children_after(
        family(burst_of(1, R"("start": {"velocity": [4, 0, 0], "size": 3, "color": [1, 0.5, 0]},
        "on": [{"event": "birth", "spawn": "child"}, {"event": "birth", "spawn": "child", "inherit_velocity": 0.5, "inherit_color": true, "inherit_size": true}])"),
               R"("start": {"speed": 1, "size": 0.5, "color": [0.5, 1, 1]})"),
        1, {.scale = 2});
    ASSERT_EQ(children.size(), 2U);
    EXPECT_THAT(children[0].velocity, is_near({0, 2, 0}));
    EXPECT_EQ(children[0].size, 1);
    EXPECT_EQ(children[0].color, (Color{0.5F, 1, 1}));
    EXPECT_THAT(children[1].velocity, is_near({4, 2, 0}));
    EXPECT_EQ(children[1].size, 3);
    EXPECT_EQ(children[1].color, (Color{0.5F, 0.5F, 0}));
}

TEST(Inheritance, AlongTheNormalTurnsShapeAndDirectionInEitherSpace) {
    for (const std::string space : {"world", "local"}) {
        const auto children = children_after(
            family(
                burst_of(1, R"("start": {"velocity": [60, 0, 0]}, "update": ["collide"],
            "on": [{"event": "hit", "spawn": "child", "along_normal": true, "count": "velocity.z < -50 ? 2 : 1"}])"),
                R"("space": ")" + space + R"(", "start": {"position": [0, 1, 0], "speed": 6})",
                R"("colliders": [{"type": "plane", "point": [0.5, 0, 0], "normal": [-1, 0, 0]}])"),
            1, {.position = {9, 0, 0}, .rotation = rotation_about({0, 1, 0}, 90)});
        ASSERT_EQ(children.size(), 2U);
        EXPECT_THAT(children[0].velocity, is_near({0, 0, 6}));
        EXPECT_THAT(children[0].position, is_near({9, 0, -0.5F + 1 + 0.05F}));
    }
}

TEST(ChildKeys, DoNotDependOnOtherParents) {
    const auto last_speed = [](const std::string& first_count) {
        return children_after(
                   family(
                       burst_of(
                           2,
                           R"("on": [{"event": "birth", "spawn": "child", "count": "id == 0 ? )" +
                               first_count + R"( : 1"}])"),
                       R"("start": {"speed": {"min": 0, "max": 9}})"),
                   1, {.seed = 1})
            .back()
            .velocity.y;
    };
    EXPECT_EQ(last_speed("0"), last_speed("5"));
}

TEST(FullEmitter, DropsTheLatestChildren) {
    const auto children = children_after(
        family(
            burst_of(
                9,
                R"("start": {"life": "0.01 - id * 0.001", "position": ["id", 0, 0]}, "on": [{"event": "death", "spawn": "child"}])"),
            R"("capacity": 2)"),
        1);
    ASSERT_EQ(children.size(), 2U);
    EXPECT_EQ(children[0].position.x, 8);
    EXPECT_EQ(children[1].position.x, 7);
}

TEST(Generations, OfAFloodTheEarliestAreBorn) {
    World world = *World::create({.max_particles = 80'000});
    const Instance instance = world.play(effect_of(burst_of(80'000, R"(
        "start": {"life": "0.02 + id * 1e-7", "position": ["id", 0, 0]},
        "on": [{"event": "death", "spawn": "1", "count": 100}]}, {"capacity": 300)")));
    take_steps(world, 2);
    const std::vector<Particle> children = by_id(world, instance, 1);
    ASSERT_EQ(children.size(), 300U);
    for (const Particle& child : children) EXPECT_EQ(child.position.x, child.id / 100);
    EXPECT_EQ(world.counts().dropped, 8'000'000U - 300);
}

TEST(Generations, ShareDoesNotDependOnAnotherEmittersProgress) {
    const auto size_beside = [](const std::string& duration) {
        World world;
        const Instance instance = world.play(effect_of(R"json("update": [{"type": "share",
            "attribute": "size", "value": "random()", "every": {"curve": [[0, 0.05], [1, 2]]}}]},
            {"emit": {"rate": 1}, "duration": )json" + duration));
        take_steps(world, 50);
        world.add_particles(instance, 0, std::array{NewParticle{}});
        return world.particles(instance, 0).at(0).size;
    };
    EXPECT_EQ(size_beside("1"), size_beside("50"));
}

TEST(HitRules, ADisabledCollideModuleHasNoneOfAnotherEmittersHits) {
    const CompiledEffect effect = effect_of(
        R"("emit": {"bursts": [{"count": 4}]}, "start": {"velocity": [0, -5, 0]},
           "update": ["collide"]},
          {"emit": {"bursts": [{"count": 4}]}, "update": [{"type": "collide", "enabled": false}],
           "on": [{"event": "hit", "spawn": "2"}]},
          {"name": "2")",
        R"("colliders": [{"type": "plane", "point": [0, -0.1, 0]}])");
    World world;
    const Instance instance = world.play(effect);
    take_steps(world, 12);
    EXPECT_EQ(world.counts(instance, 2).spawned, 0U);
}

} // namespace
} // namespace motes::test
