#pragma once

#include <cstddef>

namespace motes::bench {

/// Playing and killing this many instances of ten effects, against as many of one.
void print_plays_table(std::size_t instances, std::size_t rounds);

/// Restoring a world of 100 effects, and one of 2,000.
void print_restores_table(std::size_t rounds);

} // namespace motes::bench
