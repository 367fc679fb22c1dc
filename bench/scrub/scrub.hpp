#pragma once

#include <cstddef>

namespace motes::bench {

/// Times the editor's slowest scrub and edit within the first 5 seconds of each preset, and prints
/// the medians of the rounds as Markdown.
void print_scrub_table(std::size_t rounds);

} // namespace motes::bench
