#pragma once

#include "graphics/bake/pre_simulation.hpp"

namespace motes::bake {

/// The public `find_unbounded_emitter`, which can be cut short.
[[nodiscard]] std::optional<Error> find_unbounded_emitter(const Take& take, double seconds,
                                                          const ShouldContinue& should_continue);

} // namespace motes::bake
