#pragma once

#include "effect/fault.hpp"
#include "effect/field.hpp"

#include <motes/compiled_effect.hpp>

#include <variant>

namespace motes::detail {

/// The shapes, modules, variables and functions that this library has.
[[nodiscard]] const Catalog& catalog();

/// `compile`, with a fault that a reader can still place in its text.
[[nodiscard]] std::variant<CompiledEffect, Fault> compile_or_fault(Effect effect);

} // namespace motes::detail
