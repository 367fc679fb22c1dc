#include "fuzz/mutator.hpp"
#include "fuzz/targets.hpp"

#include <gtest/gtest.h>

namespace motes::fuzz {
namespace {

TEST(Fuzzing, EverySeedLoadsAndPlays) {
    for (const Target& target : targets()) {
        const std::vector<std::string> seeds = target.seeds();
        EXPECT_GE(seeds.size(), 3U) << target.name;
        for (const std::string& seed : seeds) EXPECT_TRUE(target.run(seed)) << seed;
    }
}

TEST(Fuzzing, MutatedSeedsGetPastTheParserAndBreakNoPromise) {
    constexpr unsigned tries = 100;
    for (const Target& target : targets()) {
        const std::vector<std::string> seeds = target.seeds();
        Mutator mutator(seeds);
        unsigned loaded = 0;
        for (unsigned i = 0; i < tries; ++i) {
            const std::string& seed = seeds[i % seeds.size()];
            std::string input = seed;
            mutator.mutate(input, i);
            EXPECT_NO_THROW(loaded += input != seed && target.run(input) ? 1 : 0) << input;
        }
        EXPECT_GT(loaded, tries / 10) << target.name;
        EXPECT_LT(loaded, tries) << target.name;
    }
}

} // namespace
} // namespace motes::fuzz
