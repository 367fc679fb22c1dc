#include "support/effects.hpp"

namespace motes::test {
namespace {

const Camera slanted = perspective_camera({.eye = {3, 5, 9}}, {100, 100});

/// Strips of each type and facing, which bend sharply, rest and have a tip of no width.
std::vector<std::string> varied_strips() {
    std::vector<std::string> emitters;
    for (const char* type :
         {R"("trail", "ribbon": {)", R"("ribbon", "ribbon": {"strand": "id % 3", )",
          R"("beam", "beam": {"jitter": 0.4, "branches": 2, "segments": 5}, "ribbon": {)"}) {
        for (const char* facing : {"camera", "axis", "flat"}) {
            for (const char* rest : {R"("subdivisions": 3}, "order": "depth")",
                                     R"("tile_length": 2}, "scroll": [1, 0])"}) {
                emitters.push_back(
                    std::string(
                        R"x("emit": {"rate": 70}, "update": ["gravity", {"type": "collide", "response": "stick"}],
                    "start": {"speed": {"min": 0, "max": 3}, "spread": 20, "size": 0.2, "color": "#f808"},
                    "draw": {"facing": ")x")
                        .append(facing)
                        .append(R"(", "type": )")
                        .append(type)
                        .append(R"("width": "along", )")
                        .append(rest)
                        .append("}"));
            }
        }
    }
    return emitters;
}

World world_with(const std::string& emitter, const WorldSettings& settings = {}) {
    World world = *World::create(settings);
    const CompiledEffect effect =
        effect_of(emitter, R"("colliders": [{"type": "plane", "point": [0, -0.1, 0]}])");
    world.play(effect, {.seed = 1});
    world.play(effect, {.position = {1, 0, 0}, .seed = 2, .modifiers = {.mirror = true}});
    take_steps(world, 30);
    world.advance(0.007);
    return world;
}

/// Each edge's vertices, in order, without those that are doubled to part the strips.
std::array<std::vector<QuadVertex>, 2> edges_of(World& world, bool compact) {
    const DrawList list = world.draw_list(slanted, {.cull = false, .compact = compact});
    for (const Batch& batch : list.batches)
        EXPECT_EQ(batch.layout, compact ? Layout::ribbon_points : Layout::ribbon);
    Quads quads;
    build_quads(list, slanted, quads);
    std::array<std::vector<QuadVertex>, 2> edges;
    for (const QuadVertex& vertex : quads.vertices) {
        std::vector<QuadVertex>& edge = edges.at(static_cast<std::size_t>(vertex.v));
        if (edge.empty() || edge.back().u != vertex.u || edge.back().color != vertex.color)
            edge.push_back(vertex);
    }
    return edges;
}

TEST(RibbonPoints, HaveTheEdgesOfTheVerticesInAnyAxesAndUnit) {
    for (const std::string& emitter : varied_strips()) {
        for (const WorldSettings& settings :
             {WorldSettings{},
              WorldSettings{.units_per_meter = 100, .axes = Axes::z_up_left_handed}}) {
            SCOPED_TRACE(emitter);
            World world = world_with(emitter, settings);
            const auto expected = edges_of(world, false);
            const auto edges = edges_of(world, true);
            ASSERT_GT(expected[0].size(), 30U);
            for (std::size_t v = 0; v < 2; ++v) {
                ASSERT_EQ(edges[v].size(), expected[v].size());
                for (std::size_t i = 0; i < edges[v].size(); ++i) {
                    ASSERT_LT(distance(edges[v][i].position, expected[v][i].position),
                              4e-4 * settings.units_per_meter)
                        << i;
                    ASSERT_EQ(edges[v][i].u, expected[v][i].u);
                    ASSERT_EQ(edges[v][i].color, expected[v][i].color);
                }
            }
        }
    }
}

TEST(RibbonPoints, AndVerticesHaveTheSameBitsOnEachTarget) {
    const auto bytes_of = [](const std::string& emitter, std::string_view simd) {
        World world = world_with(emitter, {.simd = std::string(simd)});
        std::string bytes;
        for (const bool compact : {false, true}) {
            for (const Batch& batch : world.draw_list(slanted, {.compact = compact}).batches)
                bytes.append(static_cast<const char*>(batch.data), batch.count * batch.stride);
        }
        return bytes;
    };
    for (const std::string& emitter : varied_strips()) {
        const std::string expected = bytes_of(emitter, "scalar");
        for (const std::string_view simd : simd_targets())
            EXPECT_TRUE(bytes_of(emitter, simd) == expected) << simd << ' ' << emitter;
    }
}

TEST(RibbonPoints, MarkEachHeadAndKeepTheSmallestWidths) {
    for (const float width : {0.0F, 1e-6F, 3e4F}) {
        World world;
        world.play(
            effect_of(burst_of(6, R"("start": {"position": ["id", "id % 2", 0], "size": "width"},
            "draw": {"type": "ribbon", "ribbon": {"strand": "id % 2"}})"),
                      R"("parameters": {"width": 1})"),
            {.parameters = {{"width", width}}});
        world.step();
        const std::span points = world.draw_list({}, {.compact = true}).batches[0].ribbon_points();
        ASSERT_EQ(points.size(), 6U);
        for (std::size_t i = 0; i < 6; ++i) {
            const float scale = unpack_half(points[i].scale);
            EXPECT_EQ(scale < 0, points[i].position.x >= 4);
            EXPECT_EQ(scale < 0, i % 3 == 2);
            EXPECT_NEAR(unpack_half(points[i].across[1]) * std::abs(scale), width, width * 1e-3);
        }
    }
}

TEST(RibbonPoints, AreNotGivenForAStripThatNeedsMore) {
    const auto layout_of = [](const std::string& draw, bool motion_vectors = false) {
        World world =
            world_with(R"("emit": {"rate": 9}, "start": {"speed": 1}, "draw": {"type": "trail", )" +
                       draw + "}");
        return world.draw_list({}, {.motion_vectors = motion_vectors, .compact = true})
            .batches[0]
            .layout;
    };
    for (const char* draw : {R"("erosion": 0.5)", R"("scroll": [0, 1])", R"("tiles": [1, 2])",
                             R"("order": "newest_first")", R"("flipbook": {"rows": 2})",
                             R"("material": {"color": "texel * uv.y"})"})
        EXPECT_EQ(layout_of(draw), Layout::ribbon) << draw;
    EXPECT_EQ(layout_of(R"("tiles": [2, 1])"), Layout::ribbon_points);
    EXPECT_EQ(layout_of(R"("tiles": [2, 1])", true), Layout::ribbon);
}

} // namespace
} // namespace motes::test
