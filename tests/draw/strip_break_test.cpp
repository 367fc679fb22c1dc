#include "support/effects.hpp"
#include "support/host.hpp"

#include <motes/callback.hpp>

namespace motes::test {
namespace {

struct StripLengths {
    float longest_segment = 0;
    float total = 0;
};

/// Of strips that run along x. The triangles that join two strips have no area.
StripLengths strip_lengths(World& world) {
    StripLengths lengths;
    for (const Batch& batch : world.draw_list({}).batches) {
        const std::span<const RibbonVertex> vertices = batch.ribbon_vertices();
        for (std::size_t i = 2; i < vertices.size(); ++i) {
            const auto [a, b, c] = std::array{vertices[i - 2].position, vertices[i - 1].position,
                                              vertices[i].position};
            if (a == b || b == c) continue;
            const float way = std::max({a.x, b.x, c.x}) - std::min({a.x, b.x, c.x});
            lengths.longest_segment = std::max(lengths.longest_segment, way);
            lengths.total += way / 2;
        }
    }
    return lengths;
}

constexpr std::string_view trail = R"("draw": {"type": "trail", "ribbon": {"seconds": 0.5}})";
constexpr std::string_view ribbon_of_children = R"("draw": {"type": "none"},
    "on": [{"event": "flight", "spawn": "b", "rate": "60 * on"}]},
    {"name": "b", "start": {"life": 0.5, "size": 0.1}, "draw": {"type": "ribbon"})";
constexpr std::string_view switched = R"("parameters": {"on": 1})";

CompiledEffect flier(std::string_view fields, std::string_view strip) {
    return effect_of(burst_of(1, R"("start": {"life": 9, "size": 0.1, "velocity": [2, 0, 0]}, )")
                         .append(fields)
                         .append(strip),
                     switched);
}

/// Runs on, and checks in each frame that no segment is long.
void expect_no_streak(World& world, Host& host, double until) {
    const auto check = [&](double) { EXPECT_LT(strip_lengths(world).longest_segment, 1); };
    check(0);
    host.run_to(world, until, {}, check);
    EXPECT_GT(strip_lengths(world).total, 0.9);
}

MOTES_AT_EACH_HOST_RATE(StripBreaks);

TEST_P(StripBreaks, WhereTheHostPutsAParticleElsewhere) {
    for (const std::string_view strip : {trail, ribbon_of_children}) {
        World own;
        Host frames(GetParam());
        const Instance instance = own.play(flier("", strip));
        frames.run_to(own, 1.004);
        ASSERT_TRUE(own.change_particle(instance, 0, 0, {.position = Vec3{100, 0, 0}}));
        expect_no_streak(own, frames, 2);
    }
}

TEST_P(StripBreaks, WhereAModulePutsAParticleElsewhere) {
    for (const std::string_view strip : {trail, ribbon_of_children}) {
        for (const char* module : {R"("update": [{"type": "callback", "name": "jump"}], )",
                                   R"("update": [{"type": "set", "attribute": "position.x",
                 "value": "position.x > 1 && position.x < 50 ? 100 : position.x"}], )"}) {
            World own;
            Host frames(GetParam());
            own.set_callback("jump", [](const Chunk& chunk) {
                if (float& x = chunk.position.x[0]; x > 1 && x < 50) x = 100;
            });
            const Instance instance = own.play(flier(module, strip));
            expect_no_streak(own, frames, 2);
            EXPECT_GT(by_id(own, instance).at(0).position.x, 100);
        }
    }
}

TEST_P(StripBreaks, NotWhereTheHostLeadsAParticleFrameByFrame) {
    const Instance instance = world.play(flier("", trail));
    run_to(2, [&](double time) {
        world.change_particle(instance, 0, 0,
                              {.position = Vec3{static_cast<float>(20 * time), 0, 0}});
    });
    EXPECT_GT(strip_lengths(world).total, 8);
}

TEST_P(StripBreaks, WhileEmissionIsOff) {
    for (const char* emitter :
         {R"("emit": {"rate": "60 * on"})", R"("emit": {"per_distance": "6 * on"})",
          R"x("emit": {"rate": "60 * on"}, "space": "local")x"}) {
        World own;
        Host frames(GetParam());
        const bool is_local = std::string_view(emitter).find("local") != std::string_view::npos;
        const Instance instance = own.play(
            effect_of(std::string(emitter) +
                          R"(, "draw": {"type": "ribbon"}, "start": {"life": 9, "size": 0.1)" +
                          (is_local ? R"(, "velocity": [10, 0, 0]})" : "}"),
                      switched));
        const auto move = [&](double time) {
            own.move_to(instance, {static_cast<float>(10 * time), 0, 0});
        };
        const auto check = [&](double) { EXPECT_LT(strip_lengths(own).longest_segment, 1); };
        for (const int second : {1, 2, 3}) {
            own.set_parameter(instance, "on", second == 2 ? 0 : 1);
            check(0);
            frames.run_to(own, second, move, check);
        }
        EXPECT_NEAR(strip_lengths(own).total, 20, 0.8) << emitter;
    }
}

TEST_P(StripBreaks, WhileARulesEmissionIsOff) {
    const Instance instance = world.play(effect_of(
        burst_of(1, R"("start": {"life": 9, "velocity": [10, 0, 0]}, )").append(ribbon_of_children),
        switched));
    run_to(1);
    world.set_parameter(instance, "on", 0);
    run_to(1.2);
    world.set_parameter(instance, "on", 1);
    expect_no_streak(world, host, 2);
}

TEST_P(StripBreaks, WhereACarriedParentIsTeleported) {
    const Instance instance = world.play(flier(R"("space": "local", )", ribbon_of_children));
    run_to(1);
    world.teleport_to(instance, {100, 0, 0});
    expect_no_streak(world, host, 2);
}

TEST_P(StripBreaks, WhereAPausedInstanceIsMoved) {
    const Instance instance =
        world.play(effect_of(R"("emit": {"rate": 60}, "draw": {"type": "ribbon"},
        "start": {"size": 0.1, "velocity": [2, 0, 0]})"));
    run_to(1);
    world.set_paused(instance, true);
    world.move_to(instance, {100, 0, 0});
    run_to(1.2);
    world.set_paused(instance, false);
    expect_no_streak(world, host, 2);
}

TEST_P(StripBreaks, NotWhereAnInstanceThatEmitsByDistanceRests) {
    const Instance instance = world.play(effect_of(
        R"("emit": {"per_distance": "2 * on"}, "draw": {"type": "ribbon"}, "start": {"life": 9, "size": 0.1})",
        switched));
    run_to(3, [&](double time) {
        const double way = std::min(time, 1.0) + std::max(time - 2, 0.0);
        world.move_to(instance, {static_cast<float>(5 * way), 0, 0});
    });
    EXPECT_NEAR(strip_lengths(world).total, 9.5, 0.01);
}

} // namespace
} // namespace motes::test
