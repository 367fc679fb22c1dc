#include "support/host.hpp"

#include <numbers>

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(Motion);

CompiledEffect one_particle(std::string_view start, std::string_view modules,
                            std::string_view effect = {}) {
    std::string fields = R"("start": {"life": 999, )";
    fields.append(start).append(R"(}, "update": [)").append(modules).append("]");
    return effect_of(burst_of(1, fields), effect);
}

Particle after_seconds(int seconds, std::string_view start, std::string_view modules) {
    return after_steps(one_particle(start, modules), 60 * seconds).at(0);
}

TEST_P(Motion, DragDecaysSpeedExponentially) {
    const Instance ball =
        world.play(one_particle(R"("speed": 10)", R"({"type": "drag", "rate": 2})"));
    run_to(1);
    const Particle particle = by_id(world, ball).at(0);
    EXPECT_NEAR(particle.velocity.y, 10 * std::exp(-2), 1e-4);
    EXPECT_NEAR(particle.position.y, 5 * (1 - std::exp(-2)), 1e-4);
}

TEST_P(Motion, HugeDragNeverReversesAParticle) {
    const Instance ball =
        world.play(one_particle(R"("speed": 10)", R"({"type": "drag", "rate": 1000})"));
    float height = 0;
    run_to(1, {}, [&](double) {
        const float now = drawn(world).at(0).position.y;
        EXPECT_GE(now, height);
        height = now;
        for (const Particle& particle : by_id(world, ball)) EXPECT_GE(particle.velocity.y, 0);
    });
    EXPECT_NEAR(height, 0.01, 1e-6);
}

TEST_P(Motion, FallFromRestIsExact) {
    const Instance ball = world.play(one_particle(R"("speed": 0)", R"({"type": "gravity"})"));
    run_to(1);
    EXPECT_THAT(by_id(world, ball).at(0).position, is_near({0, -4.905F, 0}));
}

TEST(Forces, FallWithDragFollowsTheClosedForm) {
    for (const double rate : {1e-4, 0.5, 29.0, 31.0, 500.0}) {
        const Particle particle = after_seconds(
            1, R"("speed": 0)",
            R"({"type": "gravity"}, {"type": "drag", "rate": )" + std::to_string(rate) + "}");
        const double speed = -9.81 * std::expm1(-rate) / rate;
        EXPECT_NEAR(particle.velocity.y / -speed, 1, 1e-4) << rate;
        EXPECT_NEAR(particle.position.y / ((speed - 9.81) / rate), 1, 1e-4) << rate;
    }
}

TEST(Forces, WindCarriesParticlesAlongTheWorldsAxes) {
    const CompiledEffect effect =
        one_particle(R"("speed": 0)", R"({"type": "wind", "velocity": [4, 0, 0], "rate": 3})");
    const Particle particle =
        after_steps(effect, 60, {.rotation = rotation_about({0, 1, 0}, 70), .scale = 3}).at(0);
    EXPECT_THAT(particle.velocity, is_near({4 * (1 - std::exp(-3.0F)), 0, 0}));
}

TEST(Forces, SpringSwingsWithItsPeriodAndKeepsItsEnergy) {
    const Particle particle = after_seconds(
        20, R"("position": [3, 0, 0])",
        R"({"type": "attractor", "position": [1, 0, 0], "strength": 4, "falloff": -1, "radius": 0})");
    EXPECT_NEAR(particle.position.x, 1 + 2 * std::cos(40), 0.01);
    EXPECT_NEAR(particle.velocity.x, -4 * std::sin(40), 0.02);
}

TEST(Forces, PlanetKeepsACircularOrbit) {
    const Particle particle =
        after_seconds(60, R"("position": [2, 0, 0], "velocity": [0, 0, 2])",
                      R"({"type": "attractor", "strength": 8, "falloff": 2})");
    EXPECT_NEAR(length(particle.position), 2, 0.002);
}

TEST(Forces, AttractorFollowsItsAnchor) {
    for (const auto& [anchor, pull] :
         {std::pair{"instance", Vec3{1, 0, 0}}, {"birth", {0, 0, 1}}, {"world", {0, -1, 0}}}) {
        World world;
        const Instance instance = world.play(
            one_particle(R"("position": [0, 0, -1000])",
                         std::string(R"({"type": "attractor", "anchor": ")") + anchor + "\"}"),
            {.position = {0, 1000, 1000}});
        world.step();
        const Vec3 before = by_id(world, instance).at(0).velocity;
        world.teleport_to(instance, {1000, 1000, 0});
        take_steps(world, 60);
        const Vec3 v = by_id(world, instance).at(0).velocity;
        EXPECT_THAT((Vec3{v.x - before.x, v.y - before.y, v.z - before.z}), is_near(pull, 1e-3F));
    }
}

TEST(Forces, VortexPushesAnticlockwiseAboutItsAxis) {
    const Particle particle =
        after_seconds(1, R"("position": [1000, 5, 0])", R"({"type": "vortex", "strength": 2})");
    EXPECT_THAT(particle.velocity, is_near({0, 0, -2}, 0.01F));
}

TEST(Forces, OrbitTurnsAndSpiralsAtItsSpeeds) {
    const Particle particle =
        after_seconds(1, R"("position": [2, 0, 7])",
                      R"({"type": "orbit", "axis": [0, 0, 5], "speed": 90, "radial": 1})");
    EXPECT_THAT(particle.position, is_near({0, 3, 7}));
    EXPECT_THAT(
        after_seconds(3, R"("position": [2, 1, 0])", R"({"type": "orbit", "radial": -1})").position,
        is_near({0, 1, 0}));
}

