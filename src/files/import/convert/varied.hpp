#pragma once

#include "files/import/convert/values.hpp"

#include <limits>

namespace motes::detail {

/// A number that is drawn evenly from `base` ± `variance`, once for each particle.
struct Varied {
    double base = 0;
    double variance = 0; ///< Never negative.

    [[nodiscard]] double low() const { return base - variance; }
    [[nodiscard]] double high() const { return base + variance; }
    [[nodiscard]] MinMax range() const { return {low(), high()}; }
    [[nodiscard]] bool is_zero() const { return base == 0 && variance == 0; }
    [[nodiscard]] Varied times(double factor) const;
};

/// The plainest value that gives the same draws, each brought within `min` and `max`: a constant,
/// a range, or an expression if only some draws are out of bounds.
[[nodiscard]] Value to_value(Varied varied, double min = -std::numeric_limits<double>::infinity(),
                             double max = std::numeric_limits<double>::infinity());

} // namespace motes::detail
