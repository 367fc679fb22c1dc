#pragma once

#include <motes/effect.hpp>

#include <numbers>
#include <string>
#include <string_view>

namespace motes::detail {

/// In radians.
inline constexpr double one_degree = std::numbers::pi / 180;

/// Two numbers between which one is drawn evenly. Either may be the greater.
struct MinMax {
    double min = 0;
    double max = 0;

    [[nodiscard]] bool varies() const { return min != max; }
    [[nodiscard]] MinMax times(double factor) const { return {min * factor, max * factor}; }
    bool operator==(const MinMax&) const = default;
};

/// The number to six digits, as a person would type it: 0.86 for 0.99000001 - 0.13.
[[nodiscard]] float tidy(double number);

/// To four digits: an editor's handles are dragged, and give more than anyone meant.
[[nodiscard]] float coarse(double number);

/// A number if the two ends are the same.
[[nodiscard]] Value range_value(MinMax range);

/// A number, a draw or a constant, as a term of an expression: "2", "random(1, 2)" or "vec2(1, 0)".
[[nodiscard]] std::string term(double number);
[[nodiscard]] std::string term(MinMax range);
[[nodiscard]] std::string term(const Value& constant);

/// The unit vector at an angle, anticlockwise from +x.
[[nodiscard]] Value direction_of(double degrees);

/// True if the value is the same for every particle and at every age.
[[nodiscard]] bool is_constant(const Value& value);

[[nodiscard]] bool has_module(const Emitter& emitter, std::string_view type);

} // namespace motes::detail
