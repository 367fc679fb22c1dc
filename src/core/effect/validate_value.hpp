#pragma once

#include "core/effect/fault.hpp"
#include "core/effect/field.hpp"

#include <motes/value.hpp>

#include <string_view>

namespace motes::detail {

/// What depends on where in an effect a value stands.
struct ValueRules {
    bool flat = false;     ///< The effect is 2D.
    bool constant = false; ///< Only numbers, vectors and colours will do.
    /// If not empty, a curve with no "over" has no time to run along, and this says so.
    std::string_view no_curve_time{};
};

/// Checks a value's form, limits and constants. The fault's path starts from the value.
[[nodiscard]] Finding validate_value(const Value& value, const Field& field,
                                     const ValueRules& rules);

/// Checks that a number is finite and in the field's range.
[[nodiscard]] Finding validate_number(double number, const Field& field);

/// Checks that a list or a map is within the field's limit.
[[nodiscard]] Finding validate_length(const Field& field, std::size_t length);

} // namespace motes::detail
