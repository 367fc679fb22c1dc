#pragma once

#include "files/import/convert/values.hpp"

#include <cmath>
#include <string>
#include <vector>

namespace motes::detail {

/// A cubic Hermite spline, which holds its first and last values outside its keys.
struct Spline {
    struct Key {
        double time = 0;
        double value = 0;
        double in = 0; ///< A slope. If either slope of a piece is infinite, it is a step.
        double out = 0;

        bool operator==(const Key&) const = default;
    };

    std::vector<Key> keys = std::vector<Key>(1); ///< At least one, in order of time.

    [[nodiscard]] static Spline steady(double value) { return {{{0, value}}}; }

    [[nodiscard]] double at(double time) const;
    [[nodiscard]] Spline times(double factor) const;
    [[nodiscard]] Spline plus(double amount) const;
    [[nodiscard]] bool is_flat() const;
    /// Of its keys and of samples between them.
    [[nodiscard]] double low() const;
    [[nodiscard]] double high() const { return -times(-1).low(); }

    /// The plainest value that is the same: a number, or a curve with only the tangents that it
    /// needs. Its keys may lie outside a field's range: see `within`.
    [[nodiscard]] Value to_value(std::string over = {}) const;

    /// With no key outside these.
    [[nodiscard]] Spline within(double least, double most = HUGE_VAL) const;

    bool operator==(const Spline&) const = default;
};

} // namespace motes::detail
