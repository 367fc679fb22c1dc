#include "support/host.hpp"

#include <cstring>
#include <numbers>

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

MOTES_AT_EACH_HOST_RATE(Drawing);

TEST_P(Drawing, ParticlesAreWhereTheyAreBetweenSteps) {
    world.play(effect_of(burst_of(1, R"("start": {"life": 9, "velocity": [3, 0, 0], "spin": 90},
                                        "update": [{"type": "gravity"}])")));
    run_to(1, {}, [&](double time) {
        const auto t = static_cast<float>(time);
        const Billboard billboard = drawn(world).at(0);
        EXPECT_THAT(billboard.position, is_near({3 * t, -4.905F * t * t, 0}, 3e-4F));
        EXPECT_NEAR(billboard.rotation, time * std::numbers::pi / 2, 1e-4);
    });
}

// The first effect is drawn by the fused op, and the second, with a key more, by the general one.
TEST_P(Drawing, SizeAndColourFollowTheirCurves) {
    for (const std::string key : {"", "[0.5, 2], "}) {
        world.play(effect_of(burst_of(1, R"("start": {"life": 2, "size": 3, "color": [1, 0.5, 1]},
            "over_life": {"color": {"curve": [[0, [0, 1, 0.5, 1]], [1, [2, 0, 1, 0]]]},
                          "size": {"curve": [[0, 1], )" +
                                             key + "[1, 3]]}}")));
    }
    run_to(1.9, {}, [&](double time) {
        const auto t = static_cast<float>(time / 2);
        const auto faded = [&](float value) { return FloatNear(value * (1 - t), 2e-3F); };
        const std::vector<Billboard> both = drawn(world);
        ASSERT_EQ(both.size(), 2U);
        for (const Billboard& billboard : both) {
            EXPECT_NEAR(billboard.width, 3 + 6 * t, 1e-3);
            EXPECT_THAT(unpack_color(billboard), ElementsAre(faded(2 * t), faded(0.5F - t / 2),
                                                             faded(0.5F + t / 2), faded(1)));
        }
    });
}

TEST_P(Drawing, SlowMotionIsSmooth) {
    const Instance ball =
        world.play(effect_of(burst_of(1, R"("start": {"life": 9, "speed": 100})")));
    world.set_time_scale(ball, 0.01);
    run_to(0.01);
    run_to(5, {}, [&](double time) { EXPECT_NEAR(drawn(world).at(0).position.y, time, 2e-3); });
}

TEST_P(Drawing, NewbornsDoNotFlashAtFullSizeOrAtTheOrigin) {
    world.play(effect_of(R"("emit": {"rate": 300, "bursts": [{"count": 5}]},
                            "over_life": {"size": {"curve": [[0, 0], [1, 1]]},
                                          "alpha": {"curve": [[0, 0], [1, 1]]}})"),
               {.position = {5, 6, 7}});
    const auto check = [&](double time) {
        const std::vector<Billboard> all = drawn(world);
        ASSERT_GE(all.size(), 5U);
        EXPECT_NEAR(all[0].width, time, 1e-4);
        for (const Billboard& billboard : all) {
            EXPECT_THAT(billboard.position, is_near({5, 6, 7}));
            EXPECT_LE(billboard.width, time + 1e-4);
            EXPECT_LE(unpack_color(billboard)[3], time + 1e-3);
        }
    };
    check(0);
    run_to(0.1, {}, check);
}

TEST_P(Drawing, TrailHasNoGapAtItsEmitter) {
    const Instance trail =
        world.play(effect_of(R"("emit": {"per_distance": 50}, "start": {"life": 9})"));
    run_to(
        0.5, [&](double time) { world.move_to(trail, {static_cast<float>(60 * time), 0, 0}); },
        [&](double time) {
            const std::vector<Billboard> all = drawn(world);
            ASSERT_FALSE(all.empty());
            EXPECT_NEAR(all.back().position.x, 60 * time, 0.021);
            EXPECT_NEAR(static_cast<double>(all.size()), 3000 * time, 1.01);
        });
}

TEST_P(Drawing, NothingIsNaNOrInfiniteWhenLengthsAreZero) {
    for (const char* fields : {
             R"("start": {"direction": [0, 0, 0], "speed": 1, "spread": 20})",
             R"("update": [{"type": "attractor", "falloff": 2, "radius": 0}])",
             R"("update": [{"type": "vortex", "axis": [0, 0, 0]}, {"type": "vortex"}])",
             R"("update": [{"type": "orbit", "axis": [0, 0, 0]}, {"type": "orbit"}])",
             R"("update": [{"type": "speed_limit", "max": 0}])",
             R"("shape": {"type": "line", "from": [0, 0, 0], "to": [0, 0, 0]},
                "start": {"direction": "outward", "speed": 1})",
             R"j("start": {"speed": "1 / (id % 2)", "size": "(id % 3) / (id % 3)"})j",
             R"j("update": [{"type": "gravity", "acceleration": [0, "1 / floor(age * 9)", 0]}])j",
             R"("over_life": {"size": "1 / 0", "color": "position / 0", "rotation": "0 / 0"})",
         }) {
        World in;
        const Instance instance =
            in.play(effect_of(std::string(R"("emit": {"rate": 500}, )") + fields));
        Host(GetParam()).run_to(in, 0.3, {}, [&](double) {
            double sum = 0;
            for (const Billboard& b : drawn(in)) {
                sum += length(b.position) + b.width + b.height + b.rotation;
                for (const float part : unpack_color(b)) ASSERT_LE(part, 65504) << fields;
            }
            for (const Particle& p : by_id(in, instance)) {
                sum += length(p.position) + length(p.velocity) + p.size + p.rotation + p.color.r;
            }
            ASSERT_TRUE(std::isfinite(sum)) << fields;
        });
        const Counts counts = in.counts();
        EXPECT_EQ(counts.live + counts.non_finite, 150U) << fields;
        EXPECT_TRUE(counts.non_finite == 0 || std::strchr(fields, '/') != nullptr) << fields;
    }
}

TEST(DrawList, RecordHasTheSizeAspectAndPremultipliedColour) {
    World world;
    world.play(effect_of(burst_of(1, R"("start": {"size": 2, "color": [4, 1, 0.25, 0.5]},
                                        "over_life": {"size": 3, "alpha": 0.5},
                                        "draw": {"aspect": 0.5})")));
    const Billboard billboard = drawn(world).at(0);
    EXPECT_EQ(billboard.width, 6);
    EXPECT_EQ(billboard.height, 3);
    EXPECT_THAT(unpack_color(billboard), ElementsAre(1, 0.25, 0.0625, 0.25));
}

TEST(DrawList, InstancesOfOneEffectShareABatchForEachLook) {
    const std::string burst = burst_of(10, R"("draw": )");
    const CompiledEffect effect =
        effect_of(burst + R"({"blend": "add"}}, {)" + burst + R"({"type": "none"}}, {)" + burst +
                  R"({"texture": "builtin:glow", "size_unit": "pixels"})");
    World world;
    for (int i = 0; i < 3; ++i) world.play(effect);
    world.step();
    const std::span<const Batch> batches = world.draw_list({}).batches;
    ASSERT_EQ(batches.size(), 2U);
    EXPECT_EQ(batches[0].count, 30U);
    EXPECT_EQ(batches[0].blend, blend::add);
    EXPECT_EQ(batches[1].texture->source, "builtin:glow");
    EXPECT_EQ(batches[1].size_unit, SizeUnit::pixels);
}

TEST(DrawList, HugeEmitterIsPackedWholeAfterAnOddCount) {
    World world;
    world.play(effect_of(burst_of(3, R"("start": {"size": 2}}, {)") +
                         burst_of(250'001, R"("start": {"position": ["id", 0, 0]})")));
    world.step();
    const std::vector<Billboard> all = drawn(world);
    ASSERT_EQ(all.size(), 250'004U);
    EXPECT_EQ(all[2].width, 2);
    for (std::size_t i = 3; i < all.size(); ++i) {
        ASSERT_EQ(all[i].position.x, static_cast<float>(i - 3));
    }
}

TEST(DrawList, OutlivesTheInstancesAndEffectsThatItShows) {
    World world;
    const Instance instance = world.play(effect_of(burst_of(3, R"("start": {"size": 4})")));
    const DrawList list = world.draw_list({});
    (void)world.bounds(instance);
    world.kill(instance);
    world.play(effect_of(burst_of(9000, R"("start": {"size": 1})")));
    take_steps(world, 2);
    EXPECT_EQ(list.batches[0].texture->source, "builtin:soft");
    EXPECT_EQ(list.batches[0].billboards()[2].width, 4);
}

TEST(DrawList, BoundsFollowTheParticlesAndHoldTheirCorners) {
    World world;
    const Instance instance = world.play(effect_of(burst_of(
        2, R"("start": {"life": 2, "velocity": ["100 + id * 10", 0, 0], "size": 1.4142135})")));
    take_steps(world, 60);
    const Bounds bounds = world.bounds(instance).value();
    EXPECT_THAT(bounds.min, is_near({99, -1, -1}, 1e-3F));
    EXPECT_THAT(bounds.max, is_near({111, 1, 1}, 1e-3F));
    EXPECT_FALSE(world.bounds(world.play(effect_of(R"("name": "idle")"))));
}

TEST(DrawList, ParticleThatDiedSinceTheLastStepHasNoSize) {
    World world;
    world.play(effect_of(burst_of(1, R"("start": {"life": 0.02})")));
    world.advance(0.019);
    EXPECT_THAT(drawn(world).at(0).width, FloatNear(1, 0));
    world.advance(0.002);
    EXPECT_EQ(drawn(world).at(0).width, 0);
}

} // namespace
} // namespace motes::test
