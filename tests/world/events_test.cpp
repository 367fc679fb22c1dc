#include "support/host.hpp"

#include <set>

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(Events);

struct Log {
    std::array<std::vector<ParticleEvent>, 3> lists{};
    std::uint64_t hash = 0;
    Counts counts{};

    bool operator==(const Log&) const = default;
};

Log log_of(int rate) {
    const CompiledEffect effect = effect_of(
        R"("emit": {"rate": 700, "bursts": [{"count": 600, "every": 0.5}]}, "report": {"birth": true, "death": true},
        "start": {"life": {"choose": [0, 0.5, {"min": 0, "max": 1}]}, "spread": 180, "speed": 9},
        "update": [{"type": "gravity"}, {"type": "collide", "report": true}, {"type": "kill", "when": "position.x > 0.9"}],
        "on": [{"event": "hit", "spawn": "1"}]}, {"report": {"birth": true, "death": true})",
        R"("colliders": [{"type": "walls", "size": [2, 2, 2]}])");
    World world;
    world.play(effect);
    world.play(effect);
    Log log;
    Host(rate).run_to(world, 1.5, {}, [&](double) {
        (void)world.draw_list({});
        std::size_t kind = 0;
        for (const auto events : {world.births(), world.hits(), world.deaths()}) {
            log.lists[kind].insert(log.lists[kind].end(), events.begin(), events.end());
            ++kind;
        }
    });
    log.hash = world.hash();
    log.counts = world.counts();
    return log;
}

TEST_P(Events, ComeOnceEachInOneOrder) {
    const Log log = log_of(GetParam());
    EXPECT_TRUE(log == log_of(60));
    const auto& [births, hits, deaths] = log.lists;
    const auto particles_in = [](const std::vector<ParticleEvent>& events) {
        std::set<std::array<std::uint64_t, 3>> distinct;
        for (const ParticleEvent& event : events)
            distinct.insert({event.instance.id, event.emitter, event.particle_id});
        EXPECT_EQ(distinct.size(), events.size());
        return distinct.size();
    };
    EXPECT_EQ(particles_in(births), log.counts.spawned);
    EXPECT_EQ(particles_in(deaths), log.counts.died);
    EXPECT_EQ(std::ranges::count(births, 1U, &ParticleEvent::emitter), std::ssize(hits));
    for (const auto& list : log.lists)
        EXPECT_TRUE(std::ranges::is_sorted(list, {}, &ParticleEvent::time));
}

TEST_P(Events, HaveTheWorldsTimeAndPlaceAtAnyTimeScale) {
    run_to(1);
    const Instance instance = world.play(
        effect_of(R"("space": "local", "delay": 0.21, "report": {"birth": true, "death": true}, )" +
                  burst_of(1, R"("start": {"life": 0.3, "speed": 10})")),
        {.position = {5, 0, 0}, .scale = 2});
    world.set_time_scale(instance, 0.5);
    std::vector<ParticleEvent> events;
    run_to(3, {}, [&](double) {
        for (const auto list : {world.births(), world.deaths()})
            events.insert(events.end(), list.begin(), list.end());
    });
    ASSERT_EQ(events.size(), 2U);
    EXPECT_NEAR(events[0].time, 1.42, 1e-6);
    EXPECT_THAT(events[0].point, is_near({5, 0, 0}));
    EXPECT_NEAR(events[1].time, 2.02, 1e-6);
    EXPECT_THAT(events[1].point, is_near({5, 6, 0}));
    EXPECT_THAT(events[1].velocity, is_near({0, 20, 0}));
}

TEST(NoEvents, ComeFromAPrewarmFromTheHostsRemovalOrFromWhatIsNotFinite) {
    World world;
    const Instance instance = world.play(effect_of(
        R"("prewarm": 2, "duration": 1.5, "emit": {"rate": 100}, "report": {"birth": true, "death": true})"));
    world.add_particles(instance, 0,
                        std::array{NewParticle{.velocity = Vec3{std::nanf(""), 0, 0}}});
    EXPECT_TRUE(world.remove_particle(instance, 0, 140));
    world.kill(instance);
    world.step();
    EXPECT_EQ(world.counts().died, 151U);
    EXPECT_TRUE(world.births().empty());
    EXPECT_TRUE(world.deaths().empty());
}

TEST(HostBirths, AreReportedWithTheNextFrame) {
    World world;
    world.add_particles(world.play(effect_of(R"("report": {"birth": true})")), 0,
                        std::array{NewParticle{.user_data = 0x7fa00001ffc00002}});
    EXPECT_TRUE(world.births().empty());
    world.advance(0);
    ASSERT_EQ(world.births().size(), 1U);
    EXPECT_EQ(world.births()[0].user_data, 0x7fa00001ffc00002U);
    world.advance(0);
    EXPECT_TRUE(world.births().empty());
}

} // namespace
} // namespace motes::test
