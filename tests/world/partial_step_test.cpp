#include "support/host.hpp"

#include <map>

namespace motes::test {
namespace {

constexpr int cloud_size = 500;

/// Still particles between x = 1 and x = 9. `collide` has these further fields.
std::string cloud(const std::string& collide, const std::string& more = R"("delay": 0)") {
    return burst_of(cloud_size, R"("shape": {"type": "box", "size": [8, 1, 1]},
        "start": {"life": 1e4, "position": [5, 0, 0]},
        "update": [{"type": "collide", "report": true, )" +
                                    collide + "}], " + more);
}

const std::string killed = R"("response": "kill")";
const std::string bounced = R"("bounce": 1)";
constexpr geometry::Box thin_box{.size = {0.1F, 4, 4}};

/// A thin box that goes along x at 10 a second.
class Paddle : public AtEachHostRate {
protected:
    void start_again() {
        world = World();
        host = Host(GetParam());
        body = *world.bodies().add(thin_box);
        hits.clear();
    }

    void SetUp() override { start_again(); }

    void sweep_to(double end, double start = 0, const Host::Hook& after = {}) {
        run_to(
            end, [&](double time) { move_body(std::max(time - start, 0.0)); },
            [&](double time) {
                note_hits();
                if (after) after(time);
            });
    }

    void move_body(double time) {
        ASSERT_TRUE(world.bodies().move_to(body, {static_cast<float>(10 * time), 0, 0}));
    }

    void note_hits() { hits.insert(hits.end(), world.hits().begin(), world.hits().end()); }

    void expect_one_hit_each(std::size_t particles = cloud_size) const {
        std::map<std::pair<std::uint64_t, std::uint64_t>, int> counts;
        for (const Hit& hit : hits) ++counts[{hit.instance.id, hit.particle_id}];
        EXPECT_EQ(counts.size(), particles);
        EXPECT_EQ(hits.size(), particles);
    }

    void expect_hits_on_the_face(double start = 0) const {
        for (const Hit& hit : hits) ASSERT_NEAR(hit.point.x, 10 * (hit.time - start) + 0.05, 2e-3);
    }

    void expect_speed(Instance instance, double speed) const {
        const std::vector<Particle> particles = by_id(world, instance);
        ASSERT_EQ(particles.size(), cloud_size);
        for (const Particle& each : particles) ASSERT_NEAR(each.velocity.x, speed, speed * 2e-3);
    }

    Body body;
    std::vector<Hit> hits;
};

INSTANTIATE_TEST_SUITE_P(, Paddle, testing::ValuesIn(host_rates), host_rate_name);

constexpr std::array scales{0.001, 0.1, 0.7, 1.0, 1.3, 2.5, 20.0};

TEST_P(Paddle, HitsEachParticleOnceAndOnTimeAtAnyTimeScale) {
    for (const double scale : scales) {
        SCOPED_TRACE(scale);
        start_again();
        world.set_time_scale(world.play(effect_of(cloud(killed))), scale);
        sweep_to(1.5, 0.5);
        expect_one_hit_each();
        expect_hits_on_the_face(0.5);
    }
}

TEST_P(Paddle, PushesAtItsSpeedInTheInstancesTime) {
    for (const double scale : scales) {
        for (const int bounce : {0, 1}) {
            SCOPED_TRACE(testing::Message() << scale << ", " << bounce);
            start_again();
            const Instance instance =
                world.play(effect_of(cloud(R"("bounce": )" + std::to_string(bounce))));
            world.set_time_scale(instance, scale);
            sweep_to(1);
            expect_one_hit_each();
            expect_speed(instance, (1 + bounce) * 10 / scale);
        }
    }
}

TEST_P(Paddle, CarriesWhatSticksAtAnyTimeScale) {
    for (const double scale : scales) {
        SCOPED_TRACE(scale);
        start_again();
        const Instance instance = world.play(effect_of(cloud(R"("response": "stick")")));
        world.set_time_scale(instance, scale);
        sweep_to(1);
        expect_one_hit_each();
        expect_speed(instance, 10 / scale);
        sweep_to(1.1, 0, [&](double time) {
            for (const Billboard& each : drawn(world))
                ASSERT_NEAR(each.position.x, 10 * time + 0.05, 2e-3);
        });
    }
}

TEST_P(Paddle, HitsInstancesOfManyScalesAndOneThatWasSought) {
    const CompiledEffect effect = effect_of(cloud(killed));
    for (const double scale : scales) world.set_time_scale(world.play(effect), scale);
    ASSERT_TRUE(world.seek(world.play(effect), 0.51));
    sweep_to(1);
    expect_one_hit_each((scales.size() + 1) * cloud_size);
    expect_hits_on_the_face();
}

TEST_P(Paddle, MissesNothingAsTheScaleChangesInEachFrame) {
    const Instance instance = world.play(effect_of(cloud(killed)));
    std::size_t frame = 0;
    sweep_to(1, 0, [&](double) { world.set_time_scale(instance, scales[frame++ * 3 % 7]); });
    expect_one_hit_each();
}

TEST_P(Paddle, MissesNothingInASlowWorld) {
    world.set_time_scale(0.1);
    world.set_time_scale(world.play(effect_of(cloud(killed))), 0.7);
    sweep_to(1.5);
    expect_one_hit_each();
}

TEST_P(Paddle, LeavesChangesBirthsAndTrailsAsInWholeSteps) {
    const CompiledEffect effect = effect_of(
        R"("duration": 0.25, "loop": true, "emit": {"rate": 70, "bursts": [{"count": 3, "time": 0.1}]},
        "start": {"life": 9, "position": [0, 9, 0], "velocity": [3, 0, 0], "size": 0.125},
        "update": ["gravity", {"type": "set", "attribute": "size", "value": "size + 0.125"},
                   {"type": "callback", "name": "count"}, "collide"],
        "draw": {"type": "trail", "ribbon": {"seconds": 0.4, "points": 5}})");
    std::array<std::size_t, 2> calls{};
    World whole;
    whole.set_callback("count", [&](const auto& batch) { calls[0] += batch.count; });
    world.set_callback("count", [&](const auto& batch) { calls[1] += batch.count; });
    const Instance reference = whole.play(effect);
    const Instance instance = world.play(effect);
    whole.set_time_scale(reference, 0.7);
    world.set_time_scale(instance, 0.7);
    const auto tail_of = [](World& of) {
        return of.draw_list({}).batches[0].ribbon_vertices().front().position;
    };
    Host other(GetParam());
    sweep_to(1, 0, [&](double time) {
        other.run_to(whole, time);
        if (time < 0.2) return;
        EXPECT_THAT(tail_of(world), is_near(tail_of(whole), 0.07F)) << time;
    });
    EXPECT_EQ(calls[0], calls[1]);
    const std::vector<Particle> expected = by_id(whole, reference);
    const std::vector<Particle> got = by_id(world, instance);
    ASSERT_EQ(got.size(), expected.size());
    for (std::size_t i = 0; i < got.size(); ++i) {
        EXPECT_EQ(got[i].size, expected[i].size);
        EXPECT_THAT(got[i].position, is_near(expected[i].position));
    }
}

TEST_P(Paddle, LeavesAMovingInstanceItsVelocity) {
    for (const double scale : {0.3, 2.5}) {
        start_again();
        const Instance instance = world.play(
            effect_of(
                R"("emit": {"rate": 500}, "start": {"life": 9, "inherit_velocity": 1}, "update": ["collide"])"),
            {.position = {0, 9, 0}});
        world.set_time_scale(instance, scale);
        run_to(0.5, [&](double time) {
            move_body(time);
            world.move_to(instance, {0, 9, static_cast<float>(3 * time)});
        });
        for (const Particle& each : by_id(world, instance))
            ASSERT_NEAR(each.velocity.z * scale, 3, 0.01) << scale;
    }
}

TEST_P(Paddle, GoesOnAlikeFromASnapshotInMidStep) {
    const CompiledEffect effect = effect_of(cloud(bounced));
    world.set_time_scale(world.play(effect), 0.37);
    sweep_to(0.41);
    std::vector<std::byte> bytes;
    ASSERT_TRUE(world.save(bytes));
    Host before = host;
    sweep_to(1);
    const std::uint64_t hash = world.hash();
    ASSERT_TRUE(world.restore(bytes));
    host = before;
    sweep_to(1);
    EXPECT_EQ(world.hash(), hash);
}

TEST_P(Paddle, SweepsItsWholeWayAtItsTrueSpeedInALongFrame) {
    for (const double scale : {1.0, 0.1, 2.5}) {
        SCOPED_TRACE(scale);
        start_again();
        const Instance instance = world.play(effect_of(cloud(bounced)));
        world.set_time_scale(instance, scale);
        sweep_to(0.06);
        move_body(1.06);
        EXPECT_EQ(world.advance(1).skipped_seconds, 0.75);
        note_hits();
        run_to(0.1, [&](double time) { move_body(time + 1); }, [&](double) { note_hits(); });
        expect_one_hit_each();
        expect_speed(instance, 20 / scale);
    }
}

TEST(LongFrame, AnEffectsOwnColliderSweepsItsWholeWayAndEmitsForTheTimeThatPassed) {
    World world;
    const Instance instance = world.play(effect_of(
        cloud(killed) +
            R"(}, {"emit": {"per_distance": 10}, "start": {"life": 9, "inherit_velocity": 1})",
        R"("colliders": [{"type": "box", "size": [0.1, 4, 4]}])"));
    world.step();
    world.move_to(instance, {10, 0, 0});
    world.advance(1);
    EXPECT_EQ(world.hits().size(), cloud_size);
    const std::vector<Particle> sparks = by_id(world, instance, 1);
    EXPECT_EQ(sparks.size(), 25U);
    for (const Particle& spark : sparks) EXPECT_THAT(spark.velocity, is_near({10, 0, 0}, 1e-3F));
}

TEST(LongFrame, ParticlesInLocalSpaceDoNotJumpThroughAWall) {
    World world;
    ASSERT_TRUE(world.bodies().add(thin_box, {.position = {10, 0, 0}}));
    const Instance instance = world.play(effect_of(cloud(killed, R"("space": "local")")));
    world.step();
    world.move_to(instance, {10, 0, 0});
    world.advance(1);
    EXPECT_EQ(world.hits().size(), cloud_size);
}

MOTES_AT_EACH_HOST_RATE(EventOrder);

TEST_P(EventOrder, IsThatOfTimeInEachFrameWhateverTheInstancesClocks) {
    const CompiledEffect effect = effect_of(
        R"("emit": {"rate": 500}, "report": {"birth": true, "death": true},
        "start": {"life": {"min": 0.2, "max": 0.4}, "position": [0, 1, 0], "velocity": [0, -9, 0]},
        "update": [{"type": "collide", "report": true}])",
        R"("colliders": [{"type": "plane"}])");
    world.play(effect);
    for (const double scale : {0.1, 0.7, 2.5}) world.set_time_scale(world.play(effect), scale);
    ASSERT_TRUE(world.seek(world.play(effect), 0.51));
    const std::uint64_t unreported = world.counts().spawned;
    std::uint64_t births = 0;
    run_to(2, {}, [&](double) {
        for (const auto events : {world.births(), world.deaths(), world.hits()})
            ASSERT_TRUE(std::ranges::is_sorted(events, {}, &ParticleEvent::time));
        births += world.births().size();
    });
    EXPECT_EQ(births, world.counts().spawned - unreported);
}

} // namespace
} // namespace motes::test
