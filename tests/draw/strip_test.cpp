#include "support/host.hpp"

#include <set>

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(Ribbons);
MOTES_AT_EACH_HOST_RATE(Trails);

const Camera front = orthographic_camera({.height = 1000}, {100, 100});

/// Where a strip crosses its line.
struct Rung {
    Vec3 middle;
    Vec3 across;
    RibbonVertex vertex;
};

/// The strips of a list, each from its tail to its head.
std::vector<std::vector<Rung>> bands_of(World& world) {
    std::vector<std::vector<Rung>> strips;
    for (const Batch& batch : world.draw_list(front).batches) {
        const std::span<const RibbonVertex> strip = batch.ribbon_vertices();
        for (std::size_t i = 0; i < strip.size(); ++i) {
            strips.emplace_back();
            // A strip starts and ends with a doubled vertex, and between them v alternates.
            for (++i; i + 1 < strip.size() && strip[i].v > strip[i + 1].v; i += 2) {
                const Vec3 a = strip[i].position;
                const Vec3 b = strip[i + 1].position;
                strips.back().push_back({{(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2},
                                         {b.x - a.x, b.y - a.y, b.z - a.z},
                                         strip[i]});
            }
        }
    }
    return strips;
}

/// How many triangles hold a point of the x–y plane.
int cover_at(World& world, float x, float y) {
    Quads quads;
    build_quads(world.draw_list(front), front, quads);
    int count = 0;
    for (std::size_t i = 0; i < quads.indices.size(); i += 3) {
        int left_of = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec3 a = quads.vertices[quads.indices[i + k]].position;
            const Vec3 b = quads.vertices[quads.indices[i + (k + 1) % 3]].position;
            left_of += (b.x - a.x) * (y - a.y) > (b.y - a.y) * (x - a.x) ? 1 : 0;
        }
        count += left_of % 3 == 0 ? 1 : 0;
    }
    return count;
}

std::string ribbon(const std::string& emit, const std::string& draw = {}) {
    return R"("emit": {)" + emit +
           R"(}, "start": {"life": 10, "size": 0.5}, "draw": {"type": "ribbon")" + draw + "}";
}

void expect_no_twist(const std::vector<Rung>& strip) {
    for (std::size_t i = 1; i < strip.size(); ++i) {
        const Vec3 way{strip[i].middle.x - strip[i - 1].middle.x,
                       strip[i].middle.y - strip[i - 1].middle.y, 0};
        if (length(way) < 1e-3) continue;
        for (const Rung& end : {strip[i - 1], strip[i]}) {
            EXPECT_NEAR((way.x * end.across.y - way.y * end.across.x) / length(way), 0.5, 0.01)
                << i;
        }
    }
}

TEST_P(Ribbons, FollowASharpTurnAStopAndATeleport) {
    for (const char* emit : {R"("per_distance": 1.3)", R"("rate": 7)"}) {
        world = World();
        host = Host(GetParam());
        const Instance instance = world.play(effect_of(ribbon(emit)));
        Vec3 at;
        const auto head_is_on_it = [&](double time) {
            const auto strips = bands_of(world);
            if (time < 0.2 || (time > 3 && time < 3.2)) return;
            ASSERT_EQ(strips.size(), time > 3 + 1e-6 ? 2U : 1U) << time;
            const auto& last = strips[strips[0].back().middle.y > 50 ? 0 : strips.size() - 1];
            EXPECT_THAT(last.back().middle, is_near(at, 1e-3F)) << time;
            std::ranges::for_each(strips, expect_no_twist);
        };
        const auto go = [&](double until, auto place) {
            run_to(
                until,
                [&](double time) { world.move_to(instance, at = place(static_cast<float>(time))); },
                head_is_on_it);
        };
        go(1, [](float t) { return Vec3{10 * t, 0, 0}; });
        go(2, [](float t) { return Vec3{20 - 10 * t, 2 * t - 2, 0}; });
        go(3, [](float) { return Vec3{0, 2, 0}; });
        world.teleport_to(instance, {0, 100, 0});
        go(4, [](float t) { return Vec3{10 * t - 30, 100, 0}; });
        for (const float x : {-0.1F, 0.01F, 0.2F}) EXPECT_EQ(cover_at(world, x, 50), 0);
        EXPECT_EQ(cover_at(world, 5.03F, 100.11F), 1);
        EXPECT_EQ(cover_at(world, 3.03F, 0.11F), 1);
    }
}

TEST(Ribbon, AMitreFillsTheCornerOnce) {
    World world;
    world.play(effect_of(burst_of(
        3,
        R"("start": {"position": ["id == 0 ? -4 : 0", "id == 2 ? 4 : 0", 0]}, "draw": {"type": "ribbon"})")));
    world.step();
    EXPECT_EQ(cover_at(world, 0.45F, -0.4F), 1);
    EXPECT_EQ(cover_at(world, -0.45F, 0.4F), 1);
    EXPECT_EQ(cover_at(world, 0.55F, -0.4F), 0);
}

