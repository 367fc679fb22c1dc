#include "support/arranged_effect.hpp"
#include "support/host.hpp"

namespace motes::test {
namespace {

TEST(Determinism, OrdersBrakesFieldsAndTangentsGiveOneHash) {
    const CompiledEffect effect = arranged_effect();
    const auto hash = [&](std::string_view simd, int rate) {
        World world = *World::create({.simd = std::string(simd)});
        world.play(effect, {.seed = 5});
        Host(rate).run_to(world, 1, {}, [&](double) { (void)world.draw_list({}); });
        return world.hash();
    };
    const std::uint64_t expected = hash("scalar", 60);
    for (const std::string_view simd : simd_targets()) {
        for (const int rate : host_rates)
            EXPECT_EQ(hash(simd, rate), expected) << simd << " at " << rate;
    }
}

} // namespace
} // namespace motes::test
