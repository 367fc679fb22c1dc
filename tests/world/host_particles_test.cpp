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
