#include "files/import/convert/varied.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail {

Varied Varied::times(double factor) const {
    return {base * factor, variance * std::abs(factor)};
}

Value to_value(Varied varied, double min, double max) {
    const float low = tidy(std::clamp(varied.low(), min, max));
    const float high = tidy(std::clamp(varied.high(), min, max));
    if (low == high) return low;
    if (tidy(varied.low()) == low && tidy(varied.high()) == high) return Value::range(low, high);
    if (std::isinf(max)) return fmt::format("max({}, {})", term(varied.range()), tidy(min));
    return fmt::format("clamp({}, {}, {})", term(varied.range()), min, max);
}

} // namespace motes::detail
