#pragma once

#include "results.hpp"

#include <string>

namespace motes::bench {

/// Draws the results at the usual size as bars, in an SVG file that suits light and dark pages.
/// Throws std::runtime_error if there are none, or the file cannot be written.
void write_chart(const Plan& plan, const Results& results, const std::string& file);

} // namespace motes::bench
