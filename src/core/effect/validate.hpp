#pragma once

#include "core/effect/fault.hpp"
#include "core/effect/field.hpp"

#include <motes/effect.hpp>

#include <optional>

namespace motes::detail {

/// The first fault that can be found without compiling: limits, names, kinds and their settings,
/// the form of each value, and constants outside their field's range. The compiler finds the rest:
/// expressions, the sizes of values, and names that clash with built-in ones.
[[nodiscard]] std::optional<Fault> validate(const Effect& effect, const Catalog& catalog);

} // namespace motes::detail
