#pragma once

#include <cstddef>
#include <string>

namespace motes::bench {

inline constexpr std::size_t peak_size = 4'000'000;

struct Peak {
    std::size_t size = 0;
    double bytes = 0;

    [[nodiscard]] double bytes_each() const { return bytes / static_cast<double>(size); }
};

/// Grows the fountain from nothing to `size` in a child process, without draw data. Gives its peak
/// of resident memory, less that of a child whose fountain is dry. Call it before any thread
/// starts. Throws std::runtime_error if a child fails.
Peak measure_peak(std::size_t size, const std::string& simd);

inline constexpr int seconds_after_spike = 10;

struct Footprint {
    double resident_bytes = 0;
    double particle_bytes = 0;
};

/// The memory of a world in which a small fountain plays on, beyond what it was before a burst.
struct Spike {
    std::size_t size = 0;
    Footprint during{};
    Footprint after{}; ///< `seconds_after_spike` after the burst's instance has ended.
};

/// Plays a burst of `size` in this process, with draw data. Call it before anything else has freed
/// much memory. Throws std::runtime_error if the burst is not born whole, or does not end.
Spike measure_spike(std::size_t size, const std::string& simd);

} // namespace motes::bench
