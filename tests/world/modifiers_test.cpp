#include "support/host.hpp"

#include <motes/presets.hpp>

namespace motes::test {
namespace {

using testing::FieldsAre;
using testing::FloatNear;

std::vector<Sprite> sprites_of(World& world) {
    std::vector<Sprite> all;
    for (const Batch& batch : world.draw_list({}).batches)
        all.insert(all.end(), batch.sprites().begin(), batch.sprites().end());
    return all;
}

TEST(Tint, MultipliesLiveParticlesOfOneInstance) {
    const CompiledEffect effect = effect_of(burst_of(1, R"("start": {"color": [1, 0.5, 2, 0.5]})"));
    World world;
    const Instance tinted = world.play(effect);
    const Instance plain = world.play(effect);
    world.step();
    ASSERT_TRUE(world.set_tint(tinted, {0.5F, 1, 0.25F, 0.5F}));
    ASSERT_TRUE(world.set_opacity(tinted, 0.5F));
    EXPECT_EQ(by_id(world, tinted)[0].color, (Color{0.5F, 0.5F, 0.5F, 0.125F}));
    EXPECT_EQ(by_id(world, plain)[0].color, (Color{1, 0.5F, 2, 0.5F}));
    EXPECT_THAT(unpack_color(drawn(world).at(0)),
                testing::ElementsAre(0.0625, 0.0625, 0.0625, 0.125));
    EXPECT_EQ(world.draw_list({}).batches.size(), 1U);

    ASSERT_TRUE(world.set_modifiers(tinted, {}));
    EXPECT_EQ(by_id(world, tinted)[0].color, by_id(world, plain)[0].color);
}

TEST(Tint, AnOpacityOfZeroLeavesNothingOfAnyPreset) {
    for (const Preset& preset : presets()) {
        World world;
        world.play(*load_preset(preset.name), {.modifiers = {.opacity = 0}});
        take_steps(world, 12);
        float brightest = 0;
        const auto see = [&](const auto& records) {
            for (const auto& record : records)
                brightest = std::max(brightest, std::ranges::max(unpack_color(record)));
        };
        for (const Batch& batch : world.draw_list({}).batches) {
            see(batch.billboards());
            see(batch.sprites());
            see(batch.ribbon_vertices());
        }
        EXPECT_EQ(brightest, 0) << preset.name;
    }
}

TEST(Tint, FadesABlendThatIgnoresAlpha) {
    World world;
    world.play(
        effect_of(burst_of(1, R"("draw": {"blend": {"source": "one", "destination": "one"}})")),
        {.modifiers = {.opacity = 0.25F}});
    world.step();
    EXPECT_EQ(unpack_color(drawn(world).at(0))[0], 0.25F);
}

TEST(Modifiers, OutOfRangeChangeNothing) {
    World world;
    const CompiledEffect effect = effect_of(R"("emit": {"rate": 9})");
    const Instance instance = world.play(effect);
    const std::uint64_t before = world.hash();
    EXPECT_FALSE(world.set_tint(instance, {-1, 1, 1, 1}));
    EXPECT_FALSE(world.set_tint(instance, {1, std::nanf(""), 1, 1}));
    EXPECT_FALSE(world.set_opacity(instance, 1.5F));
    EXPECT_FALSE(world.set_axis_scale(instance, {1, 0, 1}));
    EXPECT_FALSE(world.set_mirror({}, true));
    EXPECT_FALSE(world.is_playing(world.play(effect, {.modifiers = {.opacity = -1}})));
    EXPECT_EQ(world.hash(), before);
    EXPECT_EQ(world.modifiers(instance), Modifiers{});
}

TEST(Modifiers, AreInHashesAndSnapshots) {
    const CompiledEffect effect = effect_of(
        R"("emit": {"rate": 90}, "start": {"velocity": [1, 2, 0]}, "update": [{"type": "orbit"}, "drag"])");
    const Modifiers all{{1, 0, 0, 1}, 0.5F, true, {1, 2, 3}, true};
    World world;
    const Instance instance = world.play(effect);
    take_steps(world, 9);
    const std::uint64_t plain = world.hash();
    world.set_tint(instance, all.tint);
    EXPECT_NE(world.hash(), plain);
    world.set_modifiers(instance, all);
    world.set_wind({1, 0, 0});
    world.set_force_fields(std::array{ForceField{.radius = 9, .attraction = 2}});
    const std::array<Vec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    world.set_emission_mesh(instance, {corners, std::array<std::uint32_t, 3>{0, 1, 2}});
    take_steps(world, 9);
    world.set_mirror(instance, false);

    std::vector<std::byte> bytes;
    ASSERT_TRUE(world.save(bytes));
    World other;
    ASSERT_TRUE(other.restore(bytes, {&effect, 1}));
    EXPECT_EQ(other.modifiers(instance), world.modifiers(instance));
    take_steps(world, 9);
    take_steps(other, 9);
    EXPECT_EQ(other.hash(), world.hash());
}

TEST(Mirror, FlipsMotionSpinAndTexture) {
    World world;
    const Instance instance = world.play(
        effect_of(
            burst_of(1, R"("start": {"life": 9, "position": [1, 0], "velocity": [2, 1], "spin": 30},
                                 "update": [{"type": "gravity", "acceleration": [2, -2]}])"),
            flat),
        {.position = {10, 0, 0}, .modifiers = {.mirror = true}});
    take_steps(world, 60);
    const Particle particle = by_id(world, instance).at(0);
    EXPECT_THAT(particle.position, is_near({6, 0, 0}));
    EXPECT_THAT(particle.velocity, is_near({-4, -1, 0}));
    EXPECT_NEAR(particle.rotation, -30, 1e-3);

    // The texture's right edge, which is at 30 degrees without the mirror, is at 150.
    const Billboard record = drawn(world).at(0);
    EXPECT_NEAR(record.width * std::cos(record.rotation), -std::sqrt(0.75), 1e-4);
    EXPECT_NEAR(record.width * std::sin(record.rotation), 0.5, 1e-4);
    EXPECT_NEAR(record.height * std::cos(record.rotation), std::sqrt(0.75),
                1e-4); // Its top stays up.
}

TEST(Mirror, KeepsEachEdgeOfAStripsTextureOnItsEdge) {
    const Camera camera = perspective_camera({.eye = {0, 0, 10}}, {99, 99});
    for (const char* type : {R"("ribbon")", R"("trail")", R"("beam", "beam": {"to": [3, 1, 0]})"}) {
        for (const char* facing : {R"("camera")", R"("flat", "axis": [1, 0.2, 0.5])",
                                   R"("axis", "axis": [1, 0.2, 0.5])"}) {
            const CompiledEffect effect = effect_of(
                std::string(R"("emit": {"rate": 10}, "start": {"velocity": [1, 2, 0]}, )") +
                R"("draw": {"type": )" + type + R"(, "facing": )" + facing + '}');
            const auto strip = [&](bool mirror) {
                World world;
                world.play(effect, {.modifiers = {.mirror = mirror}});
                take_steps(world, 21);
                const auto all = world.draw_list(camera).batches[0].ribbon_vertices();
                return std::vector(all.begin(), all.end());
            };
            const std::vector<RibbonVertex> plain = strip(false);
            ASSERT_FALSE(plain.empty());
            for (const RibbonVertex& it : strip(true)) {
                const auto [x, y, z] = it.position;
                EXPECT_THAT(plain, testing::Contains(FieldsAre(
                                       is_near({-x, y, z}), FloatNear(it.u, 1e-4F),
                                       FloatNear(it.v, 1e-4F), it.erosion, it.width, it.color)))
                    << type << facing;
            }
        }
    }
}

TEST(Mirror, ReversesAnOrbit) {
    const std::vector<Particle> particles = after_steps(
        effect_of(burst_of(1, R"("start": {"life": 9, "position": [1, 0]}, "update": ["orbit"])"),
                  flat),
        30, {.modifiers = {.mirror = true}});
    EXPECT_THAT(particles.at(0).position, is_near({-std::sqrt(0.5F), std::sqrt(0.5F), 0}));
}

TEST(Mirror, TurningRoundLeavesWorldParticlesAndTakesLocalOnes) {
    const std::string emitter = R"("emit": {"rate": 1, "bursts": [{}]}, "start": {"life": 9},
        "update": [{"type": "gravity", "acceleration": [2, 0, 0]}])";
    World world;
    const Instance instance =
        world.play(effect_of(emitter + R"(}, {"space": "local", )" + emitter));
    take_steps(world, 30);
    ASSERT_TRUE(world.set_mirror(instance, true));
    take_steps(world, 90);
    EXPECT_NEAR(by_id(world, instance, 0).at(0).position.x, 4, 1e-3);
    EXPECT_NEAR(by_id(world, instance, 0).at(1).position.x, -1, 1e-3);
    EXPECT_NEAR(by_id(world, instance, 1).at(0).position.x, -4, 1e-3);
}

TEST(Mirror, FlipsOwnCollidersAndLeavesTheWorldsBodies) {
    const std::string bullet = burst_of(1, R"("start": {"life": 9, "velocity": [6, 0, 0]},
        "update": [{"type": "collide", "response": "kill", "report": true}])");
    World world;
    world.play(
        effect_of(bullet, R"("colliders": [{"type": "box", "center": [2.5, 0, 0], "id": 1}])"),
        {.modifiers = {.mirror = true}});
    world.play(effect_of(bullet + R"(, "space": "local")"), {.modifiers = {.mirror = true}});
    ASSERT_TRUE(world.bodies().add(geometry::Sphere{{-4, 0, 0}, 1}, {.id = 2}));
    std::vector<Hit> hits;
    Host(60).run_to(world, 1, {},
                    [&](double) { std::ranges::copy(world.hits(), std::back_inserter(hits)); });
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_THAT(hits[0].point, is_near({-2, 0, 0}));
    EXPECT_THAT(hits[1].point, is_near({-3, 0, 0}));
    EXPECT_THAT(hits[1].velocity, is_near({-6, 0, 0}));
}

TEST(Mirror, StillAimsAtThePointsOfTheWorld) {
    for (const char* pull :
         {R"({"type": "attractor", "anchor": "world", "position": "target"})",
          R"x({"type": "gravity", "acceleration": "normalize(target - position)"})x"}) {
        const CompiledEffect effect =
            effect_of(burst_of(1, std::string(R"("start": {"life": 9}, "update": [)") + pull + "]"),
                      R"("parameters": {"target": [9, 0, 0]})");
        const auto particles =
            after_steps(effect, 60, {.position = {3, 0, 0}, .modifiers = {.mirror = true}});
        EXPECT_THAT(particles.at(0).position, is_near({3.5F, 0, 0})) << pull;
    }
}

TEST(AxisScale, StretchesAnOrbitAlongTheInstancesAxes) {
    for (const char* space : {"world", "local"}) {
        const CompiledEffect effect =
            effect_of(burst_of(1, std::string(R"("start": {"life": 9, "position": [1, 0, 0]},
                "update": [{"type": "orbit", "axis": [0, 0, 1]}], "space": ")") +
                                      space + '"'));
        const Particle particle = after_steps(effect, 30,
                                              {.rotation = rotation_about({0, 0, 1}, 90),
                                               .modifiers = {.axis_scale = {2, 6, 1}}})
                                      .at(0);
        const float half = std::sqrt(0.5F);
        EXPECT_THAT(particle.position, is_near({-6 * half, 2 * half, 0}, 1e-3F)) << space;
        EXPECT_FLOAT_EQ(particle.size, 2) << space;
    }
}

TEST(AxisScale, StretchesALiveMeshAndItsColliders) {
    World world;
    const Instance instance = world.play(effect_of(
        burst_of(1,
                 R"("start": {"life": 9}, "draw": {"type": "mesh", "mesh": "builtin:cube"}}, {)") +
            burst_of(1, R"("start": {"life": 9, "position": [0, 2, 0], "velocity": [0, -1, 0]},
                           "update": [{"type": "collide", "response": "stick"}])"),
        R"("colliders": [{"type": "box"}])"));
    world.step();
    ASSERT_TRUE(world.set_axis_scale(instance, {2, 3, 4}));
    const Sprite cube = sprites_of(world).at(0);
    EXPECT_THAT(cube.right, is_near({2.0F / 3, 0, 0}));
    EXPECT_THAT(cube.up, is_near({0, 1, 0})); // It was born at the old size.
    take_steps(world, 120);
    EXPECT_NEAR(by_id(world, instance, 1).at(0).position.y, 1.5, 1e-3);
}

TEST(ScaleForces, GivesEveryPresetTheSamePictureAtAnotherSize) {
    for (const Preset& preset : presets()) {
        const CompiledEffect effect = *load_preset(preset.name);
        World world;
        const Instance small = world.play(effect, {.seed = 1});
        const Instance large =
            world.play(effect, {.scale = 4, .seed = 1, .modifiers = {.scale_forces = true}});
        take_steps(world, 40);
        for (std::size_t emitter = 0; emitter < world.emitter_count(small); ++emitter) {
            const std::vector<Particle> wanted = by_id(world, small, emitter);
            const std::vector<Particle> got = by_id(world, large, emitter);
            ASSERT_EQ(got.size(), wanted.size()) << preset.name;
            std::size_t astray = 0;
            for (std::size_t i = 0; i < got.size(); ++i) {
                const auto [x, y, z] = wanted[i].position;
                astray += distance(got[i].position, {4 * x, 4 * y, 4 * z}) > 0.01 ||
                          std::abs(got[i].size - 4 * wanted[i].size) > 0.001;
            }
            EXPECT_EQ(astray, 0U) << preset.name << " " << effect.emitter_name(emitter);
        }
    }
}

TEST(ScaleForces, ScalesWhatExpressionsKnowOfAParticle) {
    World world;
    const Instance instance =
        world.play(effect_of(burst_of(1, R"("start": {"life": 9}, "report": {"death": true},
            "update": [{"type": "gravity", "acceleration": [0, -2, 0]}, {"type": "kill", "when": "position.y < 4.01"}])")),
                   {.position = {0, 5, 0}, .scale = 10, .modifiers = {.scale_forces = true}});
    while (world.is_playing(instance)) world.step();
    EXPECT_EQ(world.step_count(), 60U);
    EXPECT_THAT(world.deaths()[0].point, is_near({0, -5, 0}, 1e-3F));
}

TEST(ScaleForces, ScalesASharedSizeOnce) {
    const CompiledEffect effect = effect_of(
        burst_of(1, R"("update": [{"type": "share", "attribute": "size", "value": "size + 1"}])"));
    const PlayOptions options{.scale = 10, .modifiers = {.scale_forces = true}};
    EXPECT_FLOAT_EQ(after_steps(effect, 1, options).at(0).size, 20);
}

MOTES_AT_EACH_HOST_RATE(BetweenSteps);

TEST_P(BetweenSteps, AParameterIsDrawnAsTheHostSetIt) {
    const Instance instance = world.play(effect_of(
        burst_of(
            2,
            R"x("start": {"life": 9}, "update": [{"type": "set", "attribute": "position", "value": "mix(from, to, id)"}])x"),
        R"("parameters": {"from": [0, 0, 0], "to": [0, 1, 0]})"));
    run_to(1, {}, [&](double time) {
        const auto x = static_cast<float>(10 * time);
        world.set_vector_parameter(instance, "from", {x, 0, 0});
        world.set_vector_parameter(instance, "to", {x, x, 0});
        const std::vector<Billboard> ends = drawn(world);
        EXPECT_THAT(ends.at(0).position, is_near({x, 0, 0}));
        EXPECT_THAT(ends.at(1).position, is_near({x, x, 0}));
    });
}

TEST_P(BetweenSteps, ASetThatBuildsOnItselfIsNotDrawnTwice) {
    const Instance instance = world.play(effect_of(
        burst_of(
            1,
            R"("start": {"life": 9}, "update": [{"type": "set", "attribute": "size", "value": "size + more"}])"),
        R"("parameters": {"more": 1})"));
    run_to(0.5);
    EXPECT_EQ(drawn(world).at(0).width, by_id(world, instance).at(0).size);
}

TEST_P(BetweenSteps, APoseGivenAfterTheFrameIsDrawnAtOnce) {
    const Instance instance = world.play(effect_of(
        burst_of(1, R"("space": "local", "start": {"life": 9, "position": [0, 1, 0]}}, {)") +
        R"("emit": {"rate": 30}, "draw": {"type": "ribbon"}, "start": {"size": 0.001})"));
    run_to(1, {}, [&](double time) {
        const auto x = static_cast<float>(10 * time);
        world.move_to(instance, {x, 0, 0});
        EXPECT_THAT(drawn(world).at(0).position, is_near({x, 1, 0}));
        if (time < 0.2) return;
        const auto strip = world.draw_list({}).batches.back().ribbon_vertices();
        const auto along = [](const RibbonVertex& vertex) { return vertex.position.x; };
        EXPECT_NEAR(along(std::ranges::max(strip, {}, along)), x, 1e-3);
    });
}

TEST(ReportedEvents, CarryTheSizeAndColourThatAreDrawn) {
    World world;
    world.play(
        effect_of(
            burst_of(
                1,
                R"("start": {"position": [0, 1, 0], "velocity": [0, -4, 0], "size": 3, "color": [1, 0.5, 0, 1]},
                            "over_life": {"size": "1 - age", "alpha": "1 - age"}, "report": {"birth": true},
                            "update": [{"type": "collide", "report": true}])"),
            R"("colliders": ["plane"])"),
        {.scale = 2, .modifiers = {.tint = {0.5F, 1, 1, 1}}});
    world.step();
    EXPECT_EQ(world.births()[0].size, 6);
    while (world.hits().empty()) world.step();
    EXPECT_NEAR(world.hits()[0].size, 4.5, 1e-3);
    EXPECT_THAT(world.hits()[0].color, FieldsAre(0.5F, 0.5F, 0, FloatNear(0.75F, 1e-3F)));
}

} // namespace
} // namespace motes::test
