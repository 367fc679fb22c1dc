#pragma once

#include "compile/scopes.hpp"
#include "effect/fault.hpp"

#include <optional>

namespace motes::detail {

[[nodiscard]] std::optional<Fault> compile_emission(const EmitterSource& source,
                                                    EmissionProgram& emission);

} // namespace motes::detail
