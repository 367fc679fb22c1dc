#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <ctime>
#include <vector>

namespace motes::bench {

/// The processor time of this process, which leaves out the time that it waits for a busy machine.
inline double processor_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// For work that other threads or a GPU share.
inline double wall_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

/// The mean time of some runs of the work.
template <class Work>
double milliseconds_of(const Work& work, int runs = 1, double (*clock)() = processor_seconds) {
    const double start = clock();
    for (int run = 0; run < runs; ++run) work();
    return 1e3 * (clock() - start) / runs;
}

/// The sample that this share of them lie below. There must be some, and the share is below 1.
inline double quantile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    return samples[static_cast<std::size_t>(share * static_cast<double>(samples.size()))];
}

inline double median(const std::vector<double>& samples) {
    return quantile(samples, 0.5);
}

inline double geometric_mean(const std::vector<double>& values) {
    double logs = 0;
    for (const double value : values) logs += std::log(value);
    return std::exp(logs / static_cast<double>(values.size()));
}

/// The median of each round's cost over its base, which cancels what slows both in one round.
inline double median_ratio(std::vector<double> costs, const std::vector<double>& bases) {
    for (std::size_t round = 0; round < costs.size(); ++round) costs[round] /= bases[round];
    return median(costs);
}

} // namespace motes::bench
