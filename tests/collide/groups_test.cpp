#include "collide/brute_force.hpp"
#include "support/effects.hpp"

#include <gtest/gtest.h>

// Instances share vectors and batches, and each has its own colliders and the bodies near it.
namespace motes::test {
namespace {

constexpr std::size_t scattered_instances = 24;

/// Plays those of the instances that are `wanted`, among bodies of which some move and some turn.
template <class Wanted>
std::vector<std::vector<Vec3>> places_after_play(const CompiledEffect& effect, Wanted wanted) {
    SceneDice dice(3);
    World world;
    std::vector<std::pair<Body, Transform>> bodies;
    for (std::size_t i = 0; i < 40; ++i) {
        const Transform pose{dice.point(9), i % 2 == 0 ? Quat{} : dice.rotation()};
        bodies.emplace_back(
            *world.bodies().add(dice.thing(i % 3).geometry, {pose.position, pose.rotation}), pose);
    }
    std::vector<Instance> instances(scattered_instances);
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const PlayOptions options{.position = dice.point(8),
                                  .rotation = rotation_about(dice.point(1), 20),
                                  .seed = i,
                                  .parameters = {{"count", i % 3 == 0 ? 70 : 5}}};
        if (wanted(i)) instances[i] = world.play(effect, options);
    }
    for (int step = 0; step < 20; ++step) {
        for (std::size_t i = 0; i < 12; ++i) {
            auto& [body, pose] = bodies[i];
            pose.position.x += 0.05F;
            if (i % 4 == 0) pose.rotation = rotation_about({0, 1, 0}, static_cast<float>(step));
            std::ignore = world.bodies().move(body, pose);
        }
        world.step();
    }
    std::vector<std::vector<Vec3>> places(instances.size());
    for (std::size_t i = 0; i < instances.size(); ++i) {
        for (const Particle& particle : by_id(world, instances[i]))
            places[i].push_back(particle.position);
    }
    return places;
}

TEST(SweptTogether, EachInstanceEndsAsItWouldAlone) {
    for (const std::string response : {"bounce", "kill", "stick"}) {
        for (
            const std::string colliders :
            {"",
             R"({"type": "plane", "point": [0, -0.5, 0]}, {"type": "sphere", "center": [1, 0, 0]})"}) {
            const CompiledEffect effect = effect_of(
                R"("emit": {"bursts": [{"count": "count"}]},
                "start": {"life": 9, "spread": 180, "speed": {"min": 0, "max": 9}},
                "update": ["gravity", {"type": "collide", "radius": 0.05, "response": ")" +
                    response + R"("}])",
                R"("parameters": {"count": 1}, "colliders": [)" + colliders + "]");
            const auto all = places_after_play(effect, [](std::size_t) { return true; });
            for (std::size_t only = 0; only < scattered_instances; only += 5) {
                EXPECT_EQ(places_after_play(effect, [&](std::size_t i) { return i == only; })[only],
                          all[only])
                    << response << ' ' << only;
            }
        }
    }
}

// It leaves the box round its first leg, in which its instance's bodies were looked for.
TEST(SweptTogether, BounceMeetsABodyThatWasNotNearItsPath) {
    World world;
    (void)*world.bodies().add(geometry::Box{{0, 0, 0}, {0.1F, 9, 9}},
                              {.position = {-3, 0, 0}, .id = 7});
    const Instance instance = world.play(effect_of(
        R"("update": [{"type": "collide", "bounce": 1, "report": true}])",
        R"("colliders": [{"type": "plane", "point": [0.1, 0, 0], "normal": [-1, 0, 0]}])"));
    world.add_particles(instance, 0, std::vector<NewParticle>{{Vec3{}, Vec3{240, 0, 0}}});
    world.step();
    ASSERT_EQ(world.hits().size(), 2U);
    EXPECT_EQ(world.hits()[1].body_id, 7U);
    EXPECT_THAT(by_id(world, instance).at(0).position, is_near({-2.1F, 0, 0}, 1e-3F));
}

} // namespace
} // namespace motes::test
