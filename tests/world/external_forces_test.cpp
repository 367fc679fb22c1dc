#include "support/host.hpp"

#include <motes/limits.hpp>

namespace motes::test {
namespace {

/// One particle that is born at (1, 0, 0), with these further fields.
CompiledEffect mote(const std::string& fields) {
    return effect_of(burst_of(1, R"("start": {"life": 99, "position": [1, 0, 0]}, )" + fields));
}

MOTES_AT_EACH_HOST_RATE(Wind);

TEST_P(Wind, IsTheAirThatDragActsIn) {
    const Instance instance = world.play(mote(R"("update": [{"type": "drag", "rate": 2}])"));
    ASSERT_TRUE(world.set_wind({0, 0, 3}));
    run_to(1);
    const Particle particle = by_id(world, instance).at(0);
    EXPECT_NEAR(particle.velocity.z, 3 * (1 - std::exp(-2)), 1e-4);
    EXPECT_NEAR(particle.position.z, 3 - 1.5 * (1 - std::exp(-2)), 1e-4);
}

TEST(WindWithNoDrag, PushesUpToItsSpeedAndSlowsNothing) {
    World world;
    world.set_wind({0, 0, 3});
    const Instance snow =
        world.play(effect_of(burst_of(1, R"("start": {"life": 99, "velocity": [0, -1, 0]})")));
    const Instance fast =
        world.play(effect_of(burst_of(1, R"("start": {"life": 99, "velocity": [0, 0, 9]})")));
    take_steps(world, 600);
    EXPECT_THAT(by_id(world, snow).at(0).velocity, is_near({0, -1, 3}, 1e-3F));
    EXPECT_THAT(by_id(world, fast).at(0).velocity, is_near({0, 0, 9}));
}

TEST(ExternalForces, LeaveDecalsAurasAndBulletsUnlessTheyAsk) {
    const auto is_moved = [](const std::string& fields) {
        World world;
        const Instance instance =
            world.play(mote(fields), {.rotation = rotation_about({1, 0, 0}, 70)});
        world.set_force_fields(std::array{ForceField{.radius = 9, .acceleration = {0, 0, 1}}});
        world.set_wind({0, 0, 3});
        take_steps(world, 9);
        const Vec3 velocity = by_id(world, instance).at(0).velocity;
        EXPECT_NEAR(velocity.y, 0, 1e-5) << fields;
        return velocity.z > 0;
    };
    EXPECT_TRUE(is_moved(R"("update": ["drag", "collide"])"));
    EXPECT_FALSE(is_moved(R"("draw": {"facing": "flat"})"));
    EXPECT_FALSE(is_moved(R"("update": ["drag"], "space": "local")"));
    EXPECT_FALSE(is_moved(R"("update": ["drag", {"type": "collide", "report": true}])"));
    EXPECT_FALSE(is_moved(R"("update": ["drag"], "external_forces": 0)"));
    EXPECT_TRUE(is_moved(R"("update": ["drag"], "space": "local", "external_forces": 1)"));
}

TEST(ForceFields, AddUpAndFadeToTheirEdges) {
    const auto acceleration = [](std::span<const ForceField> fields, bool mirror = false) {
        World world = *World::create({.step_rate = 1000});
        EXPECT_TRUE(world.set_force_fields(fields));
        const Instance instance =
            world.play(mote(R"("external_forces": 1)"),
                       {.position = {mirror ? 2.0F : 0, 0, 0}, .modifiers = {.mirror = mirror}});
        world.step();
        const auto [x, y, z] = by_id(world, instance).at(0).velocity;
        return Vec3{x * 1000, y * 1000, z * 1000};
    };
    const ForceField magnet{.radius = 4, .attraction = 8};
    const ForceField whirl{.radius = 2, .falloff = 0, .vortex = 5};
    const ForceField distant{.position = {9, 0, 0}, .radius = 7.9F, .acceleration = {0, 99, 0}};
    EXPECT_THAT(acceleration(std::array{magnet}), is_near({-6, 0, 0}, 1e-2F));
    EXPECT_THAT(acceleration(std::array{magnet, whirl, distant}), is_near({-6, 0, -5}, 1e-2F));
    EXPECT_THAT(acceleration(std::array{magnet, whirl}, true), is_near({-6, 0, -5}, 1e-2F));
}

TEST(ForceFields, WithNoAxisTurnAboutTheHostsUp) {
    for (const Axes axes : {Axes::y_up, Axes::z_up, Axes::y_down, Axes::z_up_left_handed}) {
        const auto velocity = [&](Vec3 axis) {
            World world = *World::create({.axes = axes});
            world.set_force_fields(std::array{ForceField{.radius = 9, .vortex = 60, .axis = axis}});
            const Instance instance = world.play(mote(R"("external_forces": 1)"));
            world.step();
            return by_id(world, instance).at(0).velocity;
        };
        EXPECT_NE(velocity({}), Vec3{});
        EXPECT_EQ(velocity({}), velocity(to_axes(axes, {0, 1, 0})));
    }
}

TEST(ForceFields, MoveWithTheOriginAndLeaveNoTraceOnceGone) {
    const CompiledEffect effect = effect_of(burst_of(1, R"("start": {"life": 9, "speed": 1})"));
    World world;
    World still;
    const Instance instance = world.play(effect);
    still.play(effect);
    world.set_wind({1, 0, 0});
    world.set_force_fields(std::array{ForceField{}});
    world.set_wind({});
    world.set_force_fields({});
    world.step();
    still.step();
    EXPECT_EQ(world.hash(), still.hash());

    world.set_force_fields(std::array{ForceField{.radius = 2, .falloff = 0, .drag = 3}});
    world.shift_origin({100, 0, 0});
    take_steps(world, 60);
    EXPECT_NEAR(by_id(world, instance).at(0).velocity.y, std::exp(-3), 1e-4);
}

TEST(ExternalForces, OutOfRangeAreRefused) {
    World world;
    EXPECT_FALSE(world.set_wind({std::nanf(""), 0, 0}));
    EXPECT_FALSE(world.set_force_fields(std::array{ForceField{.radius = 0}}));
    EXPECT_FALSE(world.set_force_fields(std::array{ForceField{.drag = -1}}));
    EXPECT_FALSE(world.set_force_fields(std::vector<ForceField>(limits::force_fields + 1)));
    EXPECT_EQ(world.hash(), World().hash());
    EXPECT_TRUE(world.set_force_fields(std::vector<ForceField>(limits::force_fields)));
}

} // namespace
} // namespace motes::test
