#include "support/host.hpp"

namespace motes::test {
namespace {

constexpr std::array<std::uint32_t, 6> two_triangles{0, 1, 2, 3, 4, 5};

/// One of area 0.5 that faces +z, and one of 0.5 × `stretch` at x ≥ 5 that faces -z.
std::array<Vec3, 6> corners(float stretch, float z) {
    return {{{0, 0, z}, {1, 0, z}, {0, 1, z}, {5, 0, z}, {5, 1, z}, {5 + stretch, 0, z}}};
}

TEST(HostMesh, IsEmittedFromEvenlyAsItIsInEachFrame) {
    World world;
    const Instance instance = world.play(effect_of(R"("emit": {"rate": 240000}, "shape": "sphere",
                     "start": {"life": 0.0166, "direction": "outward", "speed": 1e-3})"),
                                         {.position = {0, 0, 10}});
    for (const float stretch : {1.0F, 3.0F}) {
        ASSERT_TRUE(world.set_emission_mesh(instance, {corners(stretch, stretch), two_triangles}));
        world.step();
        const std::vector<Particle> particles = world.particles(instance, 0);
        EXPECT_NEAR(share_of(particles, [](const Particle& p) { return p.position.x >= 5; }),
                    stretch / (1 + stretch), 0.03);
        // A quarter of the first triangle's area lies within half of its size from its corner.
        EXPECT_NEAR(share_of(particles,
                             [](const Particle& p) { return p.position.x + p.position.y < 0.5; }),
                    0.25 / (1 + stretch), 0.02);
        EXPECT_EQ(share_of(particles,
                           [&](const Particle& p) {
                               return std::abs(p.position.z - 10 - stretch) < 1e-3 &&
                                      (p.velocity.z > 0) == (p.position.x < 5);
                           }),
                  1);
    }
    ASSERT_TRUE(world.set_emission_mesh(instance, {}));
    world.step();
    EXPECT_LT(distance(world.particles(instance, 0).at(0).position, {0, 0, 10}), 1.01);
}

TEST(HostMesh, TakesOnlyThePlaceOfMeshShapesIfThereAreAny) {
    World world;
    const Instance instance = world.play(
        effect_of(burst_of(1, R"("shape": {"type": "mesh", "file": "builtin:cube"}}, {)") +
                  burst_of(1, R"("name": "glow")")));
    ASSERT_TRUE(world.set_emission_mesh(instance, {corners(1, 7), two_triangles}));
    world.step();
    EXPECT_EQ(by_id(world, instance, 0).at(0).position.z, 7);
    EXPECT_EQ(by_id(world, instance, 1).at(0).position.z, 0);
}

TEST(HostMesh, ABrokenOneIsRefusedAndTheLastStays) {
    World world;
    const Instance instance = world.play(effect_of(R"("emit": {"rate": 60})"));
    ASSERT_TRUE(world.set_emission_mesh(instance, {corners(1, 7), two_triangles}));
    const std::uint64_t before = world.hash();
    const std::array<Vec3, 6> whole = corners(1, 0);
    EXPECT_FALSE(world.set_emission_mesh(instance, {std::span(whole).first(5), two_triangles}));
    EXPECT_FALSE(world.set_emission_mesh(instance, {whole, std::span(two_triangles).first(4)}));
    EXPECT_FALSE(world.set_emission_mesh(instance, {std::array<Vec3, 6>{}, two_triangles}));
    EXPECT_FALSE(world.set_emission_mesh(instance, {corners(1, std::nanf("")), two_triangles}));
    EXPECT_EQ(world.hash(), before);
}

} // namespace
} // namespace motes::test
