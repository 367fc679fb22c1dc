#include "allocation/heap.hpp"
#include "support/host.hpp"

#include <motes/presets.hpp>

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(SteadyFrame);

/// Expects allocations on the way to the steady state, which shows that they are counted.
void expect_none_once_steady(World& world, Host& host, const Host::Hook& game = {}) {
    const Host::Hook draw = [&](double) { (void)world.draw_list({}); };
    const std::size_t at_start = heap::allocations();
    host.run_to(world, 12, game, draw);
    const std::size_t when_steady = heap::allocations();
    host.run_to(world, 16, game, draw);
    const std::size_t at_end = heap::allocations();
    EXPECT_GT(when_steady, at_start);
    EXPECT_EQ(at_end, when_steady);
}

TEST_P(SteadyFrame, OfTheFountainAllocatesNothing) {
    world.play(*load_effect(MOTES_SOURCE_DIR "/bench/fountain.json"));
    expect_none_once_steady(world, host);
}

TEST_P(SteadyFrame, OfThePresetsAllocatesNothing) {
    for (const Preset& preset : presets()) world.play(*read_effect(preset.text));
    expect_none_once_steady(world, host);
}

TEST_P(SteadyFrame, WithCollisionContactsEventsAndCallbacksAllocatesNothing) {
    std::vector<Body> boxes;
    boxes.reserve(40);
    for (int i = 0; i < 40; ++i) boxes.push_back(*world.bodies().add(geometry::Box{}));
    world.set_callback("shrink",
                       for_each_particle([](ChunkParticle& particle) { particle.size *= 0.99F; }));
    world.play(effect_of(
        R"("emit": {"bursts": [{"count": 300, "every": 0.5}]}, "report": {"birth": true, "death": true}, "start": {"speed": 9, "spread": 90},
        "update": ["gravity", "contacts", {"type": "callback", "name": "shrink"}, {"type": "collide", "report": true}],
        "on": [{"event": "death", "spawn": "1"}]}, {)",
        R"("colliders": ["plane"])"));
    expect_none_once_steady(world, host, [&](double time) {
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const double angle = time * static_cast<double>(i % 3) + static_cast<double>(i);
            (void)world.bodies().move_to(boxes[i], {static_cast<float>(5 * std::sin(angle)), 2,
                                                    static_cast<float>(5 * std::cos(angle))});
        }
    });
}

TEST_P(SteadyFrame, WithInstancesComingAndGoingAllocatesNothing) {
    const CompiledEffect shot = effect_of(burst_of(50, R"("start": {"life": 0.3})"));
    for (int i = 0; i < 8; ++i) world.play(shot);
    expect_none_once_steady(world, host, [&](double) {
        for (std::size_t i = 0; i < world.ended().size(); ++i) world.play(shot);
    });
}

TEST(Rollback, AllocatesNothingOnceSteady) {
    const CompiledEffect spray = effect_of(R"("emit": {"rate": "r"}, "report": {"birth": true})",
                                           R"("parameters": {"r": 90})");
    const CompiledEffect shot = effect_of(burst_of(50, R"("start": {"life": 0.3})"));
    World world;
    ASSERT_TRUE(world.bodies().add(geometry::Plane{}));
    ASSERT_TRUE(world.bodies().add(geometry::TriangleMesh{
        .vertices = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, .indices = {0, 1, 2}}));
    const Instance first = world.play(spray);
    for (int i = 0; i < 50; ++i) world.play(spray);
    std::vector<std::byte> of_world;
    std::vector<std::byte> of_instance;
    const auto allocations_in = [&](int rounds) {
        const std::size_t before = heap::allocations();
        for (int i = 0; i < rounds; ++i) {
            world.kill(world.play(shot));
            world.play(shot);
            world.add_particles(first, 0, std::array{NewParticle{}});
            EXPECT_TRUE(world.save(of_world) && world.save(first, of_instance));
            take_steps(world, 3);
            EXPECT_TRUE(world.restore(of_world, {&shot, 1}) && world.restore(first, of_instance));
            take_steps(world, 4);
        }
        return heap::allocations() - before;
    };
    EXPECT_GT(allocations_in(100), 0U);
    EXPECT_EQ(allocations_in(50), 0U);
}

} // namespace
} // namespace motes::test
