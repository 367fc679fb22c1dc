#pragma once

#include "core/compile/scopes.hpp"
#include "core/effect/fault.hpp"

#include <optional>

namespace motes::detail {

[[nodiscard]] std::optional<Fault> compile_emission(const EmitterSource& source,
                                                    EmissionProgram& emission);

} // namespace motes::detail
