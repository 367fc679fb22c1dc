#include "import/unity_test_base.hpp"

#include <numbers>

namespace motes::test::unity {
namespace {

using std::numbers::pi;
using testing::HasSubstr;
using UnityMotion = UnityTest;

/// The particles of an instance that has moved along x at 6 units a second for a second.
std::vector<Particle> after_moving(const CompiledEffect& effect) {
    World world;
    const Instance instance = world.play(effect);
    for (int step = 1; step <= 60; ++step) {
        world.move(instance, {{static_cast<float>(step) / 10, 0, 0}});
        world.step();
    }
    return by_id(world, instance);
}

TEST_F(UnityMotion, ParticlesLeaveAlongTheObjectsZAndFallInTheWorld) {
    const System thrown{.initial = "startSpeed: 3, gravityModifier: 2"};
    EXPECT_THAT(one_after(thrown, 1).position, is_near({0, -9.81F, -3}, 1e-3F));
    System turned = thrown;
    turned.transform = facing_x;
    EXPECT_THAT(one_after(turned, 1).position, is_near({3, -9.81F, 0}, 1e-3F));
    std::filesystem::create_directory(folder / "ProjectSettings");
    write("ProjectSettings/DynamicsManager.asset",
          heading + object(55, 1, "m_Gravity: {x: 1, y: 0, z: 2}"));
    EXPECT_THAT(one_after(thrown, 1).position, is_near({1, 0, -5}, 1e-3F));
}

TEST_F(UnityMotion, TheSimulationSpaceIsReadByTheSystemsVersion) {
    EXPECT_EQ(emitter({.modules = "serializedVersion: 5, moveWithTransform: 1"}).space,
              Space::world);
    EXPECT_EQ(emitter({.modules = "serializedVersion: 5, moveWithTransform: 0"}).space,
              Space::local);
    EXPECT_EQ(emitter({.modules = "serializedVersion: 4, moveWithTransform: 1"}).space,
              Space::local);
    EXPECT_EQ(emitter({.modules = "serializedVersion: 4, moveWithTransform: 0"}).space,
              Space::world);
}

TEST_F(UnityMotion, EachScalingModeTakesItsOwnScales) {
    const auto scaled = [&](int mode) {
        const System child{
            .initial = "startSpeed: 1",
            .modules = "scalingMode: " + std::to_string(mode) + ", " +
                       on("Shape", "type: 5, m_Scale: {x: 0, y: 0, z: 0}, m_Position: {y: 1}"),
            .transform =
                "m_Father: {fileID: 1}, m_LocalPosition: {x: 1}, m_LocalScale: {x: 2, y: 2, z: 2}"};
        return particles_at(
                   effect(
                       object(4, 1, "m_LocalPosition: {x: 50}, m_LocalScale: {x: 3, y: 3, z: 3}") +
                       child.text()),
                   1)
            .at(0);
    };
    EXPECT_THAT(scaled(0).position, is_near({3, 6, -6}));
    EXPECT_FLOAT_EQ(scaled(0).size, 6);
    EXPECT_THAT(scaled(1).position, is_near({3, 2, -2}));
    EXPECT_THAT(scaled(2).position, is_near({3, 6, -1}));
    EXPECT_FLOAT_EQ(scaled(2).size, 1);
}

TEST_F(UnityMotion, TheScaleOptionMultipliesAllOfTheMotion) {
    for (const std::string space : {"0", "1"}) {
        const System system{.initial = "startSpeed: 3, gravityModifier: 1",
                            .modules = "moveWithTransform: " + space + ", " +
                                       on("Force", "x: 2, inWorldSpace: 1") + ", " +
                                       on("ClampVelocity", "drag: 0.5")};
        options.scale = 1;
        const Vec3 plain = one_after(system, 1).position;
        options.scale = 10;
        EXPECT_THAT(one_after(system, 1).position,
                    is_near({plain.x * 10, plain.y * 10, plain.z * 10}, 1e-2F));
    }
}

TEST_F(UnityMotion, VelocityOverLifetimeDoesNotBuildUp) {
    const std::string velocity = "x: 1, y: " + rising_to(4) + ", z: 2";
    EXPECT_THAT(one_after({.modules = on("Velocity", velocity), .transform = facing_x}, 1).position,
                is_near({2, 1, 1}, 1e-3F));
    EXPECT_THAT(
        one_after(
            {.modules = on("Velocity", velocity + ", inWorldSpace: 1"), .transform = facing_x}, 1)
            .position,
        is_near({1, 1, -2}, 1e-3F));
    EXPECT_THAT(
        one_after({.initial = "startSpeed: 1", .modules = on("Velocity", "x: 1, speedModifier: 3")},
                  1)
            .position,
        is_near({3, 0, -3}, 1e-3F));
}

TEST_F(UnityMotion, LocalVelocitiesKeepTheObjectsAxesWhateverTheShapeAndTheRendererNeed) {
    const std::string eighth = "m_LocalRotation: {x: 0, y: 0.38268343, z: 0, w: 0.92387953}";
    const std::string velocity = on("Velocity", "z: " + rising_to(4 * std::numbers::sqrt2));
    for (const System& system :
         {System{.modules = velocity, .renderer = "m_RenderMode: 2", .transform = eighth},
          System{.modules =
                     velocity + ", " + on("Shape", "type: 4, radius: 0, m_Rotation: {x: 20}"),
                 .transform = eighth}})
        EXPECT_THAT(one_after(system, 1).position, is_near({1, 0, -1}, 0.02F));
}

TEST_F(UnityMotion, OrbitsAreInRadiansAndLeftHanded) {
    const std::string at_x = on("Shape", "type: 0, radius: 0, m_Position: {x: 1}") + ", ";
    // A positive turn about y takes Unity's +x to its -z, and one about z takes it to +y.
    EXPECT_THAT(one_after({.modules = at_x + on("Velocity", "orbitalY: 1.5707963")}, 1).position,
                is_near({0, 0, 1}, 1e-3F));
    EXPECT_THAT(
        one_after({.modules = at_x + on("Velocity", "orbitalZ: " + between(1.5707, 1.5708))}, 1)
            .position,
        is_near({0, 1, 0}, 1e-3F));
    EXPECT_THAT(
        one_after(
            {.modules = at_x + on("Velocity", "radial: 2, orbitalOffsetX: 1, orbitalOffsetZ: -1")},
            1)
            .position,
        is_near({1, 0, -2}, 1e-3F));
}

TEST_F(UnityMotion, ForceOverLifetimeAccelerates) {
    EXPECT_THAT(one_after({.modules = on("Force", "z: 4"), .transform = facing_x}, 1).position,
                is_near({2, 0, 0}, 1e-3F));
    EXPECT_THAT(
        one_after({.modules = on("Force", "z: 4, inWorldSpace: 1"), .transform = facing_x}, 1)
            .position,
        is_near({0, 0, -2}, 1e-3F));
    // Sixty draws of a sixtieth each average out.
    for (const Particle& particle :
         after({.modules = on("Force", "x: " + between(0, 2) + ", randomizePerFrame: 1"),
                .emission = burst(50)},
               1))
        EXPECT_NEAR(particle.velocity.x, 1, 0.3);
}

TEST_F(UnityMotion, TheLimitDampensTheExcessThirtyTimesASecond) {
    const auto speed = [&](const std::string& limit, const std::string& more = "") {
        return length(
            one_after({.initial = "startSpeed: 5", .modules = on("ClampVelocity", limit) + more},
                      0.5)
                .velocity);
    };
    const double left = std::pow(0.9, 15);
    EXPECT_NEAR(speed("magnitude: 1, dampen: 0.1"), 1 + 4 * left, 1e-3);
    EXPECT_NEAR(speed("magnitude: 0, dampen: 0.1"), 5 * left, 1e-3);
    EXPECT_NEAR(speed("magnitude: 2, dampen: 1"), 2, 1e-3);
    EXPECT_NEAR(speed("separateAxis: 1, z: 2, dampen: 0.1"), 2 + 3 * left, 0.04);
    EXPECT_NEAR(speed("magnitude: 1, dampen: 0.1", ", " + on("Velocity", "z: 3")), 1 + 7 * left,
                1e-3);
}

TEST_F(UnityMotion, DragIsMultipliedByAreaAndBySpeedSquared) {
    const auto speed = [&](int by_size, int by_speed) {
        return length(
            one_after({.initial = "startSpeed: 5, startSize: 2",
                       .modules =
                           on("ClampVelocity",
                              "drag: 0.2, multiplyDragByParticleSize: " + std::to_string(by_size) +
                                  ", multiplyDragByParticleVelocity: " + std::to_string(by_speed))},
                      1)
                .velocity);
    };
    EXPECT_NEAR(speed(0, 0), 4.8, 1e-3);
    EXPECT_NEAR(speed(1, 0), 5 - 0.2 * pi, 1e-3);
    EXPECT_NEAR(speed(0, 1), 1 / (1 / 5.0 + 0.2), 0.02);
}

TEST_F(UnityMotion, VelocityIsInheritedAtBirthOrAllAlong) {
    const auto last_velocity = [&](const std::string& settings, const std::string& space = "1") {
        return after_moving(effect(System{.modules = "moveWithTransform: " + space + ", " +
                                                     on("InheritVelocity", settings),
                                          .emission = "m_Bursts: [{time: 0.5, countCurve: 1}]"}))
            .at(0)
            .velocity;
    };
    EXPECT_THAT(last_velocity("m_Curve: 0.5"), is_near({3, 0, 0}, 1e-3F));
    EXPECT_THAT(last_velocity("m_Mode: 1, m_Curve: 0.5"), is_near({3, 0, 0}, 1e-3F));
    EXPECT_THAT(last_velocity("m_Curve: " + rising_to(2)), is_near({3, 0, 0}, 0.11F));
    EXPECT_THAT(last_velocity("m_Curve: 0.5", "0"), is_near({6, 0, 0}, 1e-3F));
}

TEST_F(UnityMotion, LifetimeFollowsTheEmittersSpeed) {
    const System system{.modules = on("LifetimeByEmitterSpeed",
                                      "m_Curve: " + rising_to(1) + ", m_Range: {x: 0, y: 8}"),
                        .emission = "rateOverTime: 10"};
    EXPECT_NEAR(after_moving(effect(system)).back().life, 2 * 6.0 / 8, 1e-3);
}

TEST_F(UnityMotion, RateOverDistanceEmitsAlongTheWay) {
    EXPECT_NEAR(
        static_cast<double>(after_moving(effect(System{.emission = "rateOverDistance: 5"})).size()),
        30, 1);
    EXPECT_NEAR(
        static_cast<double>(after_moving(effect(System{.emission = "m_Type: 1, rate: 5"})).size()),
        30, 1);
}

TEST_F(UnityMotion, NoiseIsAVelocityThatGrowsWithFrequencyUnlessDamped) {
    const auto mean_speed = [&](const std::string& settings) {
        double sum = 0;
        for (const Particle& particle :
             after({.modules = on("Shape", "type: 0, radius: 30") + ", " + on("Noise", settings),
                    .emission = burst(500)},
                   1))
            sum += length(particle.velocity) / 500;
        return sum;
    };
    const double plain = mean_speed("strength: 1, frequency: 2, damping: 1");
    EXPECT_GT(plain, 1);
    EXPECT_NEAR(mean_speed("strength: 3, frequency: 2, damping: 1") / plain, 3, 0.3);
    EXPECT_NEAR(mean_speed("strength: 1, frequency: 2, damping: 0") / plain, 2, 0.2);
    EXPECT_EQ(mean_speed("strength: 1, positionAmount: 0"), 0);
    EXPECT_EQ(emitter({.modules = on("Noise", "octaves: 3")}).update.size(), 3);
    for (const Particle& particle :
         after({.modules = on("Noise", "separateAxes: 1, strengthY: 0"), .emission = burst(5)}, 1))
        EXPECT_NEAR(particle.position.y, 0, 1e-6);
}

TEST_F(UnityMotion, OnlyTheExternalForcesModuleLetsWindIn) {
    const auto drift = [&](const std::string& modules) {
        World world;
        world.set_wind({5, 0, 0});
        const Instance instance = world.play(effect(
            System{.initial = "startSpeed: 1", .modules = "moveWithTransform: 1" + modules}));
        take_steps(world, 30);
        return by_id(world, instance).at(0).position.x;
    };
    EXPECT_NEAR(drift(""), 0, 1e-5);
    EXPECT_GT(drift(", " + on("ExternalForces", "multiplierCurve: 1")), 0.01);
}

TEST_F(UnityMotion, APlaneBouncesDampensAndAges) {
    const auto bounced = [&](const std::string& settings) {
        const System system{
            .modules =
                on("Collision", "type: 0, radiusScale: 0, m_Planes: [{fileID: 2}], " + settings) +
                ", " + on("Shape", "type: 5, m_Scale: {x: 0, y: 0, z: 0}, m_Rotation: {x: 90}")};
        System falling = system;
        falling.initial = "startSpeed: 4";
        return particles_at(effect(falling.text() + object(1, 1, "m_Name: Floor") +
                                   object(4, 2,
                                          "m_GameObject: {fileID: 1}, m_Father: {fileID: 11}, "
                                          "m_LocalPosition: {y: -0.9}")),
                            0.5);
    };
    const Particle particle =
        bounced("m_Bounce: 0.5, m_Dampen: 0.25, m_EnergyLossOnCollision: 0.5").at(0);
    EXPECT_THAT(particle.velocity, is_near({0, 1.5F, 0}));
    EXPECT_NEAR(particle.age, 1.5, 1e-3);
    EXPECT_TRUE(bounced("m_EnergyLossOnCollision: 1").empty());
    EXPECT_TRUE(bounced("m_Bounce: 0.5, minKillSpeed: 2.1").empty());
}

TEST_F(UnityMotion, WhatCannotBeKeptIsReportedWithItsPlace) {
    EXPECT_EQ(warnings(System{}.text()), "");
    EXPECT_THAT(
        warnings(System{.modules = on("Trigger", "inside: 1, primitives: [{fileID: 5}]")}.text()),
        HasSubstr("effect.prefab:8:10: 'Sparks', motion: triggers are not supported"));
    EXPECT_THAT(warnings(System{.modules = "ringBufferMode: 1"}.text()),
                HasSubstr("emission: the ring buffer"));
    EXPECT_THAT(warnings(System{.modules = on("Noise", "remapEnabled: 1")}.text()),
                HasSubstr("remap"));
    EXPECT_THAT(warnings(System{}.text() + "--- !u!96 &7\nTrailRenderer:\n  m_Time: 1\n"),
                HasSubstr("1 TrailRenderer"));
}

} // namespace
} // namespace motes::test::unity
