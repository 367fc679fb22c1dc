#pragma once

#include "core/effect/field.hpp"
#include "core/program/scope.hpp"

#include <motes/value.hpp>

#include <string_view>

namespace motes::detail {

/// Parses an expression, and records its ops as it goes. A fault has the byte at which it starts.
[[nodiscard]] Parts trace_expression(std::string_view text, const Place& place, Scope& scope);

/// Records the ops of a value that has been validated. The result has the size that the field's
/// type calls for, and lies in the field's range unless it is a NaN.
[[nodiscard]] Parts trace_value(const Value& value, const Field& field, const Place& place,
                                Scope& scope);

} // namespace motes::detail
