#include "support/effects.hpp"
#include "support/host.hpp"

#include <motes/bodies.hpp>
#include <motes/callback.hpp>

#include <numbers>

namespace motes::test {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr std::string_view wall =
    R"("colliders": [{"type": "plane", "point": [1, 0, 0], "normal": [-1, 0, 0]}])";

/// One particle that faces its velocity. `start` and `rest` add fields to those sections.
std::string arrow(std::string_view start, std::string_view rest) {
    return burst_of(1, R"("draw": {"facing": "velocity", "stretch": 0.5}, "start": {"life": 60, )")
        .append(start)
        .append("}, ")
        .append(rest);
}

/// The direction of the top of the one billboard that is drawn.
Vec3 top_of_billboard(World& world) {
    const float turned = drawn(world).at(0).rotation;
    return {-std::sin(turned), std::cos(turned), 0};
}

/// Each is a way to go round the z axis at radius 2, a quarter turn a second, from +x.
constexpr std::array circling{
    R"("update": [{"type": "orbit", "axis": [0, 0, 1], "speed": 90}])",
    R"x("update": [{"type": "path", "offset": "2 * vec3(cos(age * pi / 2) - 1, sin(age * pi / 2), 0)"}])x",
    R"x("update": [{"type": "set", "attribute": "position",
                   "value": "2 * vec3(cos(age * pi / 2), sin(age * pi / 2), 0)"}])x"};

MOTES_AT_EACH_HOST_RATE(Velocity);

TEST_P(Velocity, IncludesWhatModulesDisplace) {
    for (const char* modules : circling) {
        World own;
        const Instance instance = own.play(effect_of(arrow(R"("position": [2, 0, 0])", modules)));
        Host(GetParam()).run_to(own, 1);
        EXPECT_THAT(by_id(own, instance).at(0).velocity, is_near({-half_turn, 0, 0}, 0.13F))
            << modules;
        EXPECT_THAT(top_of_billboard(own), is_near({-1, 0, 0}, 0.05F)) << modules;
        EXPECT_NEAR(drawn(own).at(0).height, 1 + half_turn / 2, 0.01) << modules;
    }
}

TEST_P(Velocity, IncludesTheTurningOfALocalInstance) {
    const Instance instance =
        world.play(effect_of(arrow(R"("position": [2, 0, 0])", R"("space": "local")")));
    run_to(1, [&](double time) {
        const auto t = static_cast<float>(time);
        world.move(instance, {{0, t, 0}, rotation_about({0, 0, 1}, 90 * t)});
    });
    EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near({-half_turn, 1, 0}, 0.02F));

    std::vector<std::byte> bytes;
    ASSERT_TRUE(world.save(bytes));
    ASSERT_TRUE(world.restore(bytes));
    EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near({-half_turn, 1, 0}, 0.02F));

    const Vec3 heading = top_of_billboard(world);
    run_to(1.5);
    EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near({}));
    EXPECT_THAT(top_of_billboard(world), is_near(heading, 0.04F));
}

TEST_P(Velocity, AtRestLeavesTheLastHeading) {
    for (const char* stopper : {
             R"("update": [{"type": "collide", "response": "stick"}])",
             R"("update": [{"type": "collide", "response": "stick"}], "space": "local")",
             R"("update": [{"type": "collide", "bounce": 0}])",
             R"("update": [{"type": "drag", "rate": 40}])",
             R"("update": [{"type": "speed_limit", "max": "age < 0.1 ? 9 : 0"}])",
         }) {
        World own;
        own.play(effect_of(arrow(R"("velocity": [7, 0, 0])", stopper), wall));
        Host(GetParam()).run_to(own, 2, {}, [&](double) {
            EXPECT_THAT(top_of_billboard(own), is_near({1, 0, 0})) << stopper;
        });
        EXPECT_NEAR(drawn(own).at(0).height, 1, 1e-4) << stopper;
    }
}

TEST_P(Velocity, AfterSlidingToRestLeavesTheLastHeading) {
    world.play(effect_of(
        arrow(
            R"("velocity": [-3, 0, 0], "position": [0, 0.01, 0])",
            R"("update": [{"type": "gravity"}, {"type": "collide", "bounce": 0, "friction": 0.5}])"),
        R"("colliders": [{"type": "plane"}])"));
    run_to(2);
    run_to(3, {},
           [&](double) { EXPECT_THAT(top_of_billboard(world), is_near({-1, 0, 0}, 0.01F)); });
}

