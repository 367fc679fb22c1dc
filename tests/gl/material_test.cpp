#include "gl/canvas.hpp"
#include "support/effects.hpp"

#include <motes/file.hpp>
#include <motes/material.hpp>

#include <numbers>

namespace motes::test {
namespace {

/// One particle 32 pixels wide, in the middle of the canvas.
class Materials : public Canvas {
protected:
    void SetUp() override {
        Canvas::SetUp();
        camera = orthographic_camera({.height = size.height, .depth = 200}, size);
        images = {{"white", image_of(1, {white})},
                  {"grey", image_of(1, {{64, 128, 192, 255}})},
                  {"steps",
                   image_of(4, {{0, 0, 0, 255}, {85, 85, 85, 255}, {170, 170, 170, 255}, white})},
                  {"stripes", image_of(4, {red, green, blue, white})}};
    }

    /// `draw` has the texture "white" unless it names another.
    void show(std::string draw, const std::string& start = R"("life": 2)", int steps = 1,
              const std::string& more = {}) {
        if (!draw.starts_with(R"("texture")")) draw.insert(0, R"("texture": "white", )");
        World world;
        world.play(effect_of(burst_of(1, more + R"("start": {"size": 32, )" + start +
                                             R"(}, "draw": {"filter": "nearest", )" + draw + "}"),
                             R"("parameters": {"heat": 0.25})"));
        take_steps(world, steps);
        show(world);
    }

    void show(World& world) {
        clear({0, 0, 0, 1});
        const Status drawn = renderer->draw(world.draw_list(camera), camera, options);
        EXPECT_TRUE(drawn) << drawn.error().text();
        picture = read();
    }

    static std::string layers(const std::string& list) {
        return R"("material": {"layers": [)" + list + "]}";
    }

    /// The pixel whose middle has the coordinates ((column + 0.5) / 32, (row + 0.5) / 32).
    [[nodiscard]] Pixel at(int column, int row = 16) const {
        return pixel_at(picture, 16 + column, 8 + row);
    }

    static auto shows(double r, double g, double b) {
        const auto level = [](double part) { return static_cast<int>(std::lround(255 * part)); };
        return looks_like({level(r), level(g), level(b), 255});
    }
    static auto shows(double grey) { return shows(grey, grey, grey); }

