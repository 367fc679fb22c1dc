#pragma once

#include "stopwatch.hpp"
#include "table.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

namespace motes::bench {

using Work = std::function<void()>;

/// Times the works in turn. Gives the first one's median in ms, and then for each of the others the
/// median of its time over the first one's in the same round.
inline std::vector<double> compare_in_turn(std::size_t rounds, double (*clock)(),
                                           std::span<const Work> works) {
    constexpr int repeats = 5;
    std::vector<std::vector<double>> samples(works.size());
    for (std::size_t round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < works.size(); ++i) {
            works[i]();
            const double time = milliseconds_of(works[i], repeats, clock);
            samples[i].push_back(time / (i == 0 ? 1 : samples[0].back()));
        }
    }
    std::vector<double> medians(works.size());
    std::ranges::transform(samples, medians.begin(), median);
    return medians;
}

} // namespace motes::bench
