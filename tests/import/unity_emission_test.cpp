#include "import/unity_test_base.hpp"

#include <numbers>

namespace motes::test::unity {
namespace {

using testing::HasSubstr;

class UnityEmission : public UnityTest {
protected:
    std::size_t born(System system, double seconds) {
        system.initial += std::string(system.initial.empty() ? "" : ", ") + "startLifetime: 100";
        return after(system, seconds).size();
    }

    /// Each with its place at birth, and its direction as its velocity.
    std::vector<Particle> from_shape(const std::string& settings, int count = 2000) {
        std::vector<Particle> all = after({.initial = "startSpeed: 1",
                                           .modules = on("Shape", settings),
                                           .emission = burst(count)},
                                          0.5);
        for (Particle& it : all)
            it.position = {it.position.x - it.velocity.x * it.age,
                           it.position.y - it.velocity.y * it.age,
                           it.position.z - it.velocity.z * it.age};
        return all;
    }

    /// The particles of a child that has this type of link to a parent, which flies along Unity's
    /// x.
    std::vector<Particle> children(const std::string& link, System child, double seconds,
                                   const std::string& initial = "") {
        const System parent{.initial = initial + "startSpeed: 1",
                            .modules =
                                on("Sub", "subEmitters: [{emitter: {fileID: 22}, " + link + "}]"),
                            .transform = facing_x};
        child.id = 20;
        child.transform = "m_Father: {fileID: 11}, m_LocalPosition: {y: 9}";
        child.initial += std::string(child.initial.empty() ? "" : ", ") + "startLifetime: 100";
        World world;
        const Instance instance = world.play(effect(parent.text() + child.text()));
        take_steps(world, static_cast<int>(std::lround(seconds * 60)));
        return by_id(world, instance, 1);
    }
};

TEST_F(UnityEmission, ARateLastsTheDurationAfterTheDelay) {
    EXPECT_EQ(
        born({.modules = "lengthInSec: 2, startDelay: 1", .emission = "rateOverTime: 10"}, 2.05),
        10);
    EXPECT_EQ(born({.modules = "lengthInSec: 2", .emission = "rateOverTime: 10"}, 9), 20);
    EXPECT_EQ(born({.modules = "lengthInSec: 2, looping: 1",
                    .emission = "rateOverTime: " + between(0, 20)},
                   4.05),
              40);
    EXPECT_NEAR(
        static_cast<double>(
            born({.modules = "lengthInSec: 2", .emission = "rateOverTime: " + rising_to(100)}, 1)),
        25, 1);
    EXPECT_EQ(born({.modules = "simulationSpeed: 0.5", .emission = "rateOverTime: 10"}, 2.05), 10);
    EXPECT_EQ(born({.initial = "maxNumParticles: 7", .emission = "rateOverTime: 10"}, 3), 7);
}

TEST_F(UnityEmission, PrewarmRunsOneCycleOfALoop) {
    EXPECT_EQ(born({.modules = "lengthInSec: 2, looping: 1, prewarm: 1, startDelay: 5",
                    .emission = "rateOverTime: 10"},
                   0.05),
              20);
    EXPECT_EQ(born({.modules = "lengthInSec: 2, prewarm: 1", .emission = "rateOverTime: 10"}, 0.05),
              0);
}

TEST_F(UnityEmission, BurstsRepeatByTheirCyclesAndTheLoop) {
    const auto bursts = [](const std::string& more) {
        return "m_Bursts: [{time: 0.1, countCurve: 3, repeatInterval: 0.25, " + more + "}]";
    };
    EXPECT_EQ(born({.emission = bursts("cycleCount: 2")}, 3), 6);
    EXPECT_EQ(born({.modules = "lengthInSec: 1", .emission = bursts("cycleCount: 0")}, 3), 12);
    EXPECT_EQ(
        born({.modules = "lengthInSec: 1, looping: 1", .emission = bursts("cycleCount: 1")}, 3), 9);
    EXPECT_NEAR(static_cast<double>(born({.emission = "m_Bursts: [{countCurve: 1, cycleCount: 400, "
                                                      "repeatInterval: 0.01, probability: 0.25}]"},
                                         5)),
                100, 30);
    EXPECT_EQ(born({.emission = "cnt0: 4, cnt1: 5, cnt2: 30, time1: 0.5, m_BurstCount: 2"}, 1), 9);
}

TEST_F(UnityEmission, OldFilesKeepTwoConstantsInTheirCurves) {
    const std::string old = "{minMaxState: 3, scalar: 4, minCurve: {m_Curve: [{value: 0.5}]}, "
                            "maxCurve: {m_Curve: [{value: 1}]}}";
    EXPECT_EQ(emitter({.initial = "startLifetime: " + old}).start.life, Value::range(2, 4));
    EXPECT_GT(one_after({.initial = "startLifetime: {scalar: Infinity}"}, 1).life, 1e8);
}

TEST_F(UnityEmission, ASphereIsFilledToItsThickness) {
    const std::vector<Particle> all =
        from_shape("type: 0, radius: {value: 2}, radiusThickness: 0.5");
    EXPECT_EQ(share_of(all,
                       [](const Particle& it) {
                           return length(it.position) > 0.999 &&
                                  std::abs(dot(it.position, it.velocity) - length(it.position)) <
                                      1e-3;
                       }),
              1);
    EXPECT_NEAR(share_of(all, [](const Particle& it) { return length(it.position) < 1.5; }),
                (1.5 * 1.5 * 1.5 - 1) / 7, 0.04);
    EXPECT_EQ(share_of(from_shape("type: 3, radius: 2"),
                       [](const Particle& it) {
                           return it.position.z < 1e-4 && length(it.position) > 1.999;
                       }),
              1);
}

TEST_F(UnityEmission, AConeLeansWithTheDistanceFromItsAxis) {
    for (const Particle& it : from_shape("type: 4, radius: 2, angle: 30", 50)) {
        EXPECT_NEAR(it.position.z, 0, 1e-4);
        EXPECT_NEAR(it.velocity.x / -it.velocity.z,
                    it.position.x / 2 * std::tan(std::numbers::pi / 6), 1e-3);
    }
    EXPECT_NEAR(share_of(from_shape("type: 8, radius: 1, angle: 0, length: 4"),
                         [](const Particle& it) { return it.position.z > -1; }),
                0.25, 0.04);
    EXPECT_NEAR(from_shape("type: 4, angle: 90", 1).at(0).velocity.z, 0, 1e-5);
}

TEST_F(UnityEmission, ACirclesArcStartsAtXAndGoesTowardY) {
    const std::vector<Particle> all =
        from_shape("type: 10, radiusThickness: 0, arc: {value: 360, mode: 3}", 4);
    EXPECT_THAT(all.at(0).position, is_near({1, 0, 0}));
    EXPECT_THAT(all.at(1).velocity, is_near({0, 1, 0}));
    EXPECT_EQ(share_of(from_shape("type: 17, radius: 3, donutRadius: 1, radiusThickness: 0"),
                       [](const Particle& it) {
                           return std::abs(std::hypot(std::hypot(it.position.x, it.position.y) - 3,
                                                      it.position.z) -
                                           1) < 1e-3;
                       }),
              1);
}

TEST_F(UnityEmission, BoxesAndEdgesEmitOneWay) {
    const auto extent = [&](const std::string& settings, Vec3 way) {
        Vec3 most{};
        for (const Particle& it : from_shape(settings)) {
            most = {std::max(most.x, it.position.x), std::max(most.y, it.position.y),
                    std::max(most.z, it.position.z)};
            EXPECT_LT(distance(it.velocity, way), 1e-4);
        }
        return most;
    };
    const std::string scale = ", m_Scale: {x: 2, y: 4, z: 6}";
    EXPECT_THAT(extent("type: 5" + scale, {0, 0, -1}), is_near({1, 2, 3}, 0.03F));
    EXPECT_THAT(extent("type: 5, boxX: 2, boxY: 4, boxZ: 6", {0, 0, -1}),
                is_near({1, 2, 3}, 0.03F));
    EXPECT_THAT(extent("type: 16" + scale, {0, 0, -1}), is_near({1, 2, 3}));
    EXPECT_THAT(extent("type: 18" + scale, {0, 0, -1}), is_near({1, 2, 0}, 0.03F));
    EXPECT_THAT(extent("type: 12, radius: 3", {0, 1, 0}), is_near({3, 0, 0}, 0.03F));
    // About z first, and then about x: x goes to y, and then to z.
    EXPECT_THAT(extent("type: 5, m_Rotation: {x: 90, z: 90}" + scale, {0, -1, 0}),
                is_near({2, 3, 1}, 0.03F));
}

TEST_F(UnityEmission, DirectionsAreMixedWithRandomAndSphericalOnes) {
    const auto forward = [](const Particle& it) { return it.velocity.z < 0; };
    EXPECT_NEAR(share_of(from_shape("type: 5, randomDirectionAmount: 1"), forward), 0.5, 0.04);
    // It goes forward if 0.25 + 0.75 × the random one's z is positive.
    EXPECT_NEAR(share_of(from_shape("type: 5, randomDirectionAmount: 0.75"), forward), 2.0 / 3,
                0.04);
    for (const Particle& it : from_shape("type: 5, sphericalDirectionAmount: 1", 20))
        EXPECT_NEAR(dot(it.position, it.velocity), length(it.position), 1e-3);
    EXPECT_NEAR(length(from_shape("type: 0, radius: 0, randomPositionAmount: 2", 1).at(0).position),
                2, 1e-3);
}

TEST_F(UnityEmission, AMeshEmitsWhereUnityPutsIt) {
    add_asset('a', "flag.obj", "v 1 0 1\nv 1 1 1\nv 1 0 2\nf 1 2 3\n", "meshes: {globalScale: 2}");
    const std::string mesh = "type: 6, m_Mesh: " + asset('a', 4300000);
    for (const Particle& it : from_shape(mesh + ", placementMode: 2, m_MeshNormalOffset: 1", 20)) {
        EXPECT_NEAR(it.position.x, -3, 1e-4);
        EXPECT_LE(it.position.z, -2);
        EXPECT_THAT(it.velocity, is_near({-1, 0, 0}));
    }
    EXPECT_NEAR(share_of(from_shape(mesh + ", placementMode: 0"),
                         [](const Particle& it) { return it.position.y > 1.999; }),
                1.0 / 3, 0.04);
}

TEST_F(UnityEmission, ABirthSubEmitterPlaysAlongItsParentsFlight) {
    EXPECT_NEAR(
        static_cast<double>(children("type: 0", {.emission = "rateOverTime: 10"}, 3).size()), 20,
        1);
    EXPECT_NEAR(
        static_cast<double>(
            children("type: 0", {.modules = "lengthInSec: 0.5", .emission = "rateOverTime: 10"}, 3)
                .size()),
        5, 1);
    const std::vector<Particle> looped =
        children("type: 0", {.modules = "lengthInSec: 0.75, looping: 1", .emission = burst(2)}, 3);
    ASSERT_EQ(looped.size(), 6);
    EXPECT_THAT(looped.back().position, is_near({1.5F, 0, 0}, 0.02F));
    EXPECT_EQ(
        children("type: 0",
                 {.emission =
                      "m_Bursts: [{time: 0.5, countCurve: 4, cycleCount: 3, repeatInterval: 0.1}]"},
                 3)
            .size(),
        12);
}

TEST_F(UnityEmission, ADeathSubEmitterFiresItsBurstsTheWayOfItsParent) {
    const System child{.initial = "startSpeed: 2, startSize: 3",
                       .emission = "rateOverTime: 50, " + burst(4)};
    EXPECT_TRUE(children("type: 2", child, 1.9).empty());
    const std::vector<Particle> all =
        children("type: 2, properties: 3", child, 3,
                 "startSize: 0.5, startColor: {maxColor: {r: 1, g: 0, b: 0, a: 1}}, ");
    ASSERT_EQ(all.size(), 4);
    EXPECT_THAT(all[0].position, is_near({4, 0, 0}, 1e-3F));
    EXPECT_FLOAT_EQ(all[0].size, 1.5F);
    EXPECT_EQ(all[0].color, (Color{1, 0, 0, 1}));
    EXPECT_TRUE(children("type: 2, emitProbability: 0.000001", child, 3).empty());
    EXPECT_TRUE(children("type: 4", child, 3).empty());
}

TEST_F(UnityEmission, WhatIsSwitchedOffStaysSoUnlessAllIs) {
    const System off{.transform = "m_Father: {fileID: 11}",
                     .id = 20,
                     .game_object = "m_Name: Off, m_IsActive: 0"};
    EXPECT_FALSE(effect(System{}.text() + off.text()).source().emitters.at(1).enabled);
    const System unseen{.renderer = "m_Enabled: 0"};
    EXPECT_EQ(emitter(unseen).draw.type, DrawType::billboard);
    EXPECT_THAT(warnings(unseen.text()), HasSubstr("as if a script had switched it on"));
}

} // namespace
} // namespace motes::test::unity