    gl::DrawOptions options;
    Image picture;
};

INSTANTIATE_TEST_SUITE_P(On, Materials, testing::Values(gl::Api::opengl, gl::Api::opengl_es),
                         api_name);

TEST_P(Materials, AColorIsComputedForEachPixelOfEveryLayout) {
    for (const std::string shape :
         {R"("type": "billboard")", R"("facing": "fixed")",
          R"("type": "mesh", "mesh": "builtin:cube", "cull": "back")",
          R"("type": "beam", "beam": {"from": [-16, 0, 0], "to": [16, 0, 0]}, "tiles": [3, 2])"}) {
        SCOPED_TRACE(shape);
        show(shape + R"x(, "material": {"color": "vec4(uv.x, abs(uv.y - 0.5), heat + age, 0.5)"})x",
             R"("life": 2)", 30);
        EXPECT_THAT(at(7, 3), shows(7.5 / 64, 12.5 / 64, 0.75 / 2));
        EXPECT_THAT(at(27, 20), shows(27.5 / 64, 4.5 / 64, 0.75 / 2));
    }
}

TEST_P(Materials, AColorStandsForTheTexelAndTheParticlesColorAndOverLifeMultipliesIt) {
    const std::string dim = R"("over_life": {"color": [1, 1, 0.5], "alpha": 0.5}, )";
    const std::string start = R"("color": [0.5, 1, 1])";
    show(R"("texture": "grey")", start, 1, dim);
    const Pixel plain = at(5);
    show(R"("texture": "grey", "material": {"color": "texel * color"})", start, 1, dim);
    EXPECT_THAT(at(5), looks_like(plain));
    show(R"("texture": "grey", "material": {"color": "#fff"})", start, 1, dim);
    EXPECT_THAT(at(5), shows(0.5, 0.5, 0.25));
}

TEST_P(Materials, SampleReadsAnyChannelWhateverTheAlphaAndRepeatsWhereItMoves) {
    images["data"] = image_of(1, {{51, 102, 153, 0}});
    const auto with = [&](const std::string& color) {
        show(
            R"("material": {"textures": {"a": "data", "b": "stripes"}, "variables": {"moved": "uv + half", "half": 0.5}, "color": ")" +
            color + "\"}");
    };
    with("sample(a, uv).rgb");
    EXPECT_THAT(at(9), shows(0.2, 0.4, 0.6));
    with("sample(b, moved)");
    EXPECT_EQ(at(4), blue);
    EXPECT_EQ(at(20), red);
}

TEST_P(Materials, ATextureThatStaysPutTakesNothingFromItsOppositeEdge) {
    World world;
    world.play(effect_of(burst_of(1, R"x("start": {"size": 32}, "draw": {"texture": "white",
        "material": {"textures": {"b": "stripes"}, "color": "sample(b, uv)"}})x")));
    world.step();
    show(world);
    EXPECT_EQ(at(0), red);
    EXPECT_EQ(at(31), white);
}

TEST_P(Materials, EveryFunctionGivesInAPixelWhatItGivesInAParticle) {
    for (const std::string formula :
         {"noise(vec2(x * 5, 2)) * 0.5 + 0.5", "noise(vec3(age, x * 9, heat)) * 0.5 + 0.5",
          "sin(x * 40) * 0.5 + 0.5", "atan(x, -0.3) / pi", "pow(x, 1.7)", "smoothstep(0.1, 0.4, x)",
          "fract(x * 7) * step(x, 0.5)", "x > 0.2 && x != 3 ? exp(-x) : 0", "sqrt(x) * abs(cos(x))",
          "log(1 + x)"}) {
        show(R"("material": {"variables": {"x": "uv.x"}, "color": ")" + formula + "\"}");
        const std::vector<Particle> same = after_steps(
            effect_of(
                burst_of(1,
                         R"("start": {"attributes": {"x": 0.234375}}, "over_life": {"alpha": ")" +
                             formula + "\"}"),
                R"("parameters": {"heat": 0.25})"),
            1);
        EXPECT_THAT(at(7), shows(same.at(0).color.a)) << formula;
    }
}

TEST_P(Materials, WhatIsNotANumberIsBlackAndWhatIsInfiniteIsBright) {
    show(R"x("material": {"color": "vec3(1 / floor(uv.x), sqrt(-1 - uv.x), 0.5)"})x");
    EXPECT_THAT(at(5), shows(1, 0, 0.5));
}

TEST_P(Materials, ManyValuesOfAParticleAreComputedInTheShaderInstead) {
    std::string sum = "0";
    double expected = 0;
    for (int i = 1; i <= 30; ++i) {
        sum += " + abs(uv.x - age / " + std::to_string(i) + ") / 30";
        expected += std::abs(0.234375 - 0.5 / i) / 30;
    }
    show(R"("material": {"color": ")" + sum + "\"}", R"("life": 2)", 30);
    EXPECT_THAT(at(7), shows(expected));
}

TEST_P(Materials, AMaskTilesAndScrollsOnItsOwn) {
    show(layers(R"({"type": "mask", "texture": "steps"})"));
    for (int step = 0; step < 4; ++step) EXPECT_THAT(at(8 * step + 4), shows(step / 3.0));
    // In half a second it has moved by one of its steps, which are now 4 pixels wide.
    show(R"("texture": "stripes", )" +
             layers(R"({"type": "mask", "texture": "steps", "tiles": [2, 1], "scroll": [0.5, 0]})"),
         R"("life": 2)", 30);
    EXPECT_THAT(at(2), shows(1, 0, 0));
    EXPECT_THAT(at(6), shows(0));
    EXPECT_THAT(at(10), shows(0, 1 / 3.0, 0));
    show(layers(
        R"({"type": "mask", "texture": "grey", "channel": "b", "invert": true, "strength": 0.5})"));
    EXPECT_THAT(at(3), shows(0.5 + 0.5 * 63 / 255));
}

TEST_P(Materials, AScrollThatChangesIsIntegrated) {
    // The speed t covers 0.5 in a second, where speed times age would be 1.
    show(layers(R"({"type": "mask", "texture": "steps", "scroll": ["age", 0]})"), R"("life": 2)",
         60);
    EXPECT_THAT(at(4), shows(2 / 3.0));
    EXPECT_THAT(at(20), shows(0));
}

