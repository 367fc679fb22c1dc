#include "support/battle.hpp"
#include "support/host.hpp"

#include <random>

namespace motes::test {
namespace {

using Bytes = std::vector<std::byte>;
using testing::HasSubstr;

/// A world that is caught between two steps, with something of everything under way.
class Snapshot : public testing::Test {
protected:
    Snapshot() {
        for (int i = 0; i < 6; ++i)
            instances.push_back(world.play(effects[i % 2], {.user_data = 7}));
        world.set_time_scale(instances[0], 0.7);
        world.set_detail(0.5F);
        const Body gone = *world.bodies().add(geometry::Sphere{});
        play_on(world, 9);
        EXPECT_TRUE(world.bodies().remove(gone));
        world.set_paused(instances[2], true);
        world.stop(instances[3]);
        world.kill(instances[4]);
        world.set_parameter(instances[1], "heat", 3);
        world.move_to(instances[1], {1, 2, 3});
        world.add_particles(instances[1], 0, std::array{NewParticle{.user_data = 99}});
        arena.move(world);
    }

    /// Also plays, kills and adds, so that handles and seeds that are yet to come are compared.
    Transcript play_on(World& any, int frames) const {
        Transcript transcript;
        for (int i = 0; i < frames; ++i) {
            any.advance(0.037);
            transcript.note(any);
            arena.move(any);
            if (i % 4 == 0) transcript.hashes.push_back(any.play(effects[0]).id);
            if (i % 5 == 0) {
                transcript.hashes.push_back(any.bodies().add(geometry::Sphere{{2, 0, 0}})->handle);
            }
            transcript.hashes.push_back(any.counts().died);
        }
        return transcript;
    }

    std::string refusal_to_restore(const Bytes& bytes) {
        const Bytes before = saved(world);
        const Status status = world.restore(bytes);
        EXPECT_TRUE(saved(world) == before);
        return status ? "accepted" : status.error().message;
    }

    const std::vector<CompiledEffect> effects{
        hail_of(6, R"(, "draw": {"blend": "alpha"})"),
        effect_of(R"json("emit": {"rate": "heat * 9", "per_distance": 3, "min_detail": 0,
            "bursts": [{"count": 2, "every": 0.1}]}, "duration": 0.3, "loop": true,
            "report": {"birth": true}, "start": {"speed": 1, "attributes": {"own": "random()"}},
            "over_life": {"size": "own"}, "draw": {"type": "trail"})json",
                  R"("parameters": {"heat": 1})")};
    World world = *World::create({.max_particles = 2000});
    Arena arena{world};
    std::vector<Instance> instances;
};

TEST_F(Snapshot, GivesTheSameFutureInTheSameWorldAndInANewOne) {
    const Bytes bytes = saved(world);
    const Transcript expected = play_on(world, 20);
    const Bytes end = saved(world);
    EXPECT_FALSE(expected.ended.empty());

    ASSERT_TRUE(world.restore(bytes, effects));
    EXPECT_TRUE(world.hits().empty() && world.births().empty() && world.ended().empty());
    expect_same(play_on(world, 20), expected);
    EXPECT_TRUE(saved(world) == end);

    World other = *World::create({.max_particles = 2000, .simd = "scalar"});
    const std::vector again{*compile(effects[1].source()), effects[0]};
    ASSERT_TRUE(other.restore(bytes, again));
    expect_same(play_on(other, 20), expected);
    EXPECT_TRUE(saved(other) == end);
}

TEST_F(Snapshot, ReplayWithoutDrawingGivesTheSameHandles) {
    const Bytes bytes = saved(world);
    (void)world.draw_list({});
    const Instance after_drawing = world.play(effects[0]);
    ASSERT_TRUE(world.restore(bytes));
    EXPECT_EQ(world.play(effects[0]), after_drawing);
}

TEST_F(Snapshot, KeepsAPlayingEffectRatherThanItsEqual) {
    const CompiledEffect equal = *compile(effects[0].source());
    ASSERT_TRUE(world.restore(saved(world), {&equal, 1}));
    ASSERT_NE(world.counts(instances[0]).live, 0U);
    ASSERT_TRUE(world.swap_effect(effects[0], effect_of(R"("name": "other")")));
    EXPECT_EQ(world.counts(instances[0]).live, 0U);
}

TEST_F(Snapshot, BringsBackHandlesAndBodies) {
    const Bytes bytes = saved(world);
    world.kill(instances[0]);
    const Instance later = world.play(effects[0]);
    ASSERT_TRUE(world.bodies().remove(arena.paddle));
    ASSERT_TRUE(world.bodies().add(geometry::Sphere{{0, 5, 0}}));
    ASSERT_TRUE(world.restore(bytes));
    EXPECT_TRUE(world.is_playing(instances[0]));
    EXPECT_FALSE(world.is_playing(later) || world.is_playing(instances[4]));
    EXPECT_EQ(world.bodies().cast({{0, 9, 0}, {0, -9, 0}})->body, arena.paddle);
}

