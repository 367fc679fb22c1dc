#include "support/effects.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace motes::test {
namespace {

// Many paths go through the occupancy grid first, and a few do not.
TEST(OccupancyGrid, ParticlesAtTheTipOfATurningBodyMeetItAlikeHoweverManyThereAre) {
    const auto first_of = [](int count) {
        const auto turned = [](float degrees) { return rotation_about({0, 0, 1}, degrees); };
        World world;
        const Body paddle =
            *world.bodies().add(geometry::Box{{}, {20, 0.01F, 0.01F}}, {.rotation = turned(-3)});
        (void)*world.bodies().add(geometry::Sphere{}, {.position = {0, 3, 0}});
        const Instance instance = world.play(effect_of(burst_of(count, R"~("update": ["collide"],
            "start": {"life": 9, "size": 0, "position": "vec3(9.99 + id * 0.0001, 0, 0)"})~")));
        take_steps(world, 2);
        (void)world.bodies().move(paddle, {{}, turned(3)});
        world.step();
        std::vector<Vec3> places(400);
        std::ranges::transform(
            std::span<const Particle>(by_id(world, instance)).first(places.size()), places.begin(),
            &Particle::position);
        return places;
    };
    const std::vector<Vec3> few = first_of(400);
    EXPECT_NE(few.front().y, 0);
    EXPECT_EQ(few.back().y, 0);
    EXPECT_EQ(first_of(6000), few);
}

} // namespace
} // namespace motes::test
