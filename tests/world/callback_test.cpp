#include "support/host.hpp"

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(Callbacks);

TEST_P(Callbacks, SeeEachParticleOnceAtSpawnAndOnceInEachStep) {
    std::vector<int> spawns(2000);
    std::size_t visits = 0;
    world.set_callback("born", [&](const Chunk& chunk) {
        for (std::size_t i = 0; i < chunk.count; ++i) {
            ++spawns.at(chunk.id[i]);
            EXPECT_EQ(chunk.age[i], 0);
            chunk.velocity.set(i, {static_cast<float>(chunk.id[i]), 0, 0});
            chunk.attribute("aim").vector().set(i, {0, 2, 0});
        }
    });
    world.set_callback("fly", for_each_particle([&](ChunkParticle& particle) {
                           ++visits;
                           particle.size += *particle.attribute("aim", 1);
                           EXPECT_EQ(particle.attribute("aim", 3), nullptr);
                           EXPECT_EQ(particle.attribute("none"), nullptr);
                           ASSERT_NEAR(particle.age, particle.chunk.time, 1e-6);
                       }));
    const Instance instance =
        world.play(effect_of(burst_of(2000, R"("start": {"attributes": {"aim": [0, 0, 0]}},
        "update": [{"type": "callback", "name": "fly"}, {"type": "callback", "name": "born", "at": "spawn"}])")));
    run_to(0.5, {}, [&](double) { (void)world.draw_list({}); });
    EXPECT_THAT(spawns, testing::Each(1));
    EXPECT_EQ(visits, 2000U * 29);
    const Particle last = by_id(world, instance).back();
    EXPECT_NEAR(last.position.x, 1999 * 0.5, 1e-2);
    EXPECT_EQ(last.size, 1 + 2 * 29);
}

TEST(Callback, MixesWithModulesInTheOrderListed) {
    World world;
    world.set_callback("square", for_each_particle([](ChunkParticle& particle) {
                           particle.size *= particle.size;
                       }));
    const Instance instance = world.play(effect_of(burst_of(
        1,
        R"("start": {"size": 0}, "update": [{"type": "set", "attribute": "size", "value": "size + 1"},
        {"type": "callback", "name": "square"}, {"type": "callback", "name": "unbound"}, {"type": "set", "attribute": "size", "value": "size * 2"}])")));
    take_steps(world, 2);
    EXPECT_EQ(by_id(world, instance).at(0).size, 18);
    world.set_callback("square", {});
    world.step();
    EXPECT_EQ(by_id(world, instance).at(0).size, 38);
}

TEST(Callback, EndsParticlesByTheirLifeOrByWhatIsNotFinite) {
    World world;
    world.set_callback("judge", for_each_particle([](ChunkParticle& particle) {
                           if (particle.user_data == 1) particle.life = 0;
                           if (particle.user_data == 2) particle.color.g = std::nanf("");
                       }));
    const Instance instance = world.play(effect_of(
        R"("report": {"death": true}, "update": [{"type": "callback", "name": "judge"}])"));
    world.add_particles(instance, 0,
                        std::vector<NewParticle>{{.user_data = 1}, {.user_data = 2}, {}});
    world.step();
    EXPECT_EQ(world.counts(), (Counts{.live = 1, .spawned = 3, .died = 2, .non_finite = 1}));
    ASSERT_EQ(world.deaths().size(), 1U);
    EXPECT_EQ(world.deaths()[0].user_data, 1U);
}

TEST(Callback, MayQueryBodiesAndChangeNothingElse) {
    World world;
    const CompiledEffect effect =
        effect_of(burst_of(1, R"("update": [{"type": "callback", "name": "meddle"}])"));
    const Body body = *world.bodies().add(geometry::Plane{});
    int calls = 0;
    world.set_callback("meddle", [&](const Chunk& chunk) {
        ++calls;
        EXPECT_TRUE(world.bodies().cast({{0, 1, 0}, {0, -1, 0}}));
        EXPECT_FALSE(world.bodies().remove(body));
        EXPECT_FALSE(world.play(effect));
        EXPECT_FALSE(world.kill(chunk.instance));
        EXPECT_FALSE(world.remove_particle(chunk.instance, 0, 0));
        EXPECT_FALSE(world.set_callback("meddle", {}));
        EXPECT_FALSE(world.shift_origin({1, 0, 0}));
        EXPECT_FALSE(world.set_time_scale(2.0));
        EXPECT_TRUE(world.draw_list({}).batches.empty());
        EXPECT_EQ(world.advance(1).steps, 0U);
        world.step();
    });
    const Instance instance = world.play(effect);
    take_steps(world, 3);
    EXPECT_EQ(calls, 2);
    EXPECT_TRUE(world.kill(instance));
}

} // namespace
} // namespace motes::test