TEST(Ribbon, HasWidthColourAndTextureAlongIt) {
    World world;
    world.play(effect_of(
        burst_of(3, R"("start": {"position": ["id * id", 0, 0], "size": 2, "color": [1, 1, 1, 0.5]},
        "draw": {"type": "ribbon", "ribbon": {"width": "1 + along", "color": {"curve": [[0, "#f00"], [1, "#00f"]]}, "tile_length": 2}})")));
    world.step();
    const Rung middle = bands_of(world).at(0).at(1);
    EXPECT_THAT(middle.across, is_near({0, 3.5F, 0}));
    EXPECT_EQ(unpack_half(middle.vertex.width), 3.5F);
    EXPECT_THAT(unpack_color(middle.vertex), testing::ElementsAre(0.125, 0, 0.375, 0.5));
    EXPECT_EQ(middle.vertex.u, 1.5F);
}

TEST(Ribbon, LiesAlongOrAcrossItsAxis) {
    const auto across = [](const std::string& facing) {
        World world;
        world.play(effect_of(burst_of(
            2,
            R"("start": {"position": ["id", 0, 0]}, "draw": {"type": "ribbon", "axis": [0, 3, 4], "facing": ")" +
                facing + "\"}")));
        world.step();
        return bands_of(world).at(0).at(0).across;
    };
    EXPECT_THAT(across("axis"), is_near({0, 0.6F, 0.8F}));
    EXPECT_THAT(across("flat"), is_near({0, 0.8F, -0.6F}));
}

TEST(Ribbon, StrandsAndEachParentsChildrenAreApart) {
    World world;
    world.play(effect_of(
        burst_of(
            12,
            R"("start": {"position": ["id", "id % 3", 0]}, "draw": {"type": "ribbon", "ribbon": {"strand": "id % 3"}}}, {)") +
        burst_of(
            2,
            R"("start": {"position": [0, "10 + id", 0], "velocity": [5, 0, 0]}, "draw": {"type": "none"},
        "on": [{"event": "flight", "spawn": "tail", "rate": 20}]}, {"name": "tail", "draw": {"type": "ribbon"})")));
    take_steps(world, 30);
    std::multiset<float> heights;
    for (const std::vector<Rung>& strip : bands_of(world)) {
        heights.insert(strip[0].middle.y);
        EXPECT_EQ(strip.size(), strip[0].middle.y < 10 ? 4U : 10U);
        for (const Rung& rung : strip) EXPECT_EQ(rung.middle.y, strip[0].middle.y);
    }
    EXPECT_THAT(heights, testing::ElementsAre(0, 1, 2, 10, 11));
}

TEST(Ribbon, LetsGoOfAnEmitterThatHasStoppedEmitting) {
    World world;
    const Instance instance =
        world.play(effect_of(ribbon(R"("per_distance": "on")"), R"("parameters": {"on": 1})"));
    world.move_to(instance, {5.5F, 0, 0});
    world.step();
    world.set_parameter(instance, "on", 0);
    world.move_to(instance, {9, 0, 0});
    world.step();
    EXPECT_THAT(bands_of(world).at(0).back().middle, is_near({5, 0, 0}));
}

TEST_P(Trails, ReachBackAsLongAsTheyAreAskedAlongThePath) {
    world.play(effect_of(
        R"("emit": {"bursts": [{"time": 0.01}]}, "start": {"life": 9, "velocity": [10, 0, 0]},
        "update": [{"type": "gravity", "acceleration": [0, -2, 0]}], "draw": {"type": "trail", "ribbon": {"seconds": 0.4, "points": 7}})"));
    run_to(2, {}, [&](double time) {
        if (time < 0.02) return;
        const std::vector<Rung> strip = bands_of(world).at(0);
        EXPECT_NEAR(strip.back().middle.x, 10 * (time - 0.01), 1e-3);
        EXPECT_NEAR(strip.front().middle.x, 10 * std::max(time - 0.41, 0.0), 1e-3) << time;
        // The tail is on a chord, of 1/15 s.
        for (const Rung& rung : strip)
            EXPECT_NEAR(rung.middle.y, -rung.middle.x * rung.middle.x / 100, 2e-3);
    });
}

TEST(Trail, MovesWithTheOriginAndWithALocalInstance) {
    for (const std::string space : {"world", "local"}) {
        World world;
        const Instance instance = world.play(effect_of(burst_of(
            1, R"("start": {"speed": 6}, "draw": {"type": "trail"}, "space": ")" + space + '"')));
        take_steps(world, 10);
        world.shift_origin({7, 0, 0});
        world.teleport_to(instance, {20, 0, 0});
        const std::vector<Rung> strip = bands_of(world).at(0);
        for (const Rung& rung : strip) EXPECT_FLOAT_EQ(rung.middle.x, space == "world" ? 7 : 20);
        EXPECT_LE(world.bounds(instance)->min.y, 0);
    }
}

} // namespace
} // namespace motes::test
