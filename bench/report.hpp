#pragma once

#include "results.hpp"

#include <string>

namespace motes::bench {

/// The release, the SIMD target and the processor, in one line.
std::string describe_machine(const Plan& plan);

/// Prints, as Markdown, the machine and a table for each scene that ran. Throws std::runtime_error
/// if motes and Bullet ran, and do not find the same hits.
void print_report(const Plan& plan, const Results& results);

} // namespace motes::bench
