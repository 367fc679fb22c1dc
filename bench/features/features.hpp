#pragma once

#include "lineup.hpp"

namespace motes::bench {

/// Adds an entry for each module, shape and draw type in the field tables: the fountain, changed as
/// bench/features.json says. Throws std::runtime_error if that file lacks one.
void add_features(std::vector<Entry>& entries);

} // namespace motes::bench
