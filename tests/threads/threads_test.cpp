#include "support/battle.hpp"
#include "support/host.hpp"

#include <atomic>
#include <cfenv>
#include <latch>
#include <set>
#include <thread>

namespace motes::test {
namespace {

using testing::HasSubstr;

/// A thread for each task, all let go at once, and each with a rounding mode of its own.
Jobs jobs_of(std::size_t threads, std::size_t* calls = nullptr) {
    return {threads, [calls](std::size_t count, const Jobs::Task& task) {
                if (calls != nullptr) ++*calls;
                std::latch start(static_cast<std::ptrdiff_t>(count));
                std::vector<std::jthread> running;
                running.reserve(count);
                for (std::size_t i = 0; i < count; ++i) {
                    running.emplace_back([&, i] {
                        std::fesetround(FE_UPWARD);
                        start.arrive_and_wait();
                        task(i);
                    });
                }
            }};
}

Camera camera_above() {
    return orthographic_camera({.height = 40, .forward{-1, -1, -1}}, {100, 100});
}

/// Runs a scene alone and with each of these numbers of threads, between steps and at them.
template <class SetUp>
void expect_same_with_threads(std::initializer_list<std::size_t> counts, SetUp set_up,
                              std::uint32_t max_particles = 16'000'000) {
    const auto run = [&](std::size_t threads, std::size_t& calls) {
        World world =
            *World::create({.max_particles = max_particles, .jobs = jobs_of(threads, &calls)});
        const Arena arena(world);
        set_up(world);
        Transcript transcript;
        for (int frame = 0; frame < 8; ++frame) {
            arena.move(world);
            world.advance(2.5 / 60);
            transcript.note(world, camera_above());
        }
        return std::pair(transcript, saved(world));
    };
    std::size_t calls = 0;
    const auto alone = run(1, calls);
    EXPECT_EQ(calls, 0U);
    for (const std::size_t threads : counts) {
        SCOPED_TRACE(threads);
        calls = 0;
        const auto shared = run(threads, calls);
        EXPECT_GT(calls, 8U);
        expect_same(shared.first, alone.first);
        EXPECT_TRUE(shared.second == alone.second);
    }
}

CompiledEffect spray_of(int count, std::string_view more = R"("update": ["drag"])") {
    return effect_of(
        R"("emit": {"rate": 900, "bursts": [{"count": )" + std::to_string(count) +
        R"(}]}, "duration": 0.2, "report": {"birth": true}, "shape": {"type": "sphere", "radius": 3},
        "start": {"life": {"min": 0.01, "max": 2}, "speed": 4, "spread": 180, "size": 0.2}, )" +
        std::string(more));
}

void play_many(World& world, const CompiledEffect& effect, int count) {
    for (int i = 0; i < count; ++i) {
        const Instance instance =
            world.play(effect, {.position = {static_cast<float>(i % 7), 0, 0}});
        if (i % 11 == 3) world.set_time_scale(instance, 2.3);
        if (i % 13 == 5) world.set_time_scale(instance, 0.4);
        if (i % 17 == 7) world.kill(instance);
    }
}

TEST(Threads, SplitAnEmitterThatCollidesAndHasChildren) {
    const CompiledEffect effect = hail_of(20'000);
    expect_same_with_threads({2, 3, 8}, [&](World& world) { world.play(effect); });
}

TEST(Threads, SplitAnEmitterThatKeepsItsOrderAndIsSorted) {
    const CompiledEffect sorted =
        hail_of(20'000, R"(, "draw": {"blend": "alpha", "order": "depth"})");
    const CompiledEffect ordered =
        spray_of(20'000, R"("draw": {"blend": "alpha", "type": "mesh", "mesh": "builtin:cube"})");
    expect_same_with_threads({5}, [&](World& world) {
        world.play(sorted);
        world.play(ordered);
    });
}

TEST(Threads, SplitAListThatIsStreamedFromAnOddRecord) {
    const CompiledEffect one = effect_of(burst_of(1, R"("start": {"life": 9})"));
    const CompiledEffect many =
        effect_of(burst_of(200'001, R"("start": {"life": 9, "speed": 1, "spread": 90})"));
    expect_same_with_threads({3}, [&](World& world) {
        world.play(one);
        world.play(many);
    });
}

TEST(Threads, SplitContacts) {
    const CompiledEffect effect = effect_of(
        burst_of(18'000, R"("shape": {"type": "disc", "radius": 60}, "update": ["contacts", "drag"],
        "start": {"life": 9, "size": {"choose": [0.1, 1]}})"),
        flat);
    expect_same_with_threads({2, 7}, [&](World& world) { world.play(effect); });
}

TEST(Threads, ShareInstances) {
    const CompiledEffect plain = spray_of(40);
    const CompiledEffect parent = hail_of(60, R"(, "draw": {"blend": "alpha", "order": "depth"})");
    const CompiledEffect strips = spray_of(9, R"("draw": {"type": "ribbon"})");
    expect_same_with_threads({2, 4, 6, 8}, [&](World& world) {
        play_many(world, plain, 150);
        play_many(world, parent, 60);
        play_many(world, strips, 90);
    });
}

TEST(Threads, MeetTheWorldsLimitInTheSameOrder) {
    const CompiledEffect plain = spray_of(40);
    const CompiledEffect parent = hail_of(60);
    expect_same_with_threads(
        {3},
        [&](World& world) {
            play_many(world, parent, 60);
            play_many(world, plain, 200);
        },
        18'000);
}

TEST(Threads, LeaveTheHostsCodeOnItsThread) {
    std::set<std::thread::id> seen;
    const CompiledEffect effect =
        spray_of(60, R"("update": [{"type": "callback", "name": "lift"}])");
    const CompiledEffect large =
        spray_of(20'000, R"("update": [{"type": "callback", "name": "lift"}, "noise"])");
    const CompiledEffect colliding = spray_of(60, R"("update": ["collide"])");
    expect_same_with_threads({4}, [&](World& world) {
        world.set_callback("lift", [&](const auto& chunk) {
            seen.insert(std::this_thread::get_id());
            for (float& y : chunk.velocity.y) y += 1;
        });
        ASSERT_TRUE(world.bodies().set_sweeper(
            [&](auto, auto) { seen.insert(std::this_thread::get_id()); }));
        play_many(world, effect, 70);
        play_many(world, colliding, 70);
        world.play(large);
    });
    EXPECT_EQ(seen, std::set{std::this_thread::get_id()});
}

TEST(Threads, DrawListStaysAsItIsWhileTheNextFrameIsSimulated) {
    World world = *World::create({.jobs = jobs_of(2)});
    const Instance instance = world.play(spray_of(20'000));
    world.step();
    const std::vector<std::byte> before = saved(world);
    const Batch& batch = world.draw_list({}).batches[0];
    const std::size_t expected = Transcript::digest(batch);
    std::atomic<bool> done = false;
    const std::jthread renderer([&] {
        do {
            EXPECT_EQ(Transcript::digest(batch), expected);
        } while (!done);
    });
    world.advance(0.1);
    EXPECT_TRUE(world.bounds(instance));
    EXPECT_TRUE(world.restore(before));
    world.kill(instance);
    world.step();
    done = true;
}

TEST(Threads, SeparateWorldsShareAnEffectAndNothingElse) {
    const CompiledEffect effect = hail_of(300);
    std::array<std::vector<std::byte>, 3> bytes;
    {
        std::vector<std::jthread> games;
        games.reserve(bytes.size());
        for (std::vector<std::byte>& result : bytes) {
            games.emplace_back([&] {
                World world;
                const Arena arena(world);
                world.play(effect);
                take_steps(world, 30);
                (void)world.draw_list({});
                result = saved(world);
            });
        }
    }
    EXPECT_TRUE(bytes[0] == bytes[1] && bytes[1] == bytes[2]);
}

TEST(Threads, CountOutOfRangeIsRefused) {
    for (const std::size_t threads : {0, 257}) {
        EXPECT_THAT(World::create({.jobs = {threads}}).error().message, HasSubstr("jobs.threads"));
    }
}

class AtEachThreadCount : public testing::TestWithParam<std::size_t> {
protected:
    /// It has enough instances to share.
    World start(std::string_view simd = "best") {
        World world = *World::create({.simd = std::string(simd), .jobs = jobs_of(GetParam())});
        const Arena arena(world);
        for (int i = 0; i < 36; ++i) instance = world.play(effect);
        return world;
    }

    static Transcript run(World& world, int steps) {
        Transcript transcript;
        for (int i = 0; i < steps; i += 10) {
            world.advance(10.0 / 60);
            transcript.note(world);
        }
        return transcript;
    }

    const CompiledEffect effect = hail_of(12);
    Instance instance;
};

INSTANTIATE_TEST_SUITE_P(, AtEachThreadCount, testing::Range<std::size_t>(1, 9),
                         testing::PrintToStringParamName());

TEST_P(AtEachThreadCount, OneHashAtEachHostRateOnEachTarget) {
    World alone;
    const Arena arena(alone);
    for (int i = 0; i < 36; ++i) alone.play(effect);
    take_steps(alone, 30);
    const std::vector<std::string_view> targets = simd_targets();
    for (std::size_t i = 0; i < host_rates.size(); ++i) {
        World world = start(targets[(i + GetParam()) % targets.size()]);
        Host(host_rates[i]).run_to(world, 0.5);
        EXPECT_EQ(world.hash(), alone.hash()) << host_rates[i];
    }
}

TEST_P(AtEachThreadCount, RestoringAndSeekingGiveTheSameBytesAndEvents) {
    World world = start();
    run(world, 60);
    const std::vector<std::byte> at_one = saved(world);
    const Transcript first = run(world, 60);
    const std::vector<std::byte> at_two = saved(world);
    const std::vector<std::byte> instance_at_two = saved(world, instance);
    EXPECT_GT(first.events.size(), 100U);

    ASSERT_TRUE(world.restore(at_one));
    EXPECT_TRUE(saved(world) == at_one);
    expect_same(run(world, 60), first);
    EXPECT_TRUE(saved(world) == at_two);

    ASSERT_TRUE(world.restore(at_one));
    ASSERT_TRUE(world.seek(instance, 2));
    EXPECT_TRUE(saved(world, instance) == instance_at_two);
    ASSERT_TRUE(world.seek(instance, 1));
    expect_same(run(world, 60), first);
}

} // namespace
} // namespace motes::test
