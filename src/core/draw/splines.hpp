#pragma once

#include "core/draw/kernels.hpp"

#include <cstddef>
#include <span>

namespace motes::detail {

/// Adds a spline through the points from `head` to `tail` to the end of `to`, with `pieces` pieces
/// from each to the next. The listed arrays are interpolated along it.
void add_spline(const Points& from, std::size_t head, std::size_t tail, std::size_t pieces,
                std::span<const std::size_t> arrays, Points& to);

} // namespace motes::detail
