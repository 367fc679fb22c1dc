#pragma once

#include "graphics/bake/pre_simulation.hpp"

namespace motes::bake {

/// The public `find_runaway`, which can be cut short.
[[nodiscard]] std::optional<Error> find_runaway(const Take& take, double seconds,
                                                const GoOn& go_on);

} // namespace motes::bake
