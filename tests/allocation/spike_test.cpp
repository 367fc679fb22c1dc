#include "allocation/heap.hpp"
#include "support/effects.hpp"

namespace motes::test {
namespace {

constexpr std::size_t megabyte = 1U << 20U;

/// A world with a small steady effect, beside a twin that has no spike.
class Spike : public testing::Test {
protected:
    Spike() {
        take_steps(twin, 60);
        run(60);
        before = heap::live_bytes();
    }

    void run(int frames) {
        for (int i = 0; i < frames; ++i) {
            world.step();
            EXPECT_TRUE(!rolls_back || (world.save(bytes) && world.restore(bytes)));
            (void)world.draw_list({});
            most = std::max(most, heap::live_bytes());
        }
    }

    /// Within three seconds of a spike that lasts a few frames.
    void expect_memory_back() {
        run(180);
        bytes.shrink_to_fit();
        EXPECT_GT(most, before + 10 * megabyte);
        EXPECT_LT(heap::live_bytes(), before + megabyte);
        EXPECT_LT(world.particle_bytes(), megabyte);
        take_steps(twin, 180);
        EXPECT_EQ(world.hash(steady), twin.hash(twins));
        run(60);
        const std::size_t allocations = heap::allocations();
        run(150);
        EXPECT_EQ(heap::allocations(), allocations);
    }

    const CompiledEffect fountain = effect_of(
        R"("emit": {"rate": 600}, "start": {"life": 0.5, "speed": 3, "spread": 20}, "draw": {"blend": "alpha"})");
    World world;
    World twin;
    const Instance steady = world.play(fountain);
    const Instance twins = twin.play(fountain);
    bool rolls_back = false;
    std::vector<std::byte> bytes;
    std::size_t before = 0;
    std::size_t most = 0;
};

TEST_F(Spike, OfOneBurstIsGivenBackWhileItsInstanceLives) {
    world.play(effect_of(burst_of(300'000, R"("start": {"life": 0.05, "speed": 1, "spread": 90})")),
               {.keep_alive = true});
    expect_memory_back();
}

TEST_F(Spike, OfParticlesThatDieAtBirthIsGivenBack) {
    world.play(effect_of(burst_of(500'000, R"("start": {"life": 0.001})")));
    expect_memory_back();
}

TEST_F(Spike, WithEventsSubEmittersContactsSortingAndStripsIsGivenBack) {
    world.play(effect_of(burst_of(30'000, R"(
        "start": {"life": 0.05, "speed": 90, "spread": 180}, "report": {"birth": true, "death": true},
        "shape": {"type": "sphere", "radius": 200}, "draw": {"order": "depth"},
        "update": ["contacts", {"type": "collide", "report": true}],
        "on": [{"event": "death", "spawn": "1", "count": 2}]},
        {"start": {"life": 0.05, "speed": 1}, "draw": {"type": "trail"})"),
                         R"("colliders": ["plane"])"));
    expect_memory_back();
}

TEST_F(Spike, OfManyInstancesIsGivenBack) {
    const CompiledEffect pop = effect_of(burst_of(5, R"("start": {"life": 0.05})"));
    for (int i = 0; i < 20'000; ++i) world.play(pop);
    expect_memory_back();
}

TEST_F(Spike, IsGivenBackWhileEachFrameIsRolledBack) {
    rolls_back = true;
    const CompiledEffect pop = effect_of(burst_of(20, R"("start": {"life": 0.05})"));
    for (int i = 0; i < 10'000; ++i) world.play(pop);
    expect_memory_back();
}

TEST_F(Spike, OfEffectsIsGivenBackWhileEachFrameIsRolledBack) {
    rolls_back = true;
    run(120);
    before = heap::live_bytes();
    for (int i = 1; i <= 30; ++i) world.play(effect_of(burst_of(i, R"("start": {"life": 0.05})")));
    const std::size_t with_effects = heap::live_bytes();
    run(180);
    EXPECT_LT(heap::live_bytes(), before + (with_effects - before) / 4);
}

} // namespace
} // namespace motes::test
