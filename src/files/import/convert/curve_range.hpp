#pragma once

#include "files/import/convert/spline.hpp"

#include <algorithm>

namespace motes::detail {

/// Each particle makes one draw between two splines, which may be the same.
struct CurveRange {
    Spline low{};
    Spline high{};

    [[nodiscard]] static CurveRange steady(double value) {
        return {Spline::steady(value), Spline::steady(value)};
    }

    [[nodiscard]] bool is_random() const {
        return low != high && low.to_value() != high.to_value();
    }
    [[nodiscard]] bool is_curve() const { return !low.is_flat() || !high.is_flat(); }
    [[nodiscard]] bool is_constant() const { return !is_curve() && !is_random(); }
    [[nodiscard]] bool is(double value) const;
    [[nodiscard]] double least() const { return std::min(low.low(), high.low()); }
    [[nodiscard]] double most() const { return std::max(low.high(), high.high()); }
    [[nodiscard]] double mean() const;

    [[nodiscard]] CurveRange times(double factor) const {
        return {low.times(factor), high.times(factor)};
    }
    /// With no key outside these.
    [[nodiscard]] CurveRange within(double least, double most = HUGE_VAL) const {
        return {low.within(least, most), high.within(least, most)};
    }
    /// With its times from 0 to 1 moved to these.
    [[nodiscard]] CurveRange between(double first, double last) const;
    /// Halfway between the two, for what an engine draws anew in each frame.
    [[nodiscard]] CurveRange averaged() const;

    [[nodiscard]] Value to_value(const std::string& over = {}) const;
};

} // namespace motes::detail
