#include "support/conventions.hpp"
#include "support/effects.hpp"

namespace motes::test {
namespace {

using testing::FloatNear;
using testing::HasSubstr;

class InEachConvention : public testing::TestWithParam<Convention> {
protected:
    const Convention& host = GetParam();
    World world = host.world();
    float near = 1e-3F * host.unit;
};

INSTANTIATE_TEST_SUITE_P(Hosts, InEachConvention,
                         testing::Values(Convention{Axes::y_up, 100}, Convention{Axes::z_up, 100},
                                         Convention{Axes::y_down, 48},
                                         Convention{Axes::y_up_left_handed, 1},
                                         Convention{Axes::z_up_left_handed, 3}),
                         testing::PrintToStringParamName());

TEST_P(InEachConvention, GravityPullsDownByAHalfOfGTSquared) {
    const Instance stone = world.play(effect_of(burst_of(1, R"("start": {"life": 9, "size": 0.5},
        "update": [{"type": "gravity", "acceleration": [0, -10, 0]}])")),
                                      {.position = host.point({1, 2, 3})});
    take_steps(world, 60);
    const Particle found = world.particles(stone, 0).at(0);
    EXPECT_THAT(found.position, is_near(host.point({1, -3, 3}), near));
    EXPECT_THAT(found.velocity, is_near(host.point({0, -10, 0}), near));
    EXPECT_THAT(drawn(world).at(0).position, is_near(found.position, near));
    EXPECT_FLOAT_EQ(drawn(world).at(0).width, 0.5F * host.unit);
    EXPECT_EQ(world.count_particles(stone, 0, geometry::Sphere{found.position, near}), 1U);
    EXPECT_EQ(world.count_particles(stone, 0, *world.bounds(stone)), 1U);
    EXPECT_THAT(world.transform(stone)->position, is_near(host.point({1, 2, 3}), near));
}

TEST_P(InEachConvention, ARotationTurnsTheHostsXTowardItsY) {
    const Instance shot =
        world.play(effect_of(burst_of(1, R"("start": {"life": 9, "velocity": [1, 0, 0]})")),
                   {.rotation = rotation_about({0, 0, 1}, 90)});
    world.step();
    EXPECT_THAT(world.particles(shot, 0).at(0).velocity, is_near({0, host.unit, 0}, near));
}

TEST_P(InEachConvention, ABoxHasItsSizesAlongTheHostsAxes) {
    ASSERT_TRUE(world.bodies().add(geometry::Box{.size = {2, 4, 6}}, {.position = {10, 20, 30}}));
    const std::optional<RayHit> hit = world.bodies().cast({{10, 0, 30}, {10, 20, 30}, 1});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->fraction, 17.0 / 20, 1e-3);
    EXPECT_THAT(hit->point, is_near({10, 18, 30}, 0.02F));
    EXPECT_THAT(hit->normal, is_near({0, -1, 0}));
    std::vector<Overlap> found;
    world.bodies().overlaps(Bounds{{9, 19, 32.5F}, {11, 21, 40}}, found);
    EXPECT_EQ(found.size(), 1U);
    world.bodies().overlaps(Bounds{{9, 22.5F, 29}, {11, 40, 31}}, found);
    EXPECT_EQ(found.size(), 0U);
}

TEST_P(InEachConvention, TerrainRisesAlongUpAndSurvivesASnapshot) {
    const Vec3 up = host.direction({0, 1, 0});
    const auto at = [&](float column, float row, float height) {
        return up.z != 0 ? Vec3{column, row, height} : Vec3{column, height * up.y, row};
    };
    ASSERT_TRUE(world.bodies().add(geometry::HeightField{3, 2, {0, 0, 0, 0, 0, 8}, 10, 4}));
    std::vector<std::byte> bytes;
    ASSERT_TRUE(world.save(bytes));
    World restored = host.world();
    ASSERT_TRUE(restored.restore(bytes));
    for (const World* each : {&world, &restored}) {
        // The middle of a cell is on its diagonal, halfway up to the one high corner.
        for (const auto& [column, row, height] :
             {std::array{15.0F, 2.0F, 4.0F}, {5, 2, 0}, {19, 3, 6}}) {
            const std::optional<RayHit> hit =
                each->bodies().cast({at(column, row, 20), at(column, row, -1)});
            ASSERT_TRUE(hit);
            EXPECT_THAT(hit->point, is_near(at(column, row, height), 0.02F));
        }
        EXPECT_FALSE(each->bodies().cast({at(5, -2, 20), at(5, -2, -1)}));
    }
}

TEST_P(InEachConvention, TheSweeperIsAskedAndAnswersInTheHostsNumbers) {
    const Vec3 up = host.direction({0, 1, 0});
    ASSERT_TRUE(
        world.bodies().set_sweeper([&](std::span<const Ray> rays, std::span<SweepAnswer> answers) {
            for (std::size_t i = 0; i < rays.size(); ++i) {
                const double from = dot(rays[i].from, up) + host.unit;
                const double to = dot(rays[i].to, up) + host.unit;
                if (from >= 0 && to < 0)
                    answers[i] = {true, static_cast<float>(from / (from - to)), up};
            }
        }));
    world.play(effect_of(burst_of(100, R"("start": {"life": 9, "velocity": [0, -7, 0]},
        "update": [{"type": "collide", "report": true}])")));
    world.advance(0.2);
    ASSERT_EQ(world.hits().size(), 100U);
    EXPECT_THAT(world.hits()[99].point, is_near(host.point({0, -1, 0}), near));
    EXPECT_THAT(world.hits()[99].normal, is_near(up));
}

TEST_P(InEachConvention, ACallbackThatOnlyReadsChangesNothing) {
    const CompiledEffect effect =
        effect_of(R"("emit": {"rate": 300}, "update": [{"type": "callback", "name": "look"}],
        "start": {"position": [0, 1, 0], "speed": 3, "spread": 20})");
    World alone = host.world();
    double lowest = 1e9;
    world.set_callback("look", for_each_particle([&](ChunkParticle& it) {
                           lowest = std::min(lowest, dot(it.position, host.direction({0, 1, 0})));
                       }));
    for (World* each : {&world, &alone}) {
        each->play(effect);
        take_steps(*each, 20);
    }
    EXPECT_EQ(world.hash(), alone.hash());
    EXPECT_NEAR(lowest, host.unit, 0.05 * host.unit);
}

TEST_P(InEachConvention, SizesInPixelsStayPixels) {
    const Instance dots =
        world.play(effect_of(burst_of(1, R"("start": {"size": 8}, "report": {"birth": true},
        "update": [{"type": "callback", "name": "grow"}], "draw": {"size_unit": "pixels"})")));
    world.set_callback("grow", for_each_particle([](ChunkParticle& it) { it.size += 1; }));
    world.step();
    EXPECT_EQ(world.births()[0].size, 8);
    world.add_particles(dots, 0, std::array{NewParticle{.size = 3}});
    world.step();
    EXPECT_THAT(by_id(world, dots), testing::ElementsAre(testing::Field(&Particle::size, 9),
                                                         testing::Field(&Particle::size, 4)));
    EXPECT_EQ(drawn(world).at(0).width, 9);
}

TEST_P(InEachConvention, AVectorParameterIsAPlaceInTheHostsWorld) {
    const Instance dot =
        world.play(effect_of(R"("emit": {"rate": 60}, "start": {"position": "goal"})",
                             R"("parameters": {"goal": [1, 2, 3]})"),
                   {.parameters = {{"goal", Value{4, 5, 6}}}});
    world.step();
    ASSERT_TRUE(world.set_vector_parameter(dot, "goal", {7, 8, 9}));
    world.step();
    EXPECT_THAT(by_id(world, dot).at(0).position, is_near({4, 5, 6}));
    EXPECT_THAT(by_id(world, dot).at(1).position, is_near({7, 8, 9}));
    EXPECT_THAT(*world.vector_parameter(dot, "goal"), is_near({7, 8, 9}));
}

TEST_P(InEachConvention, ASnapshotOpensInAnyOther) {
    const CompiledEffect effect =
        effect_of(R"("emit": {"rate": 60}, "start": {"velocity": [1, 2, 3]})");
    const Instance instance = world.play(effect);
    take_steps(world, 5);
    std::vector<std::byte> bytes;
    ASSERT_TRUE(world.save(bytes));
    World plain;
    ASSERT_TRUE(plain.restore(bytes, {&effect, 1}));
    EXPECT_THAT(by_id(plain, instance).at(0).velocity, is_near({1, 2, 3}));
}

/// The angle at which a streak that moves to the picture's upper right is drawn, and whether the
/// nearer of two sorted particles comes last.
void expect_seen_from_the_front(World& world, const Camera& camera) {
    world.play(effect_of(burst_of(
        2, R"("start": {"position": [0, 0, "1 - 2 * id"], "size": "1 + id", "velocity": [1, 1, 0]},
        "draw": {"facing": "velocity", "order": "depth"})")));
    world.step();
    const DrawList list = world.draw_list(camera);
    ASSERT_EQ(list.batches.size(), 1U);
    const std::span records = list.batches[0].billboards();
    ASSERT_EQ(records.size(), 2U);
    EXPECT_NEAR(records[0].rotation, -0.7854, 0.01);
    EXPECT_GT(records[0].width, records[1].width);
}

TEST(HostCameras, OfDirect3DLookAlongZ) {
    World world = Convention{Axes::y_up_left_handed, 1}.world();
    Camera camera{.projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, -0.1F, 0}};
    camera.view[14] = 10;
    expect_seen_from_the_front(world, camera);
    World parallel = Convention{Axes::y_up_left_handed, 1}.world();
    camera.projection = {0.2F, 0, 0, 0, 0, 0.2F, 0, 0, 0, 0, 0.01F, 0, 0, 0, 0, 1};
    expect_seen_from_the_front(parallel, camera);
}

TEST(HostCameras, OfA2DEngineHaveYDownInTheirViewToo) {
    for (const float y : {-1.0F, 1.0F}) { // As in OpenGL's clip space, and as in Vulkan's.
        World world = Convention{Axes::y_down, 50}.world();
        expect_seen_from_the_front(
            world, {.projection = {0.0025F, 0, 0, 0, 0, y / 300, 0, 0, 0, 0, -1, 0, -1, -y, 0, 1}});
    }
    World world = Convention{Axes::y_down, 50}.world();
    expect_seen_from_the_front(
        world,
        orthographic_camera({.height = 600, .forward = {0, 0, 1}, .up = {0, -1, 0}}, {800, 600}));
}

TEST_P(InEachConvention, TheCamerasDefaultsSeeAnEffectUprightAndFromTheFront) {
    World other = host.world();
    expect_seen_from_the_front(
        world, orthographic_camera({.height = 9 * host.unit, .axes = host.axes}, {800, 600}));
    expect_seen_from_the_front(
        other, perspective_camera({.eye = host.point({0, 0, 900}), .axes = host.axes}, {800, 600}));
}

TEST(DepthRanges, LeaveOutWhatIsTooNearOrTooFarOnceTheyAreKnown) {
    const CompiledEffect dot = effect_of(burst_of(1, R"("start": {"size": 0.1})"));
    for (const DepthRange range : {DepthRange::any, DepthRange::minus_one_to_one,
                                   DepthRange::zero_to_one, DepthRange::one_to_zero}) {
        World world = *World::create({.depth_range = range});
        for (const float z : {-1.0F, -2.5F, -49.0F, -51.0F})
            world.play(dot, {.position = {0, 0, z}});
        world.step();
        const Camera camera = perspective_camera({.eye = {},
                                                  .target = {0, 0, -1},
                                                  .near_distance = 2,
                                                  .far_distance = 50,
                                                  .depth_range = range},
                                                 {9, 9});
        EXPECT_EQ(world.draw_list(camera).batches[0].count, range == DepthRange::any ? 4U : 2U);
    }
}

std::array<float, 4> linear_record(std::string_view fields, std::string simd = "best") {
    World world = *World::create({.simd = std::move(simd), .color_space = ColorSpace::linear});
    world.play(effect_of(burst_of(70, fields)));
    world.step();
    return unpack_color(drawn(world).back());
}

TEST(LinearColor, DecodesTheStraightColourAndKeepsAlpha) {
    const auto decoded = [](float c) {
        return c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F);
    };
    for (const std::string_view simd : simd_targets()) {
        EXPECT_THAT(linear_record(R"("start": {"color": [0.5, 0.03, 1, 0.25]})", std::string(simd)),
                    testing::Pointwise(FloatNear(2e-4F),
                                       {decoded(0.5F) / 4, decoded(0.03F) / 4, 0.25F, 0.25F}));
    }
    EXPECT_THAT(linear_record(R"("start": {"color": [2, 1, 0, 1]})"),
                testing::Pointwise(FloatNear(5e-3F), {decoded(2), 1.0F, 0.0F, 1.0F}));
    EXPECT_THAT(linear_record(R"("start": {"color": [1, 0.5, 0, 0.5]}, "draw": {"additive": 1})"),
                testing::Pointwise(FloatNear(5e-4F), {0.5F, decoded(0.5F) / 2, 0.0F, 0.0F}));
}

TEST(Units, MustBeInRange) {
    for (const float unit : {0.0F, -1.0F, NAN, 1e9F})
        EXPECT_THAT(World::create({.units_per_meter = unit}).error().message,
                    HasSubstr("units_per_meter"));
}

} // namespace
} // namespace motes::test