TEST_F(Snapshot, WithAnyByteChangedOrCutIsRefusedAndChangesNothing) {
    const Bytes bytes = saved(world);
    for (std::size_t at = 0; at < bytes.size(); at += at < 64 ? 1 : 37) {
        Bytes damaged = bytes;
        damaged[at] ^= std::byte{1} << at % 8;
        EXPECT_FALSE(world.restore(damaged)) << at;
        EXPECT_FALSE(world.restore(std::span(bytes).first(at))) << at;
    }
    EXPECT_TRUE(saved(world) == bytes);
}

TEST_F(Snapshot, RefusalSaysWhy) {
    const Bytes bytes = saved(world);
    const auto with = [&](std::size_t at) {
        Bytes changed = bytes;
        changed[at] ^= std::byte{2};
        return changed;
    };
    EXPECT_THAT(refusal_to_restore({}), HasSubstr("not a snapshot"));
    EXPECT_THAT(refusal_to_restore(with(9)), HasSubstr("has version 514"));
    EXPECT_THAT(refusal_to_restore(with(bytes.size() - 1)), HasSubstr("checksum"));
    EXPECT_THAT(refusal_to_restore(saved(world, instances[0])), HasSubstr("of one instance"));
    EXPECT_THAT(World().restore(bytes, std::span(effects).last(1)).error().message,
                HasSubstr("needs an effect that was not given"));
    EXPECT_THAT(World::create({.step_rate = 30})->restore(bytes, effects).error().message,
                HasSubstr("made at 60 steps a second, and this world takes 30"));
    EXPECT_THAT(World::create({.max_particles = 3})->restore(bytes, effects).error().message,
                HasSubstr("leaves room for 3"));
    EXPECT_THAT(world.restore(instances[0], saved(world, instances[1])).error().message,
                HasSubstr("another effect"));
    EXPECT_THAT(world.restore(instances[4], bytes).error().message, HasSubstr("stale"));
    EXPECT_TRUE(saved(world) == bytes);
}

TEST_F(Snapshot, DamageWithoutAChecksumIsRefusedOrPlaysOn) {
    const Bytes bytes = saved(world, {.checksum = false});
    std::mt19937 random(1);
    constexpr std::array<std::uint32_t, 7> words{0,          1,          0xffffffff, 0x7f800000,
                                                 0x7f7fffff, 0xff7fffff, 0x4f000000};
    int accepted = 0;
    for (int round = 0; round < 600; ++round) {
        Bytes damaged = bytes;
        const std::uint32_t word =
            round % 2 == 0 ? words[random() % words.size()] : static_cast<std::uint32_t>(random());
        std::memcpy(&damaged[random() % (bytes.size() - 3)], &word, sizeof(word));
        const Bytes before = saved(world);
        if (!world.restore(damaged, effects)) {
            ASSERT_TRUE(saved(world) == before);
            continue;
        }
        ++accepted;
        (void)world.draw_list({});
        world.advance(0.02);
        (void)world.draw_list({});
        const Counts counts = world.counts();
        ASSERT_EQ(counts.spawned, counts.live + counts.died);
    }
    EXPECT_GT(accepted, 100);
    EXPECT_LT(accepted, 590);
}