TEST(Heading, StaysWhenAnArrowSticksInItsFirstStep) {
    World world;
    world.play(effect_of(arrow(R"("velocity": [500, 0, 0])",
                               R"("update": [{"type": "collide", "response": "stick"}])"),
                         wall));
    take_steps(world, 3);
    EXPECT_THAT(top_of_billboard(world), is_near({1, 0, 0}));
}

TEST_P(Velocity, OfItsBodyDoesNotTurnAStuckArrow) {
    const auto body = world.bodies().add(geometry::Box{.center = {2, 0, 0}, .size = {1, 99, 9}});
    const Instance instance = world.play(effect_of(arrow(
        R"("velocity": [7, 0, 0])", R"("update": [{"type": "collide", "response": "stick"}])")));
    run_to(
        1,
        [&](double time) {
            ASSERT_TRUE(world.bodies().move_to(*body, {0, static_cast<float>(3 * time), 0}));
        },
        [&](double) { EXPECT_THAT(top_of_billboard(world), is_near({1, 0, 0})); });
    EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near({0, 3, 0}, 1e-3F));
}

TEST_P(Velocity, AStuckArrowTurnsWithItsBody) {
    for (const std::string space : {"world", "local"}) {
        World own;
        const auto body = own.bodies().add(geometry::Box{.center = {2, 0, 0}, .size = {1, 9, 9}});
        own.play(effect_of(arrow(
            R"("velocity": [7, 0, 0])",
            R"("update": [{"type": "collide", "response": "stick"}], "space": ")" + space + '"')));
        Host game(GetParam());
        game.run_to(own, 0.5);
        const auto turn = [](double time) { return static_cast<float>(time - 0.5); };
        game.run_to(
            own, 3,
            [&](double time) {
                const float degrees = turn(time) * 180 / std::numbers::pi_v<float>;
                ASSERT_TRUE(
                    own.bodies().move(*body, {.rotation = rotation_about({0, 0, 1}, degrees)}));
            },
            [&](double time) {
                ASSERT_THAT(top_of_billboard(own),
                            is_near({std::cos(turn(time)), std::sin(turn(time)), 0}, 2e-3F))
                    << space;
            });
    }
}

TEST(Heading, StaysWhenTheHostStopsAParticle) {
    World world;
    const Instance instance =
        world.play(effect_of(arrow(R"("velocity": [7, 0, 0])", R"("delay": 0)")));
    take_steps(world, 3);
    ASSERT_TRUE(world.change_particle(instance, 0, 0, {.velocity = Vec3{}}));
    EXPECT_THAT(top_of_billboard(world), is_near({1, 0, 0}));
    take_steps(world, 3);
    EXPECT_THAT(top_of_billboard(world), is_near({1, 0, 0}));
}

TEST(Heading, TurnsTheChildrenOfAParentAtRest) {
    const CompiledEffect effect =
        effect_of(burst_of(1, R"("start": {"life": 0.5, "velocity": [7, 0, 0]},
            "update": [{"type": "collide", "response": "stick"}],
            "on": [{"event": "death", "spawn": "b", "along_normal": true}]},
            {"name": "b", "start": {"speed": 2})"),
                  wall);
    World world;
    const Instance instance = world.play(effect);
    take_steps(world, 40);
    EXPECT_THAT(by_id(world, instance, 1).at(0).velocity, is_near({2, 0, 0}));
}

TEST(Heading, IsStoredOnlyWhereAParticleCanStop) {
    const auto bytes = [](std::string_view modules) {
        return effect_of(arrow(R"("speed": 1)", modules)).bytes_per_particle(0);
    };
    const std::size_t plain = bytes(R"("update": [])");
    EXPECT_EQ(bytes(R"("update": [{"type": "gravity"}, {"type": "drag", "rate": 9}])"), plain);
    EXPECT_EQ(bytes(R"("update": [{"type": "drag", "rate": 9}])"), plain + 3 * sizeof(float));
}

TEST(WholeVelocity, IsInEventsAndIsInherited) {
    for (const char* modules : circling) {
        World world;
        const Instance instance = world.play(effect_of(
            burst_of(1, R"("start": {"life": 1, "position": [2, 0, 0]}, "report": {"death": true},
                "on": [{"event": "death", "spawn": "b", "inherit_velocity": 1}], )")
                .append(modules)
                .append(R"(}, {"name": "b")")));
        take_steps(world, 60);
        ASSERT_EQ(world.deaths().size(), 1);
        EXPECT_THAT(world.deaths()[0].velocity, is_near({-half_turn, 0, 0}, 0.13F)) << modules;
        EXPECT_THAT(by_id(world, instance, 1).at(0).velocity, is_near({-half_turn, 0, 0}, 0.13F));
    }
}

TEST(WholeVelocity, IsThereFromBirth) {
    for (const char* modules : circling) {
        World world;
        const Instance instance = world.play(effect_of(
            std::string(R"("emit": {"rate": 130}, "start": {"position": [2, 0, 0]}, )") + modules));
        take_steps(world, 3);
        for (const Particle& particle : by_id(world, instance))
            EXPECT_THAT(particle.velocity, is_near({0, half_turn, 0}, 0.25F)) << modules;
    }
    World world;
    world.play(effect_of(arrow(R"("position": [2, 0, 0])", circling[0]) +
                         R"(, "report": {"birth": true})"));
    world.step();
    ASSERT_EQ(world.births().size(), 1);
    EXPECT_THAT(world.births()[0].velocity, is_near({0, half_turn, 0}));
}

TEST(WholeVelocity, IsWhatLooksRead) {
    const CompiledEffect effect = effect_of(arrow(R"("position": [2, 0, 0])", circling[0]) +
                                            R"(, "over_life": {"size": "speed"})");
    EXPECT_NEAR(after_steps(effect, 9).at(0).size, half_turn, 1e-3);
}

TEST(WholeVelocity, BouncesAndIsReportedAtAHit) {
    World world;
    const Instance instance = world.play(
        effect_of(arrow(R"("size": 1)", R"("update": [{"type": "path", "offset": ["4 * age", 0, 0]},
                                  {"type": "collide", "bounce": 0.5, "report": true}])"),
                  wall));
    std::vector<Hit> hits;
    for (int i = 0; i < 45; ++i) {
        world.step();
        hits.insert(hits.end(), world.hits().begin(), world.hits().end());
    }
    ASSERT_EQ(hits.size(), 1);
    EXPECT_THAT(hits[0].velocity, is_near({4, 0, 0}, 1e-3F));
    EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near({-2, 0, 0}, 1e-3F));
    EXPECT_THAT(by_id(world, instance).at(0).position, is_near({0, 0, 0}, 0.01F));
}

