#include "support/effects.hpp"
#include "support/host.hpp"

namespace motes::test {
namespace {

constexpr std::string_view paced = R"("parameters": {"pace": 1})";

Sprite first_sprite(World& world) {
    return world.draw_list({}).batches[0].sprites()[0];
}

MOTES_AT_EACH_HOST_RATE(ChangingRate);

TEST_P(ChangingRate, OfScrollSlowsAndStops) {
    world.play(effect_of(burst_of(
        1,
        R"("start": {"life": 1.5}, "draw": {"scroll": [0, {"curve": [[0, 1], [0.666667, 0]]}]})")));
    run_to(1.4, {}, [&](double time) {
        const double t = std::min(time, 1.0);
        EXPECT_NEAR(first_sprite(world).frame.y, t - t * t / 2, 1e-3) << time;
    });
}

TEST_P(ChangingRate, OfScrollFromAParameterDoesNotJump) {
    const Instance instance = world.play(
        effect_of(burst_of(1, R"("start": {"life": 9}, "draw": {"scroll": [0, "pace"]})"), paced));
    run_to(0.5);
    world.set_parameter(instance, "pace", 0.25F);
    run_to(1.5);
    EXPECT_NEAR(first_sprite(world).frame.y, 0.75, 1e-3);
}

TEST_P(ChangingRate, OfScrollMovesAllOfARibbonAlike) {
    const Instance instance = world.play(effect_of(R"("emit": {"rate": 30},
        "start": {"life": 9, "velocity": [1, 0, 0]}, "draw": {"type": "ribbon", "scroll": [0, "pace"]})",
                                                   paced));
    run_to(0.5);
    world.set_parameter(instance, "pace", 0.25F);
    run_to(1.51);
    const std::span<const RibbonVertex> vertices = world.draw_list({}).batches[0].ribbon_vertices();
    ASSERT_GT(vertices.size(), 80);
    for (const RibbonVertex& vertex : vertices) EXPECT_NEAR(std::fmod(vertex.v, 1), 0.7525, 1e-3);
}

TEST_P(ChangingRate, OfAFlipbookSlowsAndStops) {
    world.play(effect_of(burst_of(1, R"x("start": {"life": 9},
        "draw": {"flipbook": {"columns": 16, "play": "rate", "rate": "max(0, 21 * (1 - age))"}})x")));
    float shown = 0;
    run_to(2, {}, [&](double) {
        const float frame = first_sprite(world).frame.x * 16;
        EXPECT_GE(frame, std::exchange(shown, frame));
    });
    EXPECT_EQ(shown, 10);
}

TEST(ChangingNoiseSpeed, StopsTheSwirlsWhereTheyAre) {
    // The particle is held in place, so its velocity is one step's worth of the force there.
    World world;
    const Instance instance = world.play(effect_of(burst_of(1, R"("start": {"life": 9}, "update": [
        {"type": "steer"}, {"type": "noise", "speed": "0.5 * pace", "frequency": 0, "strength": 60}])"),
                                                   paced));
    take_steps(world, 100);
    const Vec3 before = by_id(world, instance).at(0).velocity;
    world.set_parameter(instance, "pace", 0);
    take_steps(world, 30);
    EXPECT_GT(length(before), 0.2);
    EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near(before, 0.05F));
}

TEST(SteadyRate, StoresNothing) {
    const auto bytes = [](std::string_view draw) {
        return effect_of(burst_of(1, draw)).bytes_per_particle(0);
    };
    EXPECT_EQ(bytes(R"("draw": {"scroll": [{"min": 0, "max": 1}, "0.1 * id"]})"),
              bytes(R"("draw": {})"));
}

TEST(ChangingRateOfScroll, GoesOnFromASteadyOneAfterASwap) {
    World world;
    const std::string start = burst_of(1, R"("start": {"life": 9}, "draw": {"scroll": [0, )");
    const Instance instance = world.play(effect_of(start + "1]}", paced));
    take_steps(world, 15);
    ASSERT_TRUE(world.swap_effect(instance, effect_of(start + R"("pace"]})", paced)));
    EXPECT_NEAR(first_sprite(world).frame.y, 0.25, 1e-4);
    take_steps(world, 15);
    EXPECT_NEAR(first_sprite(world).frame.y, 0.5, 1e-4);
}

} // namespace
} // namespace motes::test
