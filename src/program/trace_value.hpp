#pragma once

#include "effect/field.hpp"
#include "program/scope.hpp"

#include <motes/value.hpp>

namespace motes::detail {

/// Records the ops of a value that has been validated. The result has the size that the field's
/// type calls for, and lies in the field's range unless it is a NaN.
[[nodiscard]] Parts trace_value(const Value& value, const Field& field, const Place& place,
                                Scope& scope);

} // namespace motes::detail
