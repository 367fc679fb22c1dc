#include "support/host.hpp"

#include <motes/presets.hpp>

namespace motes::test {
namespace {

/// The births of an emitter in a second.
std::uint64_t births_at(float detail, const std::string& emitters, std::size_t emitter = 0) {
    World world;
    const Instance instance =
        world.play(effect_of(emitters), {.keep_alive = true, .detail = detail});
    take_steps(world, 60);
    return world.counts(instance, emitter).spawned;
}

TEST(DefaultDetail, ThinsStreamsAndLargeBurstsAndLeavesSome) {
    EXPECT_EQ(births_at(0.25F, R"("emit": {"rate": 400})"), 100U);
    EXPECT_EQ(births_at(0.25F, burst_of(400, R"("name": "a")")), 100U);
    EXPECT_EQ(births_at(0, R"("emit": {"rate": 40})"), 8U);
    EXPECT_EQ(
        births_at(
            0.25F,
            burst_of(2, R"("on": [{"event": "birth", "spawn": "1", "count": 100}]}, {"name": "1")"),
            1),
        50U);
}

TEST(DefaultDetail, LeavesWhatThePictureOrTheGameNeeds) {
    const std::string stream = R"("emit": {"rate": 400}, )";
    EXPECT_EQ(births_at(0, burst_of(1, R"("name": "flash")")), 1U);
    EXPECT_EQ(births_at(0, R"("emit": {"rate": 400, "bursts": [{"count": 1}]})"), 21U);
    for (const char* fields :
         {R"("draw": {"type": "ribbon"})", R"("update": [{"type": "collide", "report": true}])",
          R"("report": {"death": true})", R"("update": [{"type": "callback", "name": "a"}])",
          R"x("start": {"position": "vec3(id, 0, 0)"})x",
          R"("on": [{"event": "death", "spawn": "1"}]}, {"report": {"birth": true})"}) {
        EXPECT_EQ(births_at(0, stream + fields), 400U) << fields;
    }
}

TEST(DefaultDetail, TakesNoRandomDrawForAPattern) {
    const std::string scattered = R"x("emit": {"rate": 400},
        "start": {"position": "vec3(random() * width, 0, 0)", "attributes": {"width": 2}})x";
    EXPECT_EQ(births_at(0.25F, scattered), 100U);
}

TEST(DefaultDetail, KeepsTheAreaThatPuffsCover) {
    const auto area_at = [](float detail) {
        double area = 0;
        for (const Particle& particle :
             after_steps(effect_of(R"("emit": {"rate": 400})"), 30, {.detail = detail}))
            area += particle.size * particle.size;
        return area;
    };
    EXPECT_NEAR(area_at(0.3F), area_at(1), 1);
}

TEST(DefaultDetail, ThinsEveryPresetThatHasACrowd) {
    for (const Preset& preset : presets()) {
        const auto births = [&](float detail) {
            World world;
            const Instance instance =
                world.play(*load_preset(preset.name), {.seed = 1, .detail = detail});
            Host(15).run_to(world, 2, [&](double time) {
                world.move_to(instance, {static_cast<float>(time), 0, 0});
            });
            return static_cast<double>(world.counts().spawned);
        };
        const double all = births(1);
        EXPECT_GT(births(0), 0) << preset.name;
        if (all > 100) {
            EXPECT_LT(births(0.25F), 0.9 * all) << preset.name;
        }
    }
}

} // namespace
} // namespace motes::test
