#include "files/import/convert/values.hpp"

#include "core/effect/from_chars.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail {

float tidy(double number) {
    if (std::abs(number) < 1e-6) return 0;
    const std::string text = fmt::format("{:.6g}", number);
    float rounded = 0;
    from_chars(text.data(), text.data() + text.size(), rounded);
    return rounded;
}

float coarse(double number) {
    if (std::abs(number) < 1e-6) return 0;
    double unit = 1;
    while (std::abs(number) * unit < 1000) unit *= 10;
    return tidy(std::round(number * unit) / unit);
}

Value direction_of(double degrees) {
    const double angle = degrees * one_degree;
    return {tidy(std::cos(angle)), tidy(std::sin(angle)), 0};
}

bool is_constant(const Value& value) {
    return value.form == Value::Form::number ||
           (value.form == Value::Form::vector && std::ranges::all_of(value.parts, is_constant));
}

Value range_value(MinMax range) {
    const auto [low, high] = std::minmax({tidy(range.min), tidy(range.max)});
    return low == high ? Value(low) : Value::range(low, high);
}

std::string term(double number) {
    return fmt::format("{}", tidy(number));
}

std::string term(MinMax range) {
    const auto [low, high] = std::minmax({tidy(range.min), tidy(range.max)});
    return low == high ? term(low) : fmt::format("random({}, {})", low, high);
}

std::string term(const Value& constant) {
    if (constant.parts.empty()) return fmt::format("{}", constant.number);
    std::string list;
    for (const Value& part : constant.parts)
        list += fmt::format("{}{}", list.empty() ? "" : ", ", tidy(part.number));
    return fmt::format("vec{}({})", constant.parts.size(), list);
}

bool has_module(const Emitter& emitter, std::string_view type) {
    return std::ranges::count(emitter.update, type, &Module::type) != 0;
}

} // namespace motes::detail
