#pragma once

#include <motes/value.hpp>

#include <array>
#include <limits>
#include <string>

namespace motes::detail {

/// A number that is drawn evenly from `base` ± `variance`, once for each particle.
struct Varied {
    double base = 0;
    double variance = 0; ///< Never negative.

    [[nodiscard]] double low() const { return base - variance; }
    [[nodiscard]] double high() const { return base + variance; }
    [[nodiscard]] bool is_zero() const { return base == 0 && variance == 0; }
    [[nodiscard]] Varied times(double factor) const;
};

/// The number to six digits, as a person would type it: 0.86 for 0.99000001 - 0.13.
[[nodiscard]] float tidy(double number);

/// The plainest value that gives the same draws, each brought within `min` and `max`: a constant,
/// a range, or an expression if only some draws are out of bounds.
[[nodiscard]] Value to_value(Varied varied, double min = -std::numeric_limits<double>::infinity(),
                             double max = std::numeric_limits<double>::infinity());

/// The draw as a term of an expression.
[[nodiscard]] std::string to_expression(Varied varied);

/// The unit vector at an angle, anticlockwise from +x.
[[nodiscard]] Value direction_of(double degrees);

/// The opaque colour of 8 bits a channel that is nearest, so that it is written as "#rrggbb".
[[nodiscard]] Value color_of(const std::array<double, 3>& channels);

/// True if the value is the same for every particle and at every age.
[[nodiscard]] bool is_constant(const Value& value);

} // namespace motes::detail
