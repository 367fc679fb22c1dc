#pragma once

#include "results.hpp"

namespace motes::bench {

/// Prints, as Markdown, the ratios between the cases that ran, and then each one's speed against
/// that in the other revision.
void print_ratios(const Plan& plan, const Results& results);

} // namespace motes::bench
