#pragma once

#include "core/compile/scopes.hpp"
#include "core/modules/shape.hpp"

namespace motes::detail {

/// Fills in the emitter's `module_tables`. Each file is read once for the effect.
[[nodiscard]] std::optional<Fault> add_module_tables(EffectProgram& effect, EmitterSource& source,
                                                     const ShapeFiles& files);

} // namespace motes::detail
