#pragma once

#include "effect/fault.hpp"
#include "effect/field.hpp"

#include <motes/compiled_effect.hpp>

#include <variant>

namespace motes::detail {

/// The shapes, modules, variables and functions that this library has.
[[nodiscard]] const Catalog& catalog();

/// `compile`, with a fault that a reader can still place in its text. With null for the loaders it
/// only checks the effect: no file is opened, and the result is not fit to play.
[[nodiscard]] std::variant<CompiledEffect, Fault> compile_or_fault(Effect effect,
                                                                   const Loaders* loaders);

/// Likewise, with the fault as an error.
Result<CompiledEffect> compile_or_error(Effect effect, const Loaders* loaders);

} // namespace motes::detail