TEST_P(Materials, ADissolveTakesTheDarkFirstAndItsEdgeGlowsWhateverTheColor) {
    const auto dissolve = [&](const std::string& amount) {
        show(
            layers(
                R"({"type": "dissolve", "texture": "steps", "softness": 0, "edge_width": 0.25, "edge_color": [1, 0, 0], "amount": )" +
                amount + "}"),
            R"("color": [0, 0, 1])");
    };
    dissolve("0");
    for (const int column : {4, 28}) EXPECT_THAT(at(column), shows(0, 0, 1));
    dissolve("1");
    for (const int column : {4, 28}) EXPECT_THAT(at(column), shows(0));
    // The threshold runs from -0.25 to 1, and is at 0.25. The second step is a third into the edge.
    dissolve("0.4");
    EXPECT_THAT(at(4), shows(0));
    EXPECT_THAT(at(12), shows(8 / 9.0, 0, 1 / 9.0));
    EXPECT_THAT(at(20), shows(0, 0, 1));
}

TEST_P(Materials, FlowPushesTheMainTextureAndWhateverFollowsIt) {
    images["rightward"] = image_of(1, {{255, 128, 0, 255}});
    const std::string flow = R"({"type": "flow", "texture": "rightward", "strength": 0.25})";
    show(R"("texture": "stripes", )" + layers(flow));
    EXPECT_EQ(at(12), red);
    EXPECT_EQ(at(28), blue);
    show(layers(R"({"type": "mask", "texture": "steps", "offset": "flow"}, )" + flow));
    EXPECT_THAT(at(28), shows(2 / 3.0));
}

