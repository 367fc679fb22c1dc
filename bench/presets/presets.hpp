#pragma once

#include "measure.hpp"

namespace motes::bench {

/// Each preset as many instances, against the same particles in one. Throws std::runtime_error if
/// the two do not hold about as many.
void print_presets_table(const Plan& plan);

} // namespace motes::bench
