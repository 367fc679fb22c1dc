#include "support/effects.hpp"

#include <gtest/gtest.h>

namespace motes::test {
namespace {

using testing::HasSubstr;

const float nan = std::nanf("");

TEST(Bodies, BrokenGeometryIsRefusedWithItsCauseAndChangesNothing) {
    using namespace geometry;
    const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const std::vector<std::pair<Geometry, std::string>> broken{
        {Plane{{}, {}}, "normal"},
        {Plane{{nan, 0, 0}}, "plane's point"},
        {Sphere{{}, -1}, "radius is -1"},
        {Sphere{{}, HUGE_VALF}, "radius is inf"},
        {Capsule{{}, {0, nan, 0}}, "'to'"},
        {Box{{}, {1, -2, 1}}, "size is (1, -2, 1)"},
        {Box{{}, {1, 1, 1}, {0, 0, 0, 0}}, "rotation"},
        {Walls{{}, {1, nan, 1}}, "size"},
        {HeightField{2, 2, {0, 0, 0}}, "3 heights"},
        {HeightField{1, 3, {0, 0, 0}}, "at least 2"},
        {HeightField{2, 2, {0, 0, nan, 0}}, "height 2"},
        {HeightField{2, 2, {0, 0, 0, 0}, 0}, "spacing"},
        {HeightField{2, 2, {0, 0, 0, 0}, 1, -1}, "size"},
        {TriangleMesh{}, "0 indices"},
        {TriangleMesh{corners, {0, 1}}, "2 indices"},
        {TriangleMesh{corners, {0, 1, 3}}, "index 2 of the mesh is 3"},
        {TriangleMesh{{{0, 0, 0}, {nan, 0, 0}}, {0, 1, 1}}, "vertex 1"},
    };
    World world;
    const std::uint64_t before = world.hash();
    for (const auto& [geometry, cause] : broken) {
        const Result<Body> added = world.bodies().add(geometry);
        ASSERT_FALSE(added) << cause;
        EXPECT_THAT(added.error().message, HasSubstr(cause));
    }
    EXPECT_EQ(world.bodies().size(), 0U);
    EXPECT_EQ(world.hash(), before);
}

TEST(Bodies, AReshapedOneKeepsItsIdAndPoseForQueriesAndParticles) {
    using namespace geometry;
    World world;
    Bodies& bodies = world.bodies();
    const Body body = *bodies.add(Sphere{}, {.position = {0, 10, 0}, .id = 7});
    const Instance gun = world.play(
        effect_of(R"("update": [{"type": "collide", "response": "kill", "report": true}])"));
    const std::vector<std::pair<Geometry, float>> tops{{Box{{0, 1, 0}, {20, 4, 20}}, 13.0F},
                                                       {Plane{{0, -5, 0}}, 5.0F},
                                                       {Sphere{{8, 0, 0}, 2}, 12.0F}};
    for (const auto& [geometry, top] : tops) {
        ASSERT_TRUE(bodies.reshape(body, geometry));
        EXPECT_FALSE(bodies.reshape(body, Sphere{{}, -1}));
        EXPECT_THAT(bodies.cast({{8, 20, 0}, {8, 0, 0}}).value().point,
                    is_near({8, top, 0}, 1e-3F));
        world.add_particles(gun, 0, std::vector<NewParticle>{{Vec3{8, 20, 0}, Vec3{0, -1200, 0}}});
        world.step();
        ASSERT_EQ(world.hits().size(), 1U);
        EXPECT_EQ(world.hits()[0].body_id, 7U);
        EXPECT_THAT(world.hits()[0].point, is_near({8, top, 0}, 1e-3F));
    }
    EXPECT_FALSE(bodies.cast({{0, 20, 0}, {0, 0, 0}}));
    EXPECT_FALSE(bodies.reshape({}, Sphere{}));
}

TEST(Bodies, BadPosesAreRefusedAndChangeNothing) {
    World world;
    Bodies& bodies = world.bodies();
    const Body body = *bodies.add(geometry::Sphere{}, {.position = {1, 2, 3}});
    for (const Transform& pose :
         {Transform{{nan, 0, 0}}, {{1e20F, 0, 0}}, {{}, {0, 0, 0, 0}}, {{}, {}, 0}, {{}, {}, -1}}) {
        EXPECT_FALSE(bodies.add(geometry::Sphere{}, {pose.position, pose.rotation, pose.scale}));
        EXPECT_FALSE(bodies.move(body, pose));
        EXPECT_FALSE(bodies.teleport(body, pose));
    }
    EXPECT_FALSE(bodies.move_to(body, {0, nan, 0}));
    EXPECT_EQ(bodies.transform(body), (Transform{{1, 2, 3}}));
    EXPECT_EQ(bodies.size(), 1U);
}

TEST(Bodies, StaleHandleIsRefusedThoughItsPlaceIsUsedAgain) {
    World world;
    Bodies& bodies = world.bodies();
    const Body old = *bodies.add(geometry::Sphere{});
    ASSERT_TRUE(bodies.remove(old));
    const Body fresh = *bodies.add(geometry::Sphere{});
    for (const Body stale : {old, Body{}}) {
        EXPECT_THAT(bodies.remove(stale).error().message, HasSubstr("stale"));
        EXPECT_FALSE(bodies.move_to(stale, {5, 0, 0}));
        EXPECT_FALSE(bodies.teleport(stale, {}));
        EXPECT_FALSE(bodies.set_layers(stale, 0));
        EXPECT_FALSE(bodies.transform(stale));
    }
    EXPECT_EQ(bodies.cast({{0, 5, 0}, {}}).value().body, fresh);
}

TEST(Bodies, LayersChooseWhatIsMet) {
    World world;
    Bodies& bodies = world.bodies();
    const Body near = *bodies.add(geometry::Sphere{{3, 0, 0}}, {.id = 1, .layers = 1U << 31U});
    ASSERT_TRUE(bodies.add(geometry::Plane{{6, 0, 0}, {-1, 0, 0}}, {.id = 2, .layers = 2}));
    const auto met = [&](std::uint32_t layers) {
        return bodies.cast({{}, {9, 0, 0}, 0, layers}).value_or(RayHit{}).body_id;
    };
    EXPECT_EQ(met(all_layers), 1U);
    EXPECT_EQ(met(3), 2U);
    EXPECT_EQ(met(1), 0U);

    const std::string bullet =
        R"("start": {"velocity": [600, 0, 0]}, "update": [{"type": "collide", "response": "kill", "report": true)";
    world.play(effect_of(burst_of(1, bullet + "}]")));
    world.play(effect_of(burst_of(1, bullet + R"(, "layers": 2}])")));
    world.step();
    ASSERT_EQ(world.hits().size(), 2U);
    EXPECT_EQ(world.hits()[0].body_id, 1U);
    EXPECT_EQ(world.hits()[1].body_id, 2U);
    ASSERT_TRUE(bodies.set_layers(near, 1));
    EXPECT_EQ(met(1), 1U);
}

TEST(Bodies, RayFromInsideHitsAtOnceAndOneThatIsNotFiniteHitsNothing) {
    World world;
    ASSERT_TRUE(world.bodies().add(geometry::Sphere{}));
    EXPECT_EQ(world.bodies().cast({{0.5F, 0, 0}, {9, 0, 0}}).value().fraction, 0);
    EXPECT_FALSE(world.bodies().cast({{nan, 0, 0}, {}}));
    EXPECT_FALSE(world.bodies().cast({{5, 0, 0}, {}, -1}));
    std::vector<Overlap> found(1);
    world.bodies().overlaps(geometry::Sphere{{}, nan}, found);
    EXPECT_TRUE(found.empty());
}

TEST(Bodies, SweeperAnswersBesideTheWorldsOwnAndTheNearerHitWins) {
    World world;
    ASSERT_TRUE(world.bodies().add(geometry::Sphere{{0, 1, 0}, 1}, {.id = 1}));
    ASSERT_TRUE(
        world.bodies().set_sweeper([&](std::span<const Ray> rays, std::span<SweepAnswer> answers) {
            EXPECT_FALSE(world.bodies().add(geometry::Sphere{}));
            for (std::size_t i = 0; i < rays.size(); ++i) {
                const float height = rays[i].from.y - rays[i].radius;
                const float drop = rays[i].from.y - rays[i].to.y;
                if (drop > height) answers[i] = {true, height / drop, {0, 5, 0}, {}, 2};
            }
        }));
    const Instance instance =
        world.play(effect_of(R"("start": {"life": 9, "velocity": [0, -600, 0]},
        "update": [{"type": "gravity"}, {"type": "collide", "bounce": 0, "radius": 0.5, "report": true}])"));
    world.add_particles(instance, 0, std::vector<NewParticle>{{Vec3{0, 5, 0}}, {Vec3{7, 5, 0}}});
    world.step();
    ASSERT_EQ(world.hits().size(), 2U);
    EXPECT_EQ(world.hits()[0].body_id, 1U);
    EXPECT_EQ(world.hits()[1].body_id, 2U);
    EXPECT_THAT(world.hits()[1].point, is_near({7, 0, 0}));
    EXPECT_THAT(world.hits()[1].normal, is_near({0, 1, 0}));
    take_steps(world, 100);
    EXPECT_THAT(by_id(world, instance).at(1).position, is_near({7, 0.5F, 0}));
    EXPECT_TRUE(world.hits().empty());
}

} // namespace
} // namespace motes::test
