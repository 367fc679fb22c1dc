#include "allocation/heap.hpp"
#include "support/effects.hpp"

namespace motes::test {
namespace {

struct JobSize {
    int instances = 1; ///< Of each effect.
    int effects = 1;
    int emitters = 1; ///< In each effect.
};

/// What can be counted of compiling, playing, drawing, saving and restoring.
struct JobCosts {
    std::size_t allocations = 0;
    std::size_t world_bytes = 0;
    std::size_t snapshot_bytes = 0;
    std::size_t profiler_zones = 0;
};

/// Its emitters take turns to need single steps in a prewarm, and no two effects are alike.
CompiledEffect numbered_effect(int number, int emitters) {
    std::string text;
    for (int i = 0; i < emitters; ++i) {
        text += std::string(i == 0 ? "" : "}, {") + R"("prewarm": 0.5, "emit": {"rate": 40}, )" +
                (i % 2 == 0 ? R"("update": ["gravity"])" : R"("update": ["vortex"])") +
                R"(, "start": {"speed": )" + std::to_string(1 + number) + "}";
    }
    return effect_of(text);
}

JobCosts costs_of(const JobSize& size) {
    JobCosts costs;
    const std::size_t before = heap::allocations();
    World world = *World::create({.profiler = {[](void* zones, const char*, const char*) {
                                                   ++*static_cast<std::size_t*>(zones);
                                               },
                                               [](void*) {}, &costs.profiler_zones}});
    for (int number = 0; number < size.effects; ++number) {
        const CompiledEffect effect = numbered_effect(number, size.emitters);
        for (int i = 0; i < size.instances; ++i) world.play(effect);
    }
    world.advance(0.04);
    (void)world.draw_list({});
    std::vector<std::byte> bytes;
    EXPECT_TRUE(world.save(bytes) && world.restore(bytes));
    costs.allocations = heap::allocations() - before;
    costs.world_bytes = world.memory().peak_bytes;
    costs.snapshot_bytes = bytes.size();
    return costs;
}

TEST(Scaling, TenTimesTheJobCostsAtMostAboutTenTimesAsMuch) {
    for (const auto& [small, large] :
         {std::pair<JobSize, JobSize>{{.instances = 500}, {.instances = 5000}},
          {{.effects = 50}, {.effects = 500}},
          {{.instances = 10, .emitters = 25}, {.instances = 10, .emitters = 250}}}) {
        const JobCosts few = costs_of(small);
        const JobCosts many = costs_of(large);
        for (const auto cost : {&JobCosts::allocations, &JobCosts::world_bytes,
                                &JobCosts::snapshot_bytes, &JobCosts::profiler_zones}) {
            EXPECT_GT(few.*cost, 0U);
            EXPECT_LE(many.*cost, 12 * few.*cost)
                << large.instances << " x " << large.effects << " x " << large.emitters;
        }
    }
}

} // namespace
} // namespace motes::test
