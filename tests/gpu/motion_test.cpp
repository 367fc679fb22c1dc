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
