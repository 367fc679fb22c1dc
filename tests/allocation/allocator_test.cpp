#include "allocation/heap.hpp"
#include "support/effects.hpp"

#include <motes/presets.hpp>

#include <cstring>

namespace motes::test {
namespace {

/// Hands out one large block bit by bit, so it never calls the C library.
class LinearAllocator {
public:
    [[nodiscard]] Allocator allocator() {
        const auto allocate = [](void* user, std::size_t size, std::size_t alignment) -> void* {
            auto& it = *static_cast<LinearAllocator*>(user);
            void* block = &it.memory_[it.used_ += sizeof size];
            std::size_t left = it.memory_.size() - it.used_;
            if (it.bytes + size > it.limit || std::align(alignment, size, block, left) == nullptr)
                return nullptr;
            std::memcpy(static_cast<std::byte*>(block) - sizeof size, &size, sizeof size);
            it.used_ = it.memory_.size() - left + size;
            it.bytes += size;
            return block;
        };
        const auto free = [](void* user, void* block, std::size_t size, std::size_t) {
            EXPECT_EQ(std::memcmp(static_cast<std::byte*>(block) - sizeof size, &size, sizeof size),
                      0);
            static_cast<LinearAllocator*>(user)->bytes -= size;
        };
        return {allocate, free, this};
    }

    std::size_t bytes = 0;
    std::size_t limit = ~std::size_t{0};

private:
    std::vector<std::byte> memory_ = std::vector<std::byte>(std::size_t{200} << 20U);
    std::size_t used_ = 0;
};

TEST(Allocator, GetsAllOfAWorldsMemoryAndGetsItBack) {
    std::vector<CompiledEffect> effects{
        effect_of(burst_of(300, R"("report": {"birth": true}, "shape": "sphere",
        "update": ["contacts", "gravity", {"type": "collide", "report": true}, {"type": "callback", "name": "a"}])"))};
    for (const Preset& preset : presets()) effects.push_back(*load_preset(preset.name));
    // The programs that take the host's particles are the effect's, and no world's.
    for (World first; const CompiledEffect& effect : effects)
        first.add_particles(first.play(effect), 0, std::array{NewParticle{}});
    const Geometry terrain = geometry::HeightField{2, 2, {0, 0, 0, 0}, 9, 9};
    const Geometry mesh = geometry::TriangleMesh{{{}, {1, 0, 0}, {0, 1, 0}}, {0, 1, 2}};
    const Camera camera = perspective_camera({.eye = {0, -9, 0}, .up = {0, 0, 1}}, {99, 99});
    std::vector<std::byte> bytes;
    bytes.reserve(std::size_t{30} << 20U);
    LinearAllocator arena;
    DrawStorage kept;
    {
        World world = *World::create(
            {.axes = Axes::z_up, .budget = {.sleep_unseen = true}, .allocator = arena.allocator()});
        world.set_callback("a", [](const Chunk&) {});
        const std::size_t before = heap::allocations();
        const bool has_bodies = world.bodies().add(terrain) && world.bodies().add(mesh) &&
                                world.bodies().cast({{1, 1, 5}, {1, 1, -5}});
        world.set_viewers({&camera, 1});
        for (const CompiledEffect& effect : effects) {
            world.set_budget(effect, {.max_instances = 2});
            for (const float y : {0.0F, 1.0F, 2.0F}) {
                const Instance instance =
                    world.play(effect, {.position = {0, y, 0}, .detail = 0.3F, .priority = 1});
                world.add_particles(instance, 0, std::array{NewParticle{}});
                world.set_asleep(instance, y == 2);
            }
        }
        for (int frame = 0; frame < 30; ++frame) {
            world.advance(0.03);
            world.draw_list(kept, camera);
        }
        const bool is_restored = world.save(bytes) && world.restore(bytes) && world.trim();
        world.advance(0.03);
        EXPECT_EQ(heap::allocations(), before);
        EXPECT_TRUE(has_bodies && is_restored);
        EXPECT_EQ(world.memory().bytes, arena.bytes);
        EXPECT_GT(world.memory().bytes, world.particle_bytes());
        EXPECT_GT(world.memory().peak_bytes, world.memory().bytes);
    }
    EXPECT_GT(arena.bytes, kept.bytes());
    kept = {};
    EXPECT_EQ(arena.bytes, 0U);
}

TEST(Allocator, ThatRunsOutDropsParticles) {
    LinearAllocator arena;
    World world = *World::create({.allocator = arena.allocator()});
    const Instance instance =
        world.play(effect_of(R"("emit": {"rate": 60000}, "start": {"life": 99})"));
    take_steps(world, 3);
    arena.limit = arena.bytes + 100'000;
    take_steps(world, 30);
    EXPECT_GT(world.counts(instance).dropped, 20'000U);
    EXPECT_GT(world.counts(instance).live, 3000U);
}

TEST(Trim, GivesBackASpikeAtOnceAndChangesNothing) {
    World world;
    const Instance lasting = world.play(effect_of(R"("emit": {"rate": 60})"));
    take_steps(world, 5);
    EXPECT_FALSE(drawn(world).empty());
    const std::size_t before = world.memory().bytes;
    const Instance spike = world.play(effect_of(burst_of(200'000, R"("report": {"birth": true})")));
    world.step();
    EXPECT_GT(drawn(world).size(), 200'000U);
    world.kill(spike);
    const std::uint64_t hash = world.hash();
    ASSERT_TRUE(world.trim());
    EXPECT_LE(world.memory().bytes, before);
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(drawn(world).size(), world.counts(lasting).live);
}

} // namespace
} // namespace motes::test
