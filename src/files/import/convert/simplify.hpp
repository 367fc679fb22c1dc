#pragma once

#include <motes/value.hpp>

#include <span>
#include <utility>
#include <vector>

namespace motes::detail {

/// Some numbers at a time.
struct CurveSample {
    double time = 0;
    std::vector<double> parts{};
};

/// The farthest that any part gets from its first value.
[[nodiscard]] double greatest_change(std::span<const CurveSample> samples);

/// The samples that straight lines need to pass within `tolerance` of them all, by Douglas and
/// Peucker's method. There is at least one, and they are in order of time.
[[nodiscard]] std::vector<CurveSample> simplified(std::span<const CurveSample> samples,
                                                  double tolerance);

/// Drops the keys at either end that only hold a value, since a curve holds its ends by itself.
void drop_held_ends(std::vector<std::pair<float, Value>>& keys);

} // namespace motes::detail
