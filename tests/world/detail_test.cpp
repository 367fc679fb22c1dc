#include "support/host.hpp"

namespace motes::test {
namespace {

TEST(Detail, ThinsAnEmitterNoFurtherThanItAsks) {
    World world;
    const auto emitter = [](const std::string& least) {
        return R"("emit": {"rate": 600, "bursts": [{"count": 200}], "min_detail": )" + least + "}";
    };
    const Instance instance =
        world.play(effect_of(emitter("1") + "}, {" + emitter("0.5") + "}, {" + emitter("0")),
                   {.detail = 0.5F});
    ASSERT_TRUE(world.set_detail(0.5F));
    take_steps(world, 60);
    EXPECT_EQ(world.counts(instance, 0).spawned, 800U);
    EXPECT_EQ(world.counts(instance, 1).spawned, 400U);
    EXPECT_EQ(world.counts(instance, 2).spawned, 200U);
    ASSERT_TRUE(world.set_detail(instance, 0));
    take_steps(world, 60);
    EXPECT_EQ(world.counts(instance, 2).spawned, 200U);
    EXPECT_FALSE(world.set_detail(instance, 1.5F));
    EXPECT_FALSE(world.set_detail(std::nanf("")));
    EXPECT_FALSE(world.is_playing(world.play(effect_of(emitter("1")), {.detail = -1})));
}

TEST(Detail, ThinsSingleChildrenByChance) {
    World world;
    const Instance instance =
        world.play(effect_of(R"("emit": {"bursts": [{"count": 4000}], "min_detail": 1},
                     "on": [{"event": "birth", "spawn": "1"}]}, {"emit": {"min_detail": 0})"),
                   {.detail = 0.25F});
    world.step();
    EXPECT_NEAR(static_cast<double>(world.counts(instance, 1).spawned), 1000, 110);
}

TEST(Detail, TheCameraChangesNothingInTheSimulation) {
    const auto hash_with = [](const Camera& camera) {
        World world;
        world.play(effect_of(
            R"("emit": {"rate": 99, "min_detail": 0}, "start": {"spread": 90, "speed": 2}, "draw": {"type": "trail", "order": "depth"})"));
        Host(144).run_to(world, 0.5, {}, [&](double) { (void)world.draw_list(camera); });
        return world.hash();
    };
    EXPECT_EQ(hash_with(perspective_camera({.eye{9, 9, 9}}, {9, 9})),
              hash_with(orthographic_camera({.center{99, 0, 0}}, {9, 9})));
}

MOTES_AT_EACH_HOST_RATE(FadeOut);

TEST_P(FadeOut, EndsLongLivesAfterAStop) {
    const Instance instance =
        world.play(effect_of(burst_of(1, R"("fade_out": 0.5, "start": {"life": 1e6})")));
    run_to(1);
    EXPECT_EQ(unpack_color(drawn(world).at(0))[3], 1);
    world.stop(instance);
    run_to(1.49, {}, [&](double time) {
        world.stop(instance);
        EXPECT_NEAR(unpack_color(drawn(world).at(0))[3], 1 - (time - 1) / 0.5, 1e-3);
    });
    run_to(1.5);
    EXPECT_FALSE(world.is_playing(instance));
}

} // namespace
} // namespace motes::test
