#pragma once

#include "program/op.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace motes::detail {

/// The limit of `WorldInputs::time_lapse`.
inline constexpr double most_time_lapse = 1e6;

/// The whole steps that are due once `steps` of time have gone by.
inline std::uint32_t whole_steps(double steps) {
    return static_cast<std::uint32_t>(std::max(0.0, steps + step_tolerance));
}

/// A time in steps, put on the step that it is due at if it is that near to one.
inline double snapped(double steps) {
    constexpr double rounder = 0x1.8p52; // A sum with it has no bits after the point.
    const double whole = steps + rounder - rounder;
    return std::abs(steps - whole) <= step_tolerance ? whole : steps;
}

} // namespace motes::detail
