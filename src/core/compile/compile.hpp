#pragma once

#include "core/effect/field.hpp"

#include <motes/compiled_effect.hpp>

namespace motes::detail {

struct SourceText;

/// The shapes, modules, variables and functions that this library has.
[[nodiscard]] const Catalog& catalog();

/// `compile`. With null for the loaders it only checks the effect: no file is opened, and the
/// result is not fit to play.
Result<CompiledEffect> compile_or_error(Effect effect, const Loaders* loaders,
                                        const SourceText* from = nullptr);

} // namespace motes::detail
