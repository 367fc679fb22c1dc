#pragma once

#include <cmath>

namespace motes::detail {

[[nodiscard]] inline float srgb_from_linear(float linear) {
    if (linear <= 0.0031308F) return 12.92F * linear;
    return static_cast<float>(1.055 * std::pow(double{linear}, 1 / 2.4) - 0.055);
}

} // namespace motes::detail