TEST(Snapshots, WithAWildBodyOrDebtOfChildrenInAParticleAreRefused) {
    World world;
    const Instance instance = world.play(effect_of(R"("name": "child"},
        {"emit": {"bursts": [{}]}, "update": [{"type": "collide", "response": "stick"}],
         "on": [{"event": "flight", "spawn": "child", "rate": 1}])"));
    world.step();
    Bytes bytes;
    ASSERT_TRUE(world.save(instance, bytes, {.checksum = false}));
    ASSERT_TRUE(world.restore(instance, bytes));
    // The one particle ends with the five words of its anchor, and the share that it owes.
    for (const std::size_t words_from_end : {6, 1}) {
        for (const float wild : {1e19F, -1e19F, std::numeric_limits<float>::quiet_NaN()}) {
            Bytes damaged = bytes;
            std::memcpy(&damaged[bytes.size() - words_from_end * sizeof(wild)], &wild,
                        sizeof(wild));
            EXPECT_THAT(world.restore(instance, damaged).error().message,
                        HasSubstr("a particle's numbers are out of range"));
        }
    }
}

TEST(Snapshots, EventsHaveATimeAtTheLeastTimeScale) {
    World world;
    const Instance instance = world.play(effect_of(burst_of(1, R"("report": {"birth": true})")));
    constexpr double least = std::numeric_limits<double>::denorm_min() * 12345;
    ASSERT_TRUE(world.set_time_scale(instance, least));
    Bytes bytes = saved(world, {.checksum = false});
    // The steps that are due stand just before the time scale.
    const auto scale = std::ranges::search(bytes, std::as_bytes(std::span(&least, 1)));
    ASSERT_FALSE(scale.empty());
    const double due = 1;
    std::memcpy(scale.data() - sizeof(due), &due, sizeof(due));
    ASSERT_TRUE(world.restore(bytes));
    world.step();
    ASSERT_EQ(world.births().size(), 1U);
    EXPECT_NEAR(world.births()[0].time, 0, 0.02);
}

TEST_F(Snapshot, OfAnInstanceGoesOnInAnotherWorld) {
    World other;
    const Instance copy = other.play(effects[1], {.user_data = 5});
    take_steps(other, 50);
    ASSERT_TRUE(other.restore(copy, saved(world, instances[1])));
    other.set_detail(0.5F);
    EXPECT_EQ(other.counts().live, world.counts(instances[1]).live);
    EXPECT_EQ(other.particles(copy, 0), world.particles(instances[1], 0));
    other.teleport_to(copy, {});
    world.teleport_to(instances[1], {});
    take_steps(other, 30);
    take_steps(world, 30);
    EXPECT_EQ(other.hash(copy), world.hash(instances[1]));
    other.kill(copy);
    other.step();
    EXPECT_EQ(other.ended()[0].user_data, 5U);
    EXPECT_EQ(other.counts().live, 0U);
}

TEST_F(Snapshot, IsRefusedInsideACallback) {
    Bytes bytes = saved(world);
    std::string message;
    world.set_callback("a", [&](const auto&) {
        message = world.restore(bytes).error().message;
        EXPECT_FALSE(world.save(bytes));
    });
    world.play(effect_of(burst_of(1, R"("update": [{"type": "callback", "name": "a"}])")));
    take_steps(world, 2);
    EXPECT_THAT(message, HasSubstr("inside a callback"));
}

TEST(Snapshots, OfEachPresetComeBackAtEveryMoment) {
    for (const Preset& preset : presets()) {
        const CompiledEffect effect = *read_effect(preset.text);
        World steady;
        World rolled;
        const Instance instance = steady.play(effect);
        rolled.play(effect);
        for (int frame = 0; frame < 8; ++frame) {
            World next;
            const Status status = next.restore(saved(rolled), {&effect, 1});
            ASSERT_TRUE(status) << preset.name << ": " << status.error().text();
            rolled = std::move(next);
            for (World* world : {&steady, &rolled}) {
                world->move_to(instance, {static_cast<float>(frame), 0, 0});
                world->advance(0.23);
            }
        }
        EXPECT_TRUE(saved(rolled) == saved(steady)) << preset.name;
    }
}

// The rows of an ordered emitter creep through its store, and start at 0 after a restore.
TEST(Snapshots, KeepToTheLimitWhenAnInstanceAsksForAGpuThatIsNotThere) {
    const std::array effects{effect_of(burst_of(30, R"("start": {"life": 9})"))};
    World large;
    const Instance full = large.play(effects[0], {.backend = Backend::gpu});
    large.step();
    World small = *World::create({.max_particles = 20});
    const Instance empty = small.play(effects[0], {.backend = Backend::gpu});
    EXPECT_THAT(small.restore(empty, saved(large, full)).error().message, HasSubstr("room for 20"));
    EXPECT_THAT(small.restore(saved(large), effects).error().message, HasSubstr("room for 20"));
}

// A world that has swept many paths sifts them first, and a new one does not.
TEST(Snapshots, Of2dParticlesAmongTiltedBodiesGoOnAlikeInANewWorld) {
    const std::array effects{effect_of(burst_of(600, R"("shape": {"type": "box", "size": [9, 9]},
        "start": {"life": 9, "speed": 90, "spread": 180}, "update": [{"type": "collide", "bounce": 1}])"),
                                       flat)};
    World world;
    (void)*world.bodies().add(geometry::Walls{{}, {10, 10, 10}});
    (void)*world.bodies().add(geometry::Sphere{}, {.rotation = rotation_about({1, 1, 0}, 80)});
    world.play(effects[0]);
    take_steps(world, 9);
    World fresh;
    ASSERT_TRUE(fresh.restore(saved(world), effects));
    take_steps(world, 2);
    take_steps(fresh, 2);
    EXPECT_EQ(fresh.hash(), world.hash());
}

TEST(Snapshots, ChildrenDoNotDependOnWhereTheirParentsAreStored) {
    const CompiledEffect effect = hail_of(3001, R"(, "draw": {"blend": "alpha"})");
    World world;
    world.play(effect);
    take_steps(world, 12);
    World copy;
    ASSERT_TRUE(copy.restore(saved(world), {&effect, 1}));
    take_steps(world, 14);
    take_steps(copy, 14);
    EXPECT_EQ(copy.hash(), world.hash());
}

} // namespace
} // namespace motes::test
