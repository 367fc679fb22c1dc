#pragma once

#include "engine.hpp"

#include <optional>
#include <string>
#include <vector>

namespace motes::bench {

struct Plan {
    std::vector<const Entry*> entries{};
    std::vector<std::size_t> sizes{}; ///< In place of each contender's own, if there are any.
    std::string simd = "best";
    std::size_t rounds = 11;
    std::optional<Revision> against{};
    std::vector<std::string_view> workload_groups{}; ///< The rows of the table of real effects.

    [[nodiscard]] std::vector<std::size_t> sizes_or(const std::vector<std::size_t>& own) const {
        return sizes.empty() ? own : sizes;
    }
};

/// One figure of a table.
struct Timing {
    const Entry* entry = nullptr;
    std::size_t size = 0; ///< 0 if the scene decides its own count.
    bool draw = false;
    std::size_t live = 0;
    double nanoseconds = 0;          ///< For each particle in each step: the median of the rounds.
    double spread = 0;               ///< The rounds' interquartile range, as a share of the median.
    double revision_nanoseconds = 0; ///< In `Plan::against`; 0 if that did not run it.
    double speedup = 0;              ///< The median of each round's cost there over that here.
    Remarks remarks{};
};

/// Brings each contender to its steady state, then times every case once a round, in shuffled
/// order, next to the same case in the other revision. Throws std::runtime_error if a contender's
/// particles are not its scene's.
std::vector<Timing> measure(const Plan& plan);

} // namespace motes::bench
