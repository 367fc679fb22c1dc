#pragma once

#include "program/scope.hpp"

#include <string_view>

namespace motes::detail {

/// Parses an expression, and records its ops as it goes. A fault has the byte at which it starts.
[[nodiscard]] Parts trace_expression(std::string_view text, const Place& place, Scope& scope);

} // namespace motes::detail
