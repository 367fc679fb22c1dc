#pragma once

#include <cstddef>

namespace motes::bench {

/// Times two of the demos beside the bare engine on the same work. Throws std::runtime_error if
/// they do not end with the same particles.
void print_games_table(std::size_t rounds);

} // namespace motes::bench
