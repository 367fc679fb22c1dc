#pragma once

#include "measure.hpp"

#include <span>

namespace motes::bench {

/// Prints, as Markdown, the machine, the table, and those ratios whose figures were measured.
void print_report(const Plan& plan, std::span<const Timing> timings);

} // namespace motes::bench
