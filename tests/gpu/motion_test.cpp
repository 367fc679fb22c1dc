#include "gpu/twins.hpp"

namespace motes::test {
namespace {

using GpuMotion = Twins;

TEST_F(GpuMotion, ChildrenInheritTheWholeVelocityAndTheHeading) {
    const CompiledEffect effect = effect_of(
        R"("space": "local", "emit": {"rate": 90},
        "start": {"life": 0.3, "position": [1, 0, 0], "speed": 1, "spread": 60},
        "update": [{"type": "orbit", "speed": 200}, {"type": "set", "attribute": "position.y", "value": "age"}],
        "on": [{"event": "birth", "spawn": "b", "inherit_velocity": 1},
               {"event": "death", "spawn": "c", "inherit_velocity": 0.5, "along_normal": true},
               {"event": "flight", "spawn": "b", "per_distance": 3}]},
        {"name": "b"}, {"name": "c", "space": "local", "start": {"speed": 1})");
    const Instance instance = play(labelled(effect.source()));
    for (int i = 1; i <= 40; ++i) {
        const auto t = static_cast<float>(i);
        both([&](World& w) {
            w.move(instance, {{t / 20, 0, 0}, rotation_about({0, 0, 1}, 2 * t)});
        });
        run(1);
    }
    ASSERT_EQ(reason(), "");
    expect_alike(1, 80, 0.02, true);
    expect_alike(2, 20, 0, true);
}

TEST_F(GpuMotion, ModifiersForcesAndPartsActAsOnTheCpu) {
    const CompiledEffect effect = effect_of(
        R"("emit": {"rate": 90}, "time_scale": 0.5, "transform": {"position": [1, 0, 0], "rotation": "40 * time"},
        "start": {"life": 0.2, "speed": 1, "spread": 60, "spin": [9, 20, 0]}, "update": ["orbit", "gravity", "drag"],
        "on": [{"event": "death", "spawn": "b", "inherit_velocity": 1, "along_normal": true}]},
        {"name": "b", "space": "local", "start": {"speed": 1}, "transform": {"scale": [1, 2, 1]})");
    const Instance instance = play(labelled(effect.source()));
    run(10);
    both([&](World& w) {
        w.set_modifiers(instance, {{0.5F, 1, 1, 1}, 0.5F, true, {1, 2, 3}, true});
        w.set_wind({1, 0, 0});
        w.set_force_fields(std::array{ForceField{.radius = 9, .attraction = 3, .vortex = 2}});
    });
    run(40);
    ASSERT_EQ(reason(), "");
    expect_alike(0, 10);
    expect_alike(1, 10, 0, true);
}

TEST_F(GpuMotion, CarryingModulesAndCollisionLossesActAsOnTheCpu) {
    const CompiledEffect effect = effect_of(
        R"("emit": {"rate": 90}, "shape": {"type": "sphere", "radius": 0.2, "scale": [2, 1, 1], "rotation": [0, 30, 0]},
        "start": {"life": 0.5, "direction": "outward", "speed": 2},
        "update": [{"type": "force", "acceleration": [0, -5, 0]},
                   {"type": "velocity", "linear": "instance_velocity", "radial": 0.5},
                   {"type": "noise", "mode": "velocity", "strength": 0.3}, {"type": "speed_modifier", "factor": 1.5},
                   {"type": "speed_limit", "max": 1, "soft": true, "whole": true},
                   {"type": "collide", "damping": 0.2, "life_loss": 0.1}])",
        R"("colliders": [{"type": "plane", "point": [0, -0.4, 0]}])");
    const Instance instance = play(labelled(effect.source()));
    for (int i = 1; i <= 40; ++i) {
        both([&](World& w) { w.move(instance, {{static_cast<float>(i) / 60, 0, 0}}); });
        run(1);
    }
    ASSERT_EQ(reason(), "");
    expect_alike(0, 20, 0.05);
}

TEST_F(GpuMotion, WhatNeedsAParentOrTheGamesMeshSaysSo) {
    play(effect_of(R"("on": [{"event": "birth", "spawn": "1", "follow": true}]}, {"name": "1")"));
    EXPECT_THAT(reason(1), testing::HasSubstr("follow their parents"));
    play(effect_of(R"("on": [{"event": "death", "spawn": "1"}]}, {"effect": "sparks")"));
    EXPECT_THAT(reason(2), testing::HasSubstr("an effect that a rule spawns"));

    const Instance instance = play(effect_of(R"("emit": {"rate": 90})"));
    const std::array<Vec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    gpu.set_emission_mesh(instance, {corners, std::array<std::uint32_t, 3>{0, 1, 2}});
    EXPECT_THAT(reason(), testing::HasSubstr("a mesh of the game's"));
    gpu.set_emission_mesh(instance, {});
    EXPECT_EQ(reason(), "");
}

TEST_F(GpuMotion, SoftnessScalesWithEachInstance) {
    const CompiledEffect effect = effect_of(burst_of(3, R"("draw": {"softness": 0.5})"));
    play(effect);
    play(effect, {.scale = 100});
    run(2);
    ASSERT_EQ(reason(), "");
    std::vector<float> found;
    for (const Batch& batch : gpu.draw_list({}).batches) found.push_back(batch.material.softness);
    EXPECT_THAT(found, testing::ElementsAre(0.5F, 50.0F));
}

} // namespace
} // namespace motes::test
