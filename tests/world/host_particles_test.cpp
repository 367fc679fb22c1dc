#include "support/effects.hpp"

namespace motes::test {
namespace {

TEST(HostParticles, HaveWhatTheHostGivesAndFeelTheModules) {
    World world;
    const Instance instance = world.play(effect_of(R"("update": [{"type": "gravity"}])"));
    const NewParticle given{Vec3{1, 2, 3}, Vec3{4, 0, 0}, 0.25F, Color{1, 0.5F, 0, 1}, 3.0F};
    ASSERT_EQ(world.add_particles(instance, 0, {&given, 1}), 1U);
    take_steps(world, 60);
    const Particle particle = by_id(world, instance).at(0);
    EXPECT_THAT(particle.position, is_near({5, 2 - 4.905F, 3}));
    EXPECT_EQ(particle.size, 0.25F);
    EXPECT_EQ(particle.color, *given.color);
    EXPECT_EQ(particle.life, 3);
}

TEST(HostParticles, TakeTheRestFromTheEmitter) {
    World world;
    const Instance instance = world.play(
        effect_of(R"("start": {"size": 7, "speed": 2, "life": "size"})"), {.position = {9, 0, 0}});
    const std::vector<NewParticle> given{{}, {.size = 3.0F}};
    ASSERT_EQ(world.add_particles(instance, 0, given), 2U);
    const std::vector<Particle> particles = by_id(world, instance);
    EXPECT_THAT(particles[0].position, is_near({9, 0, 0}));
    EXPECT_THAT(particles[1].velocity, is_near({0, 2, 0}));
    EXPECT_EQ(particles[0].life, 7);
    EXPECT_EQ(particles[1].life, 3);
}

TEST(HostParticles, HaveAttributesThatFollowFromWhatTheHostGives) {
    World world;
    const Instance instance = world.play(effect_of(R"(
        "space": "local", "start": {"size": 1, "rotation": "size * 10", "attributes": {"k": "size"}},
        "over_life": {"size": "k"})"));
    const std::vector<NewParticle> given{{}, {.size = 3.0F}};
    ASSERT_EQ(world.add_particles(instance, 0, given), 2U);
    const std::vector<Particle> particles = by_id(world, instance);
    EXPECT_EQ(particles[0].size, 1);
    EXPECT_EQ(particles[1].size, 9);
    EXPECT_EQ(particles[1].rotation, 30);
}

TEST(HostParticles, LeaveTheEmittersOwnAsTheyWere) {
    const CompiledEffect effect = effect_of(
        burst_of(700, R"("start": {"speed": 1, "spread": 50, "size": 0.5, "color": "#f80"})"));
    World world;
    const Instance instance = world.play(effect, {.seed = 1});
    take_steps(world, 10);
    EXPECT_EQ(world.add_particles(instance, 0, std::vector<NewParticle>(1300, {.size = 2.0F})),
              1300U);
    take_steps(world, 10);
    std::vector<Particle> particles = by_id(world, instance);
    EXPECT_EQ(particles.at(1999).size, 2);
    particles.resize(700);
    EXPECT_EQ(particles, after_steps(effect, 20, {.seed = 1}));
}

TEST(HostParticles, ThatDoNotFitOrAreNotFiniteAreCounted) {
    World world;
    const Instance instance = world.play(effect_of(R"("capacity": 4)"));
    const float nan = std::nanf("");
    const std::vector<NewParticle> given{
        {.position = Vec3{nan, 0, 0}}, {}, {.life = 0.0F}, {.size = nan}, {}};
    EXPECT_EQ(world.add_particles(instance, 0, given), 1U);
    EXPECT_EQ(world.counts(),
              (Counts{.live = 1, .spawned = 4, .died = 3, .dropped = 1, .non_finite = 2}));
    EXPECT_EQ(world.add_particles(instance, 1, given), 0U);
}

TEST(HostParticles, AreFoundByRegionAsByBruteForce) {
    World world;
    const Instance instance =
        world.play(effect_of(burst_of(2001, R"("space": "local", "shape": "box")")),
                   {.position = {5, 0, 0}, .scale = 2});
    world.step();
    const auto those = [&](auto is_inside) {
        std::vector<Particle> all = world.particles(instance, 0);
        std::erase_if(all, [&](const Particle& particle) { return !is_inside(particle.position); });
        EXPECT_GT(all.size(), 50U);
        return all;
    };
    std::vector<Particle> found;
    world.find_particles(instance, 0, geometry::Sphere{{5.5F, 0, 0}, 0.6F}, found);
    EXPECT_EQ(found, those([](Vec3 p) { return distance(p, {5.5F, 0, 0}) <= 0.6; }));
    EXPECT_EQ(world.count_particles(instance, 0, geometry::Sphere{{5.5F, 0, 0}, 0.6F}),
              found.size());
    world.find_particles(instance, 0, Bounds{{5, -9, -9}, {9, 0, 9}}, found);
    EXPECT_EQ(found, those([](Vec3 p) { return p.x >= 5 && p.y <= 0; }));
    EXPECT_EQ(world.count_particles(instance, 0, Bounds{{5, -9, -9}, {9, 0, 9}}), found.size());
    EXPECT_EQ(world.count_particles(instance, 1, Bounds{{5, -9, -9}, {9, 0, 9}}), 0U);
    world.find_particles({}, 0, Bounds{{-9, -9, -9}, {9, 9, 9}}, found);
    EXPECT_TRUE(found.empty());
}

TEST(HostParticles, AreChangedAndRemovedById) {
    for (const std::string blend : {"alpha", "add"}) {
        World world;
        const Instance instance = world.play(effect_of(burst_of(
            1000, R"("start": {"position": ["id", 0, 0]}, "draw": {"blend": ")" + blend + "\"}")));
        world.step();
        std::vector<Particle> expected = by_id(world, instance);
        EXPECT_EQ(world.remove_particles(instance, 0,
                                         std::array<std::uint64_t, 6>{999, 0, 500, 500, 998, 5000}),
                  4U);
        EXPECT_FALSE(world.remove_particle(instance, 0, 500));
        EXPECT_FALSE(world.change_particle(instance, 0, 500, {.size = 2.0F}));
        EXPECT_FALSE(
            world.change_particle(instance, 0, 7, {.velocity = Vec3{}, .size = std::nanf("")}));
        EXPECT_TRUE(world.change_particle(
            instance, 0, 8, {.velocity = Vec3{1, 2, 3}, .size = 4.0F, .user_data = 5}));
        expected[8].velocity = {1, 2, 3};
        expected[8].size = 4;
        expected[8].user_data = 5;
        for (const int id : {999, 998, 500, 0}) expected.erase(expected.begin() + id);
        EXPECT_EQ(blend == "alpha" ? world.particles(instance, 0) : by_id(world, instance),
                  expected);
        EXPECT_EQ(world.counts().died, 4U);
    }
}

TEST(HostParticles, EffectThatEmitsNothingWaitsForThem) {
    World world;
    const Instance instance = world.play(effect_of(R"("name": "bullets")"));
    take_steps(world, 200);
    EXPECT_TRUE(world.is_playing(instance));
    world.stop(instance);
    world.step();
    EXPECT_FALSE(world.is_playing(instance));
}

} // namespace
} // namespace motes::test
