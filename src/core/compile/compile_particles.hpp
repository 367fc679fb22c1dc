#pragma once

#include "core/compile/scopes.hpp"
#include "core/effect/fault.hpp"

#include <optional>

namespace motes::detail {

/// Fills in the emitter's `lean` and `open` programs, and the sizes of the source's attributes.
[[nodiscard]] std::optional<Fault> compile_particles(EmitterSource& source,
                                                     EmitterProgram& emitter);

} // namespace motes::detail
