#pragma once

#include "support/dice.hpp"

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <optional>

// MOTES_SEEDS=100-200 runs those seeds in place of the first few.
namespace motes::test {

struct Seeds {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
};

inline std::optional<Seeds> chosen_seeds() {
    const char* text = std::getenv("MOTES_SEEDS");
    if (text == nullptr) return std::nullopt;
    char* end = nullptr;
    const std::uint64_t first = std::strtoull(text, &end, 10);
    return Seeds{first, *end == '-' ? std::strtoull(end + 1, nullptr, 10) : first};
}

/// Reports only the first failure of each seed, as the rest tend to follow from it.
inline void for_each_seed(std::uint64_t usual_count, const std::function<void(Dice& dice)>& check) {
    const Seeds seeds = chosen_seeds().value_or(Seeds{1, usual_count});
    for (std::uint64_t seed = seeds.first; seed <= seeds.last; ++seed) {
        testing::TestPartResultArray failures;
        {
            const testing::ScopedFakeTestPartResultReporter catcher(&failures);
            Dice dice(seed);
            check(dice);
        }
        if (failures.size() == 0) continue;
        ADD_FAILURE() << "MOTES_SEEDS=" << seed << ": " << failures.GetTestPartResult(0);
    }
}

} // namespace motes::test
