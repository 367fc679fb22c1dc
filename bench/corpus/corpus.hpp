#pragma once

#include "lineup.hpp"

namespace motes::bench {

/// Adds an entry for each format that motes imports. Each plays an effect from ../shared/corpus,
/// beside the checkout, and is skipped with a message if that has none.
void add_corpus(std::vector<Entry>& entries);

} // namespace motes::bench