TEST(WholeVelocity, OfAStuckParticleIsItsBodysAlone) {
    for (const char* space : {"world", "local"}) {
        World world;
        const auto body = world.bodies().add(geometry::Box{.center = {2, 0, 0}, .size = {1, 9, 9}});
        const Instance instance = world.play(effect_of(
            arrow(R"("size": 1)", R"("update": [{"type": "path", "offset": ["9 * age", 0, 0]},
                {"type": "collide", "response": "stick"}], "space": ")")
                .append(space)
                .append("\"")));
        take_steps(world, 20);
        for (int i = 1; i <= 10; ++i) {
            const auto t = static_cast<float>(i) / 60;
            ASSERT_TRUE(world.bodies().move(*body, {{0, 3 * t, 0}}));
            world.move(instance, {{}, rotation_about({0, 0, 1}, 90 * t)});
            world.step();
        }
        EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near({0, 3, 0}, 1e-3F)) << space;
    }
}

TEST(WholeVelocity, IsNotGivenTwiceToAChildThatTheSameInstanceTurns) {
    World world;
    const Instance instance = world.play(
        effect_of(burst_of(1, R"("space": "local", "start": {"life": 0.99, "position": [2, 0, 0]},
            "on": [{"event": "death", "spawn": "b", "inherit_velocity": 1}]},
            {"name": "b", "space": "local")")));
    for (int i = 1; i <= 60; ++i) {
        world.move(instance, {{}, rotation_about({0, 0, 1}, 1.5F * static_cast<float>(i))});
        world.step();
    }
    EXPECT_THAT(by_id(world, instance, 1).at(0).velocity, is_near({-half_turn, 0, 0}, 0.06F));
}

TEST(WholeVelocity, IncludesACallbacksSteadyMoves) {
    World world;
    world.set_callback("slide", [](const Chunk& chunk) { chunk.position.x[0] += 3 * chunk.dt; });
    const Instance instance = world.play(effect_of(
        arrow(R"("velocity": [0, 1, 0])", R"("update": [{"type": "callback", "name": "slide"}])")));
    take_steps(world, 5);
    EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near({3, 1, 0}, 1e-3F));
}

TEST(WholeVelocity, LeavesOutAJump) {
    World world;
    const Instance instance = world.play(effect_of(arrow(
        R"("velocity": [0, -30, 0], "position": [0, 5, 0], "size": 0.1)",
        R"x("update": [{"type": "set", "attribute": "position.y", "value": "mod(position.y, 10)"}])x")));
    for (int i = 0; i < 90; ++i) {
        world.step();
        ASSERT_THAT(by_id(world, instance).at(0).velocity, is_near({0, -30, 0}, 0.01F)) << i;
    }
}

} // namespace
} // namespace motes::test
