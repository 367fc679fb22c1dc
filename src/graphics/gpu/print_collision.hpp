#pragma once

#include "core/collide/swept_paths.hpp"

#include <string>

namespace motes::detail {

/// Prints, from the code that the processor runs, how a ball approaches each convex shape and how
/// a particle responds to a hit. shaders/collide.hpp declares what they work on, and calls them.
[[nodiscard]] std::string print_collision(Response response);

} // namespace motes::detail
