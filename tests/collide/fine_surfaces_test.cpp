#include "collide/brute_force.hpp"
#include "support/effects.hpp"

#include <gtest/gtest.h>

// Balls that are as wide as one cell of the ground, or as dozens.
namespace motes::test {
namespace {

constexpr std::uint32_t rough_columns = 31;
constexpr std::uint32_t rough_rows = 21;

/// 3 units square.
geometry::HeightField rough_terrain() {
    SceneDice dice(5);
    geometry::HeightField field{rough_columns, rough_rows, {}, 0.1F, 0.15F};
    for (std::uint32_t i = 0; i < rough_columns * rough_rows; ++i) {
        const float x = static_cast<float>(i % rough_columns) * field.spacing_x;
        field.heights.push_back(0.1F * std::sin(2 * x) + dice.between(0, 0.03F));
    }
    return field;
}

geometry::TriangleMesh as_mesh(const geometry::HeightField& field) {
    geometry::TriangleMesh mesh;
    for (std::uint32_t i = 0; i < field.heights.size(); ++i) {
        const std::uint32_t column = i % field.columns;
        const std::uint32_t row = i / field.columns;
        mesh.vertices.push_back({static_cast<float>(column) * field.spacing_x, field.heights[i],
                                 static_cast<float>(row) * field.spacing_z});
        if (column == 0 || row == 0) continue;
        const std::uint32_t first = i - field.columns - 1;
        mesh.indices.insert(mesh.indices.end(), {first, i - 1, i, first, i, first + 1});
    }
    return mesh;
}

std::vector<Particle> dropped_on(const Geometry& ground, float radius, std::string_view target) {
    World world = *World::create({.simd = std::string(target)});
    (void)*world.bodies().add(ground);
    const Instance instance = world.play(effect_of(R"("start": {"life": 9}, "update": ["gravity",
        {"type": "collide", "radius": "size", "bounce": 0.2, "friction": 3}])"));
    SceneDice dice(9);
    std::vector<NewParticle> balls(20);
    for (NewParticle& ball : balls)
        ball = {Vec3{dice.between(0.5F, 2.5F), radius + 0.2F, dice.between(0.5F, 2.5F)}, Vec3{},
                radius};
    world.add_particles(instance, 0, balls);
    take_steps(world, 50);
    return by_id(world, instance);
}

TEST(FineSurfaces, BallsOfAnySizeRestAtTheirRadiusOnEachTarget) {
    for (const Geometry& ground : {Geometry(rough_terrain()), Geometry(as_mesh(rough_terrain()))}) {
        for (const float radius : {0.0F, 0.04F, 0.3F, 0.75F, 2.0F}) {
            const std::vector<Particle> balls = dropped_on(ground, radius, "best");
            ASSERT_EQ(balls.size(), 20U);
            for (const Particle& ball : balls)
                EXPECT_NEAR(distance_to({ground}, ball.position), radius, 1e-4) << ball.id;
            for (const std::string_view target : simd_targets()) {
                EXPECT_TRUE(std::ranges::equal(dropped_on(ground, radius, target), balls, {},
                                               &Particle::position, &Particle::position))
                    << target << ' ' << radius;
            }
        }
    }
}

} // namespace
} // namespace motes::test
