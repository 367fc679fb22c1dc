#include "support/host.hpp"

#include <motes/presets.hpp>

#include <cfenv>

namespace motes::test {
namespace {

/// It uses each op.
CompiledEffect busy_effect() {
    return effect_of(R"json(
        "emit": {"rate": "977 + 300 * sin(time * 3)", "per_distance": 31,
                 "bursts": [{"time": 0.2, "count": {"min": 500, "max": 700}, "every": 0.7}]},
        "shape": {"type": "cone", "radius": 0.3, "height": 1},
        "start": {"life": {"min": 0.2, "max": 1.5}, "direction": "outward", "spread": 30,
                  "speed": {"choose": [1, 2, 5]}, "inherit_velocity": 0.3, "spin": "id % 90",
                  "attributes": {"heat": "pow(random(), 1.7)"}},
        "update": [{"type": "gravity"}, {"type": "drag", "rate": "heat * 40"}, {"type": "noise"},
                   {"type": "attractor", "falloff": 1.5}, {"type": "vortex"}, {"type": "orbit"},
                   {"type": "speed_limit", "max": 4},
                   {"type": "set", "attribute": "size", "value": "abs(atan(position.x, age))"},
                   {"type": "kill", "when": "position.y <= -1"}],
        "over_life": {"color": {"curve": [[0, "#fff"], [0.3, "#f80"], [1, "#2000"]]}})json");
}

World world_on(std::string_view simd) {
    return *World::create({.simd = std::string(simd)});
}

std::uint64_t hash_standing(const CompiledEffect& effect, std::string_view simd, int rate) {
    World world = world_on(simd);
    world.play(effect, {.seed = 5});
    Host(rate).run_to(world, 1.5, {}, [&](double) { (void)world.draw_list({}); });
    return world.hash();
}

/// The host moves the instance once a step, and cuts its frames at the steps to do so.
std::uint64_t hash_moving(std::string_view simd, int rate) {
    World world = world_on(simd);
    Host host(rate);
    const Instance instance = world.play(busy_effect(), {.seed = 5});
    for (int step = 1; step <= 90; ++step) {
        const auto t = static_cast<float>(step);
        world.move(instance, {{t / 8, 0, t * t / 512}, rotation_about({1, 2, 3}, t), 1 + t / 128});
        host.run_to(world, step / 60.0);
    }
    return world.hash();
}

TEST(Determinism, OneHashAtEachHostRateOnEachTarget) {
    const CompiledEffect effect = busy_effect();
    const std::uint64_t standing = hash_standing(effect, "scalar", 60);
    const std::uint64_t moving = hash_moving("scalar", 60);
    EXPECT_NE(standing, moving);
    for (const std::string_view simd : simd_targets()) {
        for (const int rate : host_rates) {
            EXPECT_EQ(hash_standing(effect, simd, rate), standing) << simd << " at " << rate;
            EXPECT_EQ(hash_moving(simd, rate), moving) << simd << " at " << rate;
        }
    }
}

TEST(Determinism, EachPresetHasOneHashOnEachTarget) {
    for (const Preset& preset : presets()) {
        const CompiledEffect effect = *read_effect(preset.text);
        const std::uint64_t expected = hash_standing(effect, "scalar", 60);
        for (const std::string_view simd : simd_targets()) {
            EXPECT_EQ(hash_standing(effect, simd, 0), expected) << preset.name << " on " << simd;
        }
    }
}

// CI runs this test as built by g++ and by clang. The value is a record, not a proof: change it
// when the simulation is meant to change.
TEST(Determinism, EachCompilerGivesTheRecordedHash) {
    EXPECT_EQ(hash_moving("best", 60), 7686590926447440957U);
}

TEST(Determinism, EachCompilerGivesTheRecordedHashForCollisionAndChildren) {
    World world;
    const Body paddle = *world.bodies().add(geometry::Capsule{{-1, 0, 0}, {1, 0.2F, 0}, 0.2F});
    ASSERT_TRUE(world.bodies().add(geometry::HeightField{2, 2, {0, 1, 0.3F, 0}, 6, 6},
                                   {.position = {-3, -2, -3}}));
    world.play(
        effect_of(
            R"("emit": {"rate": 900}, "start": {"position": [0, 1, 0], "speed": 3, "spread": 180, "size": 0.1},
        "update": ["gravity", "drag", "contacts", {"type": "collide", "friction": 0.3, "radius": 0.05}],
        "on": [{"event": "hit", "spawn": "1", "along_normal": true}]},
        {"start": {"speed": 4, "spread": 50}, "update": [{"type": "collide", "response": "stick"}])",
            R"("colliders": [{"type": "walls", "size": [3, 9, 3], "rotation": 10}])"),
        {.seed = 1});
    for (int step = 0; step < 60; ++step) {
        ASSERT_TRUE(world.bodies().move(
            paddle, {.rotation = rotation_about({0, 1, 1}, static_cast<float>(step * 3))}));
        world.step();
    }
    EXPECT_GT(world.counts().spawned, 900U);
    EXPECT_EQ(world.hash(), 1584657932587547193U);
}

TEST(Determinism, HostsRoundingModeIsIgnoredAndKept) {
    const std::uint64_t expected = hash_moving("best", 60);
    World world;
    std::fesetround(FE_UPWARD);
    const Instance instance = world.play(busy_effect(), {.seed = 5});
    for (int step = 1; step <= 90; ++step) {
        const auto t = static_cast<float>(step);
        world.move(instance, {{t / 8, 0, t * t / 512}, rotation_about({1, 2, 3}, t), 1 + t / 128});
        world.step();
    }
    const int mode = std::fegetround();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(mode, FE_UPWARD);
    EXPECT_EQ(world.hash(), expected);
}

TEST(Determinism, EditingOneFieldLeavesOtherDrawsAlone) {
    const std::string speed = R"("start": {"speed": {"min": 1, "max": 2}, "spread": 50)";
    const auto velocities = [&](const char* more) {
        std::vector<Vec3> all;
        for (const Particle& p :
             after_steps(effect_of(burst_of(9, speed + more)), 1, {.seed = 1})) {
            all.push_back(p.velocity);
        }
        return all;
    };
    EXPECT_EQ(velocities("}"),
              velocities(R"(, "life": {"min": 2, "max": 3}}, "shape": {"type": "sphere"})"));
}

} // namespace
} // namespace motes::test
