#pragma once

#include "common/game.hpp"

namespace demos::racer {

/// Gives the world the code that assets/trail.json names.
void add_trail_callbacks(World& world, std::uint64_t seed);

} // namespace demos::racer
