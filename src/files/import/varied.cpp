#include "files/import/varied.hpp"

#include "core/effect/from_chars.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes::detail {

Varied Varied::times(double factor) const {
    return {base * factor, variance * std::abs(factor)};
}

float tidy(double number) {
    if (std::abs(number) < 1e-6) return 0;
    const std::string text = fmt::format("{:.6g}", number);
    float rounded = 0;
    from_chars(text.data(), text.data() + text.size(), rounded);
    return rounded;
}

Value to_value(Varied varied, double min, double max) {
    const float low = tidy(std::clamp(varied.low(), min, max));
    const float high = tidy(std::clamp(varied.high(), min, max));
    if (low == high) return low;
    if (tidy(varied.low()) == low && tidy(varied.high()) == high) return Value::range(low, high);
    if (std::isinf(max)) return fmt::format("max({}, {})", to_expression(varied), tidy(min));
    return fmt::format("clamp({}, {}, {})", to_expression(varied), min, max);
}

std::string to_expression(Varied varied) {
    if (varied.variance == 0) return fmt::format("{}", tidy(varied.base));
    return fmt::format("random({}, {})", tidy(varied.low()), tidy(varied.high()));
}

Value direction_of(double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return {tidy(std::cos(angle)), tidy(std::sin(angle)), 0};
}

Value color_of(const std::array<double, 3>& channels) {
    const auto channel = [&](std::size_t index) {
        const double level = std::clamp(channels[index], 0.0, 1.0) * 255;
        return static_cast<float>(std::round(level)) / 255;
    };
    return Color{channel(0), channel(1), channel(2), 1};
}

bool is_constant(const Value& value) {
    return value.form == Value::Form::number ||
           (value.form == Value::Form::vector && std::ranges::all_of(value.parts, is_constant));
}

} // namespace motes::detail
