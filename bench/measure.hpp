#pragma once

#include "lineup.hpp"

#include <string>
#include <vector>

namespace motes::bench {

struct Plan {
    std::vector<const Entry*> entries{};
    std::vector<std::size_t> sizes{10'000, 100'000, 1'000'000};
    std::vector<std::size_t> gpu_sizes{1'000'000, 10'000'000};
    std::string simd = "best";
    std::size_t rounds = 11;
};

/// One figure of the table.
struct Timing {
    const Entry* entry = nullptr;
    std::size_t size = 0;
    bool draw = false;
    double nanoseconds = 0; ///< For each particle in each step: the median of the rounds.
    double spread = 0;      ///< The rounds' interquartile range, as a share of the median.
};

/// Brings each contender to its steady state, then times every case once a round, in shuffled
/// order. Throws std::runtime_error if a contender's particles are not its scene's.
std::vector<Timing> measure(const Plan& plan);

} // namespace motes::bench
