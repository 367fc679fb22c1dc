#include "import/varied.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace motes::detail {

Varied Varied::times(double factor) const {
    return {base * factor, variance * std::abs(factor)};
}

float tidy(double number) {
    if (std::abs(number) < 1e-6) return 0;
    const std::string text = fmt::format("{:.6g}", number);
    float rounded = 0;
    std::from_chars(text.data(), text.data() + text.size(), rounded);
    return rounded;
}

Value to_value(Varied varied, double min, double max) {
    const float low = tidy(std::clamp(varied.low(), min, max));
    const float high = tidy(std::clamp(varied.high(), min, max));
    if (low == high) return low;
    if (tidy(varied.low()) == low && tidy(varied.high()) == high) return Value::range(low, high);
    if (std::isinf(max)) return fmt::format("max({}, {})", to_expression(varied), min);
    return fmt::format("clamp({}, {}, {})", to_expression(varied), min, max);
}

std::string to_expression(Varied varied) {
    if (varied.variance == 0) return fmt::format("{}", tidy(varied.base));
    return fmt::format("random({}, {})", tidy(varied.low()), tidy(varied.high()));
}

bool is_constant(const Value& value) {
    return value.form == Value::Form::number ||
           (value.form == Value::Form::vector && std::ranges::all_of(value.parts, is_constant));
}

} // namespace motes::detail
