#include "support/host.hpp"

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(LargeBodies);

struct Floor {
    std::string_view name;
    Geometry geometry;
    BodyOptions options{};
};

/// Each has its surface at the origin, facing up.
std::vector<Floor> wide_floors() {
    constexpr float w = 50'000;
    const Quat yaw = rotation_about({0, 1, 0}, 30);
    const geometry::TriangleMesh sheet{{{-w, 0, -w}, {w, 0, -w}, {w, 0, w}, {-w, 0, w}},
                                       {0, 1, 2, 0, 2, 3}};
    return {
        {"slab", geometry::Box{{0, -0.5F, 0}, {2 * w, 1, 2 * w}}},
        {"cube", geometry::Box{{0, -w, 0}, {2 * w, 2 * w, 2 * w}}},
        {"scaled cube", geometry::Box{}, {.position = {0, -w, 0}, .scale = 2 * w}},
        {"far centre", geometry::Box{{}, {4 * w, 1, 4 * w}}, {{w, -0.5F, 0}, yaw}},
        {"far pivot", geometry::Box{{0, -w, 0}, {9, 1, 9}}, {.position = {0, w - 0.5F, 0}}},
        {"planet", geometry::Sphere{{}, 6.4e6F}, {{0, -6.4e6F, 0}, rotation_about({1, 2, 3}, 50)}},
        {"capsule's side", geometry::Capsule{{-w, -w, 0}, {w, -w, 0}, w}},
        {"capsule's end", geometry::Capsule{{0, -3 * w, 0}, {0, -w, 0}, w}},
        {"walls", geometry::Walls{{0, w, 0}, {2 * w, 2 * w, 2 * w}}},
        {"plane", geometry::Plane{{w, 0, w}}},
        {"mesh", sheet, {.rotation = yaw}},
        {"terrain",
         geometry::HeightField{2, 2, {0, 0, 0, 0}, 2 * w, 2 * w},
         {.position = {-w, 0, -w}}}};
}

struct Drop {
    std::vector<Hit> hits;
    Vec3 rest;
};

Drop drop_on(const Floor& floor, int host_rate, std::string_view response) {
    World world;
    EXPECT_TRUE(world.bodies().add(floor.geometry, floor.options));
    const Instance instance = world.play(effect_of(burst_of(
        1, std::string(R"("start": {"life": 9, "position": [0.01, 2, 0]}, "update": ["gravity",
        {"type": "collide", "report": true, "response": ")")
               .append(response)
               .append("\"}]"))));
    Drop drop;
    Host(host_rate).run_to(world, 3, {}, [&](double) {
        drop.hits.insert(drop.hits.end(), world.hits().begin(), world.hits().end());
    });
    drop.rest = by_id(world, instance).at(0).position;
    return drop;
}

TEST_P(LargeBodies, GiveTheHitsAndTheRestOfASmallFloor) {
    for (const std::string_view response : {"bounce", "stick"}) {
        const Drop small =
            drop_on({"", geometry::Box{{0, -0.5F, 0}, {100, 1, 100}}}, GetParam(), response);
        ASSERT_EQ(small.hits.size(), response == "bounce" ? 6U : 1U);
        for (const Floor& floor : wide_floors()) {
            SCOPED_TRACE(testing::Message() << floor.name << ", " << response);
            const Drop wide = drop_on(floor, GetParam(), response);
            ASSERT_EQ(wide.hits.size(), small.hits.size());
            for (std::size_t i = 0; i < wide.hits.size(); ++i) {
                EXPECT_NEAR(wide.hits[i].time, small.hits[i].time, 1e-4);
                EXPECT_NEAR(wide.hits[i].point.y, 0, 1e-5);
            }
            EXPECT_THAT(wide.rest, is_near({0.01F, 0, 0}));
        }
    }
}

TEST(LargeBodiesInQueries, AreFoundWhereTheyAre) {
    for (const Floor& floor : wide_floors()) {
        SCOPED_TRACE(floor.name);
        World world;
        ASSERT_TRUE(world.bodies().add(floor.geometry, floor.options));
        for (const float depth : {1.0F, 1e8F}) {
            const std::optional<RayHit> hit = world.bodies().cast({{0, 1, 0}, {0, -depth, 0}});
            ASSERT_TRUE(hit);
            EXPECT_NEAR(hit->fraction * (1 + depth), 1, 1e-5);
        }
        std::vector<Overlap> found;
        for (const float radius : {0.999F, 1.001F}) {
            world.bodies().overlaps(geometry::Sphere{{0, 1, 0}, radius}, found);
            EXPECT_EQ(found.size(), radius > 1 ? 1U : 0U);
        }
    }
}

TEST(LargeBodiesThatMove, CarryWhatRestsOnThem) {
    World world;
    const Body floor = *world.bodies().add(geometry::Box{{0, -0.5F, 0}, {1e5F, 1, 1e5F}});
    const Instance instance = world.play(effect_of(burst_of(
        1,
        R"("start": {"life": 9, "position": [1, 0, 0]}, "update": ["gravity", {"type": "collide", "friction": 1, "bounce": 0}])")));
    for (int step = 1; step <= 60; ++step) {
        const auto time = static_cast<float>(step) / 60;
        ASSERT_TRUE(
            world.bodies().move(floor, {{0, time, 0}, rotation_about({0, 0, 1}, 5 * time * time)}));
        world.step();
    }
    const Vec3 place = by_id(world, instance).at(0).position;
    EXPECT_THAT(place, is_near({0.99619F, 1.08716F, 0}, 1e-3F));
}

TEST(Terrain, HasSidesAndABottom) {
    World world;
    ASSERT_TRUE(world.bodies().add(geometry::HeightField{2, 2, {1, 3, 1, 3}, 4, 4}));
    const Instance instance =
        world.play(effect_of(R"("update": [{"type": "collide", "bounce": 1}])"));
    world.add_particles(instance, 0,
                        std::vector<NewParticle>{{Vec3{-1, 0, 2}, Vec3{4, 0, 0}},
                                                 {Vec3{2, 0, 5}, Vec3{0, 0, -4}},
                                                 {Vec3{2, -4, 2}, Vec3{0, 4, 0}},
                                                 {Vec3{-1, 2.5F, 2}, Vec3{4, 0, 0}}});
    take_steps(world, 30);
    const std::vector<Particle> after = by_id(world, instance);
    EXPECT_THAT(after.at(0).position, is_near({-1, 0, 2}));
    EXPECT_THAT(after.at(1).position, is_near({2, 0, 5}));
    EXPECT_THAT(after.at(2).position, is_near({2, -4, 2}));
    EXPECT_THAT(after.at(3).position, is_near({1, 2.5F, 2})); // Over the low side.
}

} // namespace
} // namespace motes::test