TEST(Forces, PathAddsItsOffsetToTheParticlesOwnMotion) {
    const Particle particle = after_seconds(
        2, R"("speed": 1)", R"j({"type": "path", "offset": ["cos(age)", 0, "age * age"]})j");
    EXPECT_THAT(particle.position, is_near({std::cos(2.0F), 2, 4}));
}

TEST(Forces, SpeedLimitKeepsTheDirection) {
    const std::string_view limit = R"({"type": "speed_limit", "max": 5})";
    EXPECT_THAT(after_seconds(1, R"("velocity": [30, 40, 0])", limit).position, is_near({3, 4, 0}));
    EXPECT_THAT(after_seconds(1, R"("velocity": [1, 2, 0])", limit).velocity, is_near({1, 2, 0}));
}

TEST(Forces, FlatEffectStaysInItsPlane) {
    const CompiledEffect effect = one_particle(
        R"("velocity": [1, 2, 3], "speed": 1, "spread": 180)",
        R"({"type": "noise"}, {"type": "gravity", "acceleration": [0, -1, 9]}, {"type": "vortex"},
           {"type": "orbit"}, {"type": "attractor", "position": [1, 1]}, {"type": "wind"})",
        flat);
    const Particle particle = after_steps(effect, 60).at(0);
    EXPECT_GT(length(particle.position), 0.1);
    EXPECT_EQ(particle.position.z, 0);
}

TEST(Rules, SetRunsInTheOrderListedAndCountsEachStep) {
    const Particle particle =
        after_seconds(1, R"("attributes": {"sum": 0})",
                      R"({"type": "set", "attribute": "sum", "value": "sum + dt"},
           {"type": "set", "attribute": "color.g", "value": "sum * 2"},
           {"type": "set", "attribute": "velocity", "value": [0, 0, 3]})");
    EXPECT_NEAR(particle.color.g, 2, 1e-5);
    EXPECT_THAT(particle.position, is_near({0, 0, 3}));
}

TEST(Rules, SetSwapsAttributesWithoutLosingOne) {
    const CompiledEffect effect =
        one_particle(R"("velocity": [1, 2, 3])",
                     R"({"type": "set", "attribute": "velocity", "value": "velocity.yzx"})");
    EXPECT_THAT(after_steps(effect, 2).at(0).velocity, is_near({3, 1, 2}));
}

TEST(Rules, KillEndsAParticleInTheStepThatMeetsItsCondition) {
    const CompiledEffect effect =
        one_particle(R"("speed": 60)", R"({"type": "kill", "when": "position.y > 10.5"})");
    EXPECT_EQ(after_steps(effect, 10).size(), 1U);
    EXPECT_EQ(after_steps(effect, 11).size(), 0U);
}

TEST(Rules, SpinOverLifeAddsUpToItsIntegral) {
    const CompiledEffect effect =
        effect_of(burst_of(1, R"("start": {"life": 2, "rotation": 10, "spin": 100},
                                 "over_life": {"spin": {"curve": [[0, 1], [1, 0]]}})"));
    EXPECT_NEAR(after_steps(effect, 60).at(0).rotation, 10 + 75, 1e-3);
}

/// The acceleration by noise at points `spacing` apart along each axis from many random ones.
std::vector<Vec3> noise_samples(float spacing, std::string_view effect_fields) {
    World world;
    const Instance instance = world.play(effect_of(
        R"("update": [{"type": "noise", "strength": 0.003, "speed": 0}])", effect_fields));
    std::vector<NewParticle> probes;
    for (int i = 0; i < 2000; ++i) {
        const auto scatter = [&](double step) {
            return static_cast<float>(std::fmod(i * step, 9));
        };
        const Vec3 p{scatter(std::numbers::pi), scatter(std::numbers::e), scatter(0.7548)};
        for (const Vec3 probe : {p, Vec3{p.x + spacing, p.y, p.z}, Vec3{p.x, p.y + spacing, p.z},
                                 Vec3{p.x, p.y, p.z + spacing}}) {
            probes.push_back({.position = probe});
        }
    }
    world.add_particles(instance, 0, probes);
    world.step();
    std::vector<Vec3> samples;
    for (const Particle& p : by_id(world, instance)) {
        samples.push_back({p.velocity.x * 20'000, p.velocity.y * 20'000, p.velocity.z * 20'000});
    }
    return samples;
}

TEST(Noise, HasItsStrengthAndNoDivergence) {
    for (const std::string_view dimensions : {std::string_view(), flat}) {
        const std::vector<Vec3> a = noise_samples(0.002F, dimensions);
        double square = 0;
        double divergence = 0;
        double shear = 0;
        for (std::size_t i = 0; i < a.size(); i += 4) {
            square += dot(a[i], a[i]);
            divergence += std::abs(a[i + 1].x - a[i].x + a[i + 2].y - a[i].y + a[i + 3].z - a[i].z);
            shear += std::abs(a[i + 1].y - a[i].y) + std::abs(a[i + 2].x - a[i].x);
        }
        EXPECT_NEAR(std::sqrt(square / 2000), 1, 0.1);
        EXPECT_LT(divergence, shear / 30);
    }
}

} // namespace
} // namespace motes::test
