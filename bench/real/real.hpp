#pragma once

#include "measure.hpp"

namespace motes::bench {

/// The table of real effects: a row for each of the plan's groups of workloads. Each workload's own
/// figures go to standard error.
void print_real_table(const Plan& plan);

} // namespace motes::bench
