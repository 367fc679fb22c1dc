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

} // namespace motes::bench
