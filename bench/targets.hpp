#pragma once

#include "results.hpp"

namespace motes::bench {

/// Prints, as Markdown, each target whose cases ran: what was measured, and whether it is met.
void print_targets(const Plan& plan, const Results& results);

} // namespace motes::bench
