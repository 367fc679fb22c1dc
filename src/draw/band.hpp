#pragma once

#include "draw/records.hpp"
#include "draw/sight.hpp"
#include "draw/strands.hpp"

namespace motes::detail {

/// The farthest that a vertex is from its point, in widths.
inline constexpr float band_reach = 1;

/// Adds the triangle strip of one strand, from its tail to its head, with its first and last
/// vertices doubled, so that strips can follow each other in any order. False if there is nothing
/// to see, or no memory.
bool add_band(const Strands& strands, std::size_t strand, const Style& style, const Sight& sight,
              Records& records);

} // namespace motes::detail
