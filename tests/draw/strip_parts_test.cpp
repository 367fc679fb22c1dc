#include "support/host.hpp"

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(Beams);
MOTES_AT_EACH_HOST_RATE(GroundTextures);
MOTES_AT_EACH_HOST_RATE(RunningOut);

struct StripPoint {
    Vec3 at;
    double width;
    float u;
};
using Line = std::vector<StripPoint>;

/// The middle lines of all strips, each from its head to its tail.
std::vector<Line> lines_of(World& world) {
    std::vector<Line> lines;
    for (const Batch& batch : world.draw_list({}).batches) {
        const std::span<const RibbonVertex> strip = batch.ribbon_vertices();
        for (std::size_t i = 0; i < strip.size(); ++i) {
            Line& line = lines.emplace_back();
            for (++i; i + 1 < strip.size() && strip[i].v > strip[i + 1].v; i += 2) {
                const auto [a, b] = std::pair(strip[i].position, strip[i + 1].position);
                const Vec3 middle{(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
                if (line.empty() || distance(line.front().at, middle) > 1e-5)
                    line.insert(line.begin(), {middle, unpack_half(strip[i].width), strip[i].u});
            }
        }
    }
    return lines;
}

CompiledEffect beam_of(const std::string& beam,
                       const std::string& effect = R"("parameters": {"target": [4, 0, 0]})") {
    return effect_of(
        burst_of(
            1,
            R"("space": "local", "start": {"life": 99, "size": 0.1}, "draw": {"type": "beam", "beam": {)" +
                beam + "}}"),
        effect);
}

TEST_P(Beams, JoinTheInstanceToAPointInEveryFrame) {
    const Instance instance = world.play(beam_of(R"("to": "target", "world": true)"));
    const auto gun = [](double time) { return Vec3{static_cast<float>(time), 1, 0}; };
    const auto aim = [](double time) { return Vec3{5, static_cast<float>(-3 * time), 0}; };
    run_to(
        0.5,
        [&](double time) {
            world.move(instance, Transform{gun(time), rotation_about({0, 0, 1}, 40)});
            world.set_vector_parameter(instance, "target", aim(time));
        },
        [&](double time) {
            const Line line = lines_of(world).at(0);
            EXPECT_THAT(line.front().at, is_near(gun(time)));
            EXPECT_THAT(line.back().at, is_near(aim(time)));
        });
}

TEST(BeamShapes, HangInAParabolaThatTheInstancePlaces) {
    World world;
    world.play(beam_of(R"("from": [1, 0, 0], "to": [5, 0, 0], "segments": 4, "sag": 1)"),
               {.position = {0, 7, 0}, .scale = 2});
    world.step();
    const Line line = lines_of(world).at(0);
    ASSERT_EQ(line.size(), 5U);
    const std::array drops{0.0F, 1.5F, 2.0F, 1.5F, 0.0F};
    for (std::size_t i = 0; i < 5; ++i)
        EXPECT_THAT(line[i].at, is_near({2 + 2 * static_cast<float>(i), 7 - drops[i], 0}));
}

TEST(BeamShapes, JitterSidewaysWithinTheirLimitAndAtTheirRate) {
    for (const bool is_flat : {false, true}) {
        World world;
        world.play(beam_of(R"("to": [4, 0, 0], "segments": 32, "jitter": 0.5, "jitter_rate": 9.9)",
                           is_flat ? std::string(flat) : ""));
        int shapes = 0;
        double farthest = 0;
        double deepest = 0;
        Vec3 last;
        for (int step = 0; step < 60; ++step) {
            world.step();
            const Line line = lines_of(world).at(0);
            ASSERT_EQ(line.size(), 33U);
            EXPECT_THAT(line.front().at, is_near({}));
            EXPECT_THAT(line.back().at, is_near({4, 0, 0}));
            for (std::size_t i = 0; i < line.size(); ++i) {
                EXPECT_NEAR(line[i].at.x, static_cast<double>(i) / 8, 1e-5);
                farthest = std::max(farthest, std::hypot<double>(line[i].at.y, line[i].at.z));
                deepest = std::max<double>(deepest, std::abs(line[i].at.z));
            }
            shapes += std::exchange(last, line[16].at) != line[16].at ? 1 : 0;
        }
        EXPECT_EQ(shapes, 10);
        EXPECT_THAT(farthest, testing::AllOf(testing::Gt(0.3), testing::Le(0.50001)));
        EXPECT_EQ(deepest == 0, is_flat);
    }
}

TEST(BeamShapes, BranchesLeaveTheTrunkAtTheirAngleAndTaperToNothing) {
    World world;
    world.play(beam_of(
        R"("to": [4, 0, 0], "sag": 0.5, "branches": 6, "branch_angle": 60, "branch_length": 0.5)"));
    world.step();
    const std::vector<Line> lines = lines_of(world);
    ASSERT_EQ(lines.size(), 7U);
    for (const Line& branch : std::span(lines).subspan(1)) {
        const auto [root, tip] = std::pair(branch.front(), branch.back());
        EXPECT_TRUE(std::ranges::any_of(lines[0], [&, at = root.at](const StripPoint& p) {
            return distance(p.at, at) < 1e-5;
        }));
        const double reach = distance(root.at, tip.at);
        EXPECT_THAT(reach, testing::AllOf(testing::Ge(1), testing::Le(2)));
        EXPECT_NEAR((tip.at.x - root.at.x) / reach, 0.5, 1e-4);
        EXPECT_NEAR(root.width, 0.05, 1e-4);
        EXPECT_EQ(tip.width, 0);
    }
}

TEST(BeamShapes, AreMirroredWithTheirInstance) {
    std::array<Bounds, 2> boxes;
    for (const bool mirror : {false, true}) {
        World world;
        const Instance instance =
            world.play(beam_of(R"("to": [1, 2, 1], "jitter": 3, "branches": 4)"),
                       {.seed = 1, .modifiers = {.mirror = mirror}});
        world.step();
        boxes[mirror ? 1 : 0] = *world.bounds(instance);
    }
    EXPECT_THAT(boxes[1].min, is_near({-boxes[0].max.x, boxes[0].min.y, boxes[0].min.z}));
    EXPECT_THAT(boxes[1].max, is_near({-boxes[0].min.x, boxes[0].max.y, boxes[0].max.z}));
}

TEST(BeamShapes, AreInViewWhileOnlyTheirFarEndIs) {
    World world;
    const Instance instance = world.play(beam_of(R"("to": [100, 0, 0])"));
    world.step();
    EXPECT_EQ(world.draw_list(orthographic_camera({.center = {99, 0, 0}}, {10, 10})).batches.size(),
              1U);
    EXPECT_GE(world.bounds(instance)->max.x, 100);
}

TEST(Splines, KeepToACircleThatChordsCutThrough) {
    const auto worst_error = [](int subdivisions) {
        World world;
        // Its points are 45° apart on average, and unevenly so.
        world.play(effect_of(burst_of(
            8,
            R"x("start": {"size": 0.01, "attributes": {"a": "id * pi / 4 + mod(id, 2) * 0.15"}, "position": "vec3(cos(a), sin(a), 0)"},
            "draw": {"type": "ribbon", "ribbon": {"subdivisions": )x" +
                std::to_string(subdivisions) + "}}")));
        world.step();
        const Line line = lines_of(world).at(0);
        EXPECT_EQ(line.size(), 7U * subdivisions + 1);
        double worst = 0;
        for (std::size_t i = 1; i < line.size(); ++i) {
            const auto [a, b] = std::pair(line[i - 1].at, line[i].at);
            worst = std::max(worst, std::abs(length({a.x + b.x, a.y + b.y, 0}) / 2 - 1));
        }
        return worst;
    };
    EXPECT_NEAR(worst_error(1), 1 - std::cos((0.7854 + 0.15) / 2), 1e-3);
    EXPECT_LT(worst_error(8), 0.03);
}

TEST_P(GroundTextures, StayWhereTheyWereLaid) {
    const std::string tiles = R"("tile_length": 0.75, "anchor": "ground")";
    const Instance car = world.play(effect_of(
        R"("emit": {"rate": 23}, "start": {"life": 0.4}, "draw": {"type": "ribbon", "ribbon": {)" +
        tiles + "}}"));
    world.play(effect_of(burst_of(
        1,
        R"("start": {"life": 9, "velocity": [1, 0, 0]}, "update": [{"type": "gravity", "acceleration": [4, 0, 0]}],
        "draw": {"type": "trail", "layer": 1, "ribbon": {"subdivisions": 2, )" +
            tiles + "}}")));
    std::array<std::optional<double>, 2> phases;
    run_to(
        2, [&](double time) { world.move(car, {{static_cast<float>(time * time + time), 0, 0}}); },
        [&](double time) {
            const std::vector<Line> lines = lines_of(world);
            for (std::size_t i = 0; i < 2 && time > 0.2; ++i) {
                for (const StripPoint& point : lines.at(i)) {
                    const double phase = point.u + point.at.x / 0.75;
                    if (!phases[i]) phases[i] = phase;
                    ASSERT_NEAR(std::remainder(phase - *phases[i], 1), 0, 0.01)
                        << i << " at " << time;
                }
            }
        });
}

TEST_P(RunningOut, ATrailsTailCatchesUpWhereItsParticleDied) {
    const Instance instance = world.play(effect_of(
        burst_of(1, R"("start": {"life": 0.61, "velocity": [10, 0, 0]}, "report": {"death": true},
        "draw": {"type": "trail", "ribbon": {"seconds": 0.5, "run_out": true}}, "head": {})")));
    std::vector<double> deaths;
    run_to(1.3, {}, [&](double time) {
        for (const ParticleEvent& death : world.deaths()) deaths.push_back(death.time);
        const std::vector<Line> lines = lines_of(world);
        ASSERT_EQ(lines.size(), time < 1.11 ? 1U : 0U) << time;
        if (lines.empty()) return;
        EXPECT_NEAR(lines[0].front().at.x, 10 * std::min(time, 0.61), 1e-3);
        EXPECT_NEAR(lines[0].back().at.x, 10 * std::max(time - 0.5, 0.0), 1e-3);
        EXPECT_EQ(drawn(world).at(0).width > 0, time < 0.61) << "its head, at " << time;
    });
    EXPECT_THAT(deaths, testing::ElementsAre(testing::DoubleNear(0.61, 1e-5)));
    EXPECT_FALSE(world.is_playing(instance));
}

TEST(RunningOutAfterAHit, IsReportedOnceAndGivesBirthOnce) {
    World world;
    const Instance instance = world.play(effect_of(
        burst_of(
            1,
            R"("start": {"life": 9, "velocity": [0, -10, 0]}, "draw": {"type": "trail", "ribbon": {"run_out": true}},
            "update": ["gravity", {"type": "collide", "response": "kill", "report": true}],
            "on": [{"event": "death", "spawn": "1"}, {"event": "hit", "spawn": "1"}, {"event": "flight", "spawn": "2", "rate": 100}]}, {}, {)"),
        R"("colliders": [{"type": "plane", "point": [0, -2, 0]}])"));
    std::size_t hits = 0;
    for (int step = 0; step < 30; ++step) {
        world.step();
        hits += world.hits().size();
    }
    EXPECT_EQ(hits, 1U);
    EXPECT_EQ(world.particles(instance, 1).size(), 2U);
    // It lands after 0.183 s.
    EXPECT_EQ(world.particles(instance, 2).size(), 18U);
    EXPECT_NEAR(lines_of(world).at(0).front().at.y, -2, 0.01);
}

TEST(Heads, AreDrawnAtTheFrontOfTheirTrailsInTheirOwnStyle) {
    World world;
    const CompiledEffect rockets = effect_of(
        burst_of(2, R"("start": {"speed": 5, "spread": 40}, "draw": {"type": "trail", "width": 0.1},
        "head": {"type": "mesh", "mesh": "builtin:cone", "facing": "velocity", "scroll": ["age * 2", 0]})"));
    for (int i = 0; i < 10; ++i) world.play(rockets);
    world.advance(0.2);
    world.advance(0.205);
    const std::vector<Line> lines = lines_of(world);
    const DrawList list = world.draw_list({});
    ASSERT_EQ(list.batches.size(), 2U);
    ASSERT_EQ(list.batches[0].sprites().size(), 20U) << "what is solid comes first";
    for (std::size_t i = 0; i < 20; ++i) {
        const Sprite& head = list.batches[0].sprites()[i];
        EXPECT_THAT(head.position, is_near(lines.at(i).front().at));
        EXPECT_NEAR(dot(head.up, head.position), 5 * 0.405, 1e-3);
        EXPECT_NEAR(head.frame.x, 1 - 0.405 * 0.405, 1e-3);
    }
    EXPECT_EQ(world.counts().live, 20U);
}

} // namespace
} // namespace motes::test
