#pragma once

#include <cstddef>

namespace motes::bench {

/// Plays each scene of bench/godot as 100 instances, in godot3-runner and as its import. It is
/// skipped with a message if godot3-runner or xvfb-run is missing.
void print_godot_table(std::size_t rounds);

} // namespace motes::bench
