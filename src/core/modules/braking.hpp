#pragma once

#include "core/modules/module.hpp"

// What the modules of `Stage::brake` share.
namespace motes::detail::braking {

inline constexpr Field whole{.name = "whole",
                             .type = FieldType::flag,
                             .help = "Acts on the total speed, including what `velocity`, `orbit` "
                                     "and similar modules add, by reducing the particle's own."};

/// The mean of the particle's heading over a step in which it is to lose `loss` of the speed that
/// it has now. It is shorter than 1 where the particle turns round.
[[nodiscard]] inline Vector mean_heading(const Step& step, const Polar& now, Real loss) {
    const Vector first = step.unmoved->velocity();
    const Real last = max(now.length - loss, 0.0F);
    return multiply_add(now.direction, last, first) * inverse_or_zero(length(first) + last);
}

} // namespace motes::detail::braking