TEST_P(Materials, AGradientMapRunsOverBrightness) {
    show(R"("texture": "steps", )" +
         layers(R"({"type": "gradient_map", "colors": {"curve": [[0, "#00f"], [1, "#f00"]]}})"));
    for (int step = 0; step < 4; ++step)
        EXPECT_THAT(at(8 * step + 4), shows(step / 3.0, 0, 1 - step / 3.0));
    show(R"("texture": "steps", )" +
         layers(R"({"type": "gradient_map", "texture": "stripes", "shift": "-heat"})"));
    EXPECT_EQ(at(12), red);
    EXPECT_EQ(at(20), green);
}

TEST_P(Materials, FresnelFollowsTheCosineToTheCamera) {
    const std::string fresnel = layers(R"({"type": "fresnel", "power": 2, "center": 0.2})");
    const auto expected = [](double cosine) { return 0.2 + 0.8 * std::pow(1 - cosine, 2); };
    show(R"("facing": "fixed", "angles": [0, 60, 0], )" + fresnel);
    EXPECT_THAT(at(16), shows(expected(0.5)));
    show(fresnel);
    EXPECT_THAT(at(30), shows(expected(std::sqrt(1 - (14.5 * 14.5 + 0.25) / 256))));
    show(R"("type": "mesh", "mesh": "builtin:cube", "cull": "back", )" + fresnel);
    EXPECT_THAT(at(10), shows(0.2)) << "a mesh that its material fades is not solid";
    show(R"("type": "beam", "beam": {"from": [-16, 0, 0], "to": [16, 0, 0]}, )" + fresnel);
    EXPECT_THAT(at(7, 1), shows(expected(std::sqrt(1 - 14.5 * 14.5 / 256))));
    EXPECT_THAT(at(7, 16), shows(0.2));
}

TEST_P(Materials, ADiscStaysRoundWhateverItsColorReads) {
    images["builtin:disc"] = image_of(1, {white});
    World world;
    world.play(effect_of(burst_of(1, R"("start": {"size": 32},
        "draw": {"type": "disc", "material": {"color": "color * 1"}})")));
    take_steps(world, 1);
    show(world);
    EXPECT_THAT(at(16), shows(1));
    EXPECT_THAT(at(2, 2), shows(0));
}

TEST_P(Materials, EmissionIgnoresTheLightAndTheColorAndFadesWithTheParticle) {
    options.light = {.color = {0, 0, 0}, .ambient = {0, 0, 0}};
    show(
        R"("lighting": 1, )" +
            layers(
                R"({"type": "emission", "texture": "stripes", "color": [1, 0.8, 1], "strength": "heat * 4"})"),
        R"("color": [0.1, 0.1, 0.1, 0.5])");
    EXPECT_THAT(at(12), shows(0, 0.4, 0));
}

TEST_P(Materials, ANormalMapLeansWithItsTextureOnEveryShape) {
    images["leaning"] = image_of(1, {{128 + 76, 128 + 51, 255, 255}});
    const std::string map = layers(R"({"type": "normal_map", "texture": "leaning"})");
    for (const std::string shape :
         {R"("facing": "fixed", )", R"("type": "mesh", "mesh": "builtin:cube", )",
          R"("type": "beam", "beam": {"from": [-16, 0, 0], "to": [16, 0, 0]}, )"}) {
        SCOPED_TRACE(shape);
        // The light is read back by where the picture has its texture's right and up.
        show(shape + R"("material": {"color": "uv.y"})");
        const float up = at(9, 4)[0] < at(9, 28)[0] ? 1 : -1;
        options.light = {{-1, 0, 0}, {1, 1, 1}, {0, 0, 0}};
        show(shape + map);
        EXPECT_THAT(at(9), shows(76 / 127.0));
        options.light.direction = {0, -up, 0};
        show(shape + map);
        EXPECT_THAT(at(9), shows(51 / 127.0));
    }
}

TEST_P(Materials, SixWayLightingMixesItsMapsByTheSquaredCosinesAndTurnsWithTheParticle) {
    images["plus"] = image_of(1, {{250, 200, 150, 255}});
    images["minus"] = image_of(1, {{100, 50, 25, 0}});
    const auto lit_from = [&](Vec3 from, const std::string& start = R"("life": 2)") {
        options.light = {{-from.x, -from.y, -from.z}, {1, 1, 1}, {0, 0, 0}};
        show(layers(
                 R"({"type": "six_way", "positive_texture": "plus", "negative_texture": "minus"})"),
             start);
        return at(16)[0];
    };
    EXPECT_NEAR(lit_from({1, 0, 0}), 250, 1);
    EXPECT_NEAR(lit_from({0, 1, 0}), 200, 1);
    EXPECT_NEAR(lit_from({0, 0, -1}), 150, 1);
    EXPECT_NEAR(lit_from({-1, 0, 0}), 100, 1);
    EXPECT_NEAR(lit_from({0, -1, 0}), 50, 1);
    EXPECT_NEAR(lit_from({0, 0, 1}), 25, 1);
    EXPECT_NEAR(lit_from({0.6F, -0.8F, 0}), 0.36 * 250 + 0.64 * 50, 1);
    EXPECT_NEAR(lit_from({0, 1, 0}, R"("rotation": 90)"), 250, 1);
}

TEST_P(Materials, MotionVectorsShowOneMovingThingWhereBlendingShowsTwoGhosts) {
    // A bar is in the first column of one frame, and in the third of the next.
    images["bar"] = image_of(8, {white, black, black, black, black, black, white, black});
    images["moves"] = image_of(8, std::vector<Pixel>(8, {255, 128, 0, 255}));
    const std::string book = R"("texture": "bar", "flipbook": {"columns": 2, "blend": true})";
    show(book, R"("life": 2)", 30);
    EXPECT_THAT(at(4), shows(0.5));
    EXPECT_THAT(at(12), shows(0));
    show(book + ", " + layers(R"({"type": "motion_vectors", "texture": "moves", "strength": 0.5})"),
         R"("life": 2)", 30);
    EXPECT_THAT(at(12), shows(1));
    EXPECT_THAT(at(20), shows(0));
}

TEST_P(Materials, AStripPlaysAFlipbookAndRepeatsAFrameAtItsTileLength) {
    images["book"] = image_of(2, {red, green, blue, white});
    const std::string beam =
        R"("texture": "book", "type": "beam", "beam": {"from": [-16, 0, 0], "to": [16, 0, 0]}, )";
    show(beam + R"("flipbook": {"columns": 2, "rows": 2})", R"("life": 2)", 70);
    for (const int place : {0, 31}) EXPECT_EQ(at(place, place), blue);
    show(beam + R"("flipbook": {"rows": 2, "blend": true}, "ribbon": {"tile_length": 16})",
         R"("life": 2)", 30);
    for (const int column : {4, 20}) EXPECT_THAT(at(column), shows(0.5, 0, 0.5));
    EXPECT_THAT(at(28), shows(0.5, 1, 0.5));
}

TEST_P(Materials, CullingLeavesOutOneSideAndAClearMeshShowsItsFarSideFirst) {
    const std::string cube =
        R"("type": "mesh", "mesh": "builtin:cube", "material": {"color": "vertex.z > 0 ? #f008 : #00f8"})";
    const double half = 0x88 / 255.0;
    show(cube + R"(, "cull": "back")");
    EXPECT_THAT(at(9), shows(half, 0, 0));
    show(cube + R"(, "cull": "front")");
    EXPECT_THAT(at(9), shows(0, 0, half));
    show(cube);
    EXPECT_THAT(at(9), shows(half, 0, half * (1 - half)));
    show(R"("facing": "fixed", "cull": "back", "angles": [0, 180, 0])");
    EXPECT_EQ(at(9), black);
}

TEST_P(Materials, AMeshsColorsMultiplyTheParticles) {
    MeshData quad{{{{-1, -1, 0}, {0, 0, 1}},
                   {{1, -1, 0}, {0, 0, 1}},
                   {{1, 1, 0}, {0, 0, 1}},
                   {{-1, 1, 0}, {0, 0, 1}}},
                  {0, 1, 2, 0, 2, 3},
                  {{1, 0, 1, 0}, {1, 0, 1, 1}, {1, 0, 1, 1}, {1, 0, 1, 0}}};
    renderer =
        *gl::Renderer::create({.load_texture = [&](std::string_view) { return images["white"]; },
                               .load_mesh = [&](std::string_view) { return quad; }});
    show(R"("type": "mesh", "mesh": "quad.obj")", R"("color": [1, 1, 0.5])");
    EXPECT_THAT(at(7), shows(7.5 / 32, 0, 7.5 / 64));
}

TEST_P(Materials, TheInstancesTintAndFadeReachAColorAndAnEmission) {
    for (const std::string material : {R"("color": 1)", R"("color": 0, "layers": ["emission"])"}) {
        World world;
        const Instance instance = world.play(effect_of(
            burst_of(1, R"("start": {"size": 32}, "draw": {"texture": "white", "material": {)" +
                            material + "}}")));
        world.set_tint(instance, {1, 0.5F, 0, 0.5F});
        world.step();
        show(world);
        EXPECT_THAT(at(9), shows(0.5, 0.25, 0)) << material;
    }
}

TEST_P(Materials, AMirroredInstanceShowsTheMirroredPicture) {
    options.light.direction = {0, -1, -1};
    for (const std::string shape :
         {R"("pivot": [0.1, 0])",
          R"("type": "mesh", "mesh": "builtin:cube", "cull": "back", "angles": [20, 30, 0])",
          R"("type": "beam", "width": 0.3, "beam": {"to": [25, 9, 0]})"}) {
        const CompiledEffect effect = effect_of(burst_of(
            1,
            R"("start": {"size": 24, "rotation": 20}, "draw": {"texture": "white", )" + shape +
                R"x(, "material": {"color": "vec3(uv, 1)", "layers": [{"type": "normal_map", "texture": "grey"}]}})x"));
        std::array<Image, 2> pictures;
        for (const bool mirrored : {false, true}) {
            World world;
            world.play(effect, {.seed = 1, .modifiers = {.mirror = mirrored}});
            world.step();
            show(world);
            pictures[mirrored ? 1 : 0] = picture;
        }
        int lit = 0;
        int unlike = 0;
        for (int i = 0; i < size.width * size.height; ++i) {
            const Pixel pixel = pixel_at(pictures[0], i % size.width, i / size.width);
            lit += pixel != black ? 1 : 0;
            unlike += testing::Value(
                          pixel_at(pictures[1], size.width - 1 - i % size.width, i / size.width),
                          looks_like(pixel))
                          ? 0
                          : 1;
        }
        EXPECT_GT(lit, 100) << shape;
        EXPECT_LE(unlike, 4) << shape;
    }
}

TEST_P(Materials, EachExampleIsInTheDocsAndShowsSomething) {
    const std::filesystem::path root = MOTES_SOURCE_DIR;
    const std::string page = *read_file(root / "docs/how-to/materials.md");
    renderer = *gl::Renderer::create();
    camera = perspective_camera({.eye = {0, 2, 4}}, size);
    for (const auto& entry : std::filesystem::directory_iterator(root / "examples/materials")) {
        EXPECT_THAT(page, testing::HasSubstr(*read_file(entry.path())));
        World world;
        world.play(*load_effect(entry.path()));
        take_steps(world, 18);
        show(world);
        EXPECT_GT(box_where(picture, [](Pixel pixel) { return pixel != black; }).width(), 4)
            << entry;
    }
}

TEST_P(Materials, FogCoversWhatIsUnlitAndDimsWhatIsAddedOrMultiplied) {
    options.light = {.fog = {0, 0, 1}, .fog_distance = 5};
    camera = perspective_camera({.eye = {0, 0, 5}}, size);
    const double left = std::exp(-1.0);
    const std::string red_one = R"("color": [1, 0, 0])";
    show(R"("blend": "alpha")", red_one);
    EXPECT_THAT(at(16), shows(left, 0, 1 - left));
    for (const char* added : {R"("blend": "add")", R"("additive": 1)", R"("blend": "screen")"}) {
        show(added, red_one);
        EXPECT_THAT(at(16), shows(left, 0, 0)) << added;
    }
    show(R"("fog": 0)", red_one);
    EXPECT_EQ(at(16), red);

    World world;
    world.play(effect_of(burst_of(
        1, R"("start": {"color": "#000"}, "draw": {"texture": "white", "blend": "multiply"})")));
    world.step();
    clear({1, 1, 1, 1});
    ASSERT_TRUE(renderer->draw(world.draw_list(camera), camera, options));
    EXPECT_THAT(pixel_at(read(), 32, 24), shows(1 - left));
}

TEST_P(Materials, AParticleOfLightShinesOnLitOnes) {
    options.light = {.color = {0, 0, 0}, .ambient = {0, 0, 0}};
    World world;
    world.play(effect_of(burst_of(
        1,
        R"("start": {"size": 32}, "draw": {"texture": "white", "facing": "fixed", "lighting": 1})")));
    world.play(effect_of(burst_of(
        1,
        R"("start": {"size": 20, "position": [0.5, -0.5, 4], "color": [1, 0.5, 0]}, "draw": {"type": "light"})")));
    world.step();
    show(world);
    const double above = std::pow(1 - 16 / 100.0, 2);
    const double aside = std::pow(1 - 25 / 100.0, 2) * 0.8;
    EXPECT_THAT(at(16), shows(above, above / 2, 0));
    EXPECT_THAT(at(19), shows(aside, aside / 2, 0));
    EXPECT_EQ(at(28), black);
}

TEST_P(Materials, ALinearListHasItsTexturesDecoded) {
    const std::vector<Billboard> one{
        {.width = 32, .height = 32, .color = pack_color({1, 1, 1, 1})}};
    Batch batch = solid(one);
    batch.texture = add_texture("grey", images["grey"]);
    ASSERT_TRUE(
        renderer->draw({.batches = {&batch, 1}, .color_space = ColorSpace::linear}, camera));
    EXPECT_THAT(pixel_at(read(), 32, 24), shows(0.0513, 0.2159, 0.5271));
}

TEST_P(Materials, APictureIsUprightWithYDownAndInALeftHandedView) {
    const Texture* corners = add_texture("corners", image_of(2, {red, green, blue, white}));
    const std::vector<Billboard> one{{.width = 32,
                                      .height = 32,
                                      .rotation = std::numbers::pi_v<float> / 2,
                                      .color = pack_color({})}};
    Batch batch = solid(one);
    batch.texture = corners;
    for (const auto& [axes, flipped] : {std::pair(Axes::y_down, 5), {Axes::y_up_left_handed, 10}}) {
        Camera own{.projection = camera.projection, .viewport = size};
        own.projection[flipped] = -own.projection[flipped];
        if (axes == Axes::y_down) own.projection[10] = -own.projection[10];
        clear({0, 0, 0, 1});
        ASSERT_TRUE(renderer->draw({.batches = {&batch, 1}, .axes = axes}, own));
        picture = read();
        EXPECT_EQ(at(3, 3), green);
        EXPECT_EQ(at(3, 28), red);
    }
}

} // namespace
} // namespace motes::test
