#pragma once

#include <motes/vector_field.hpp>

// The parts of `check_vector_field` that a reader applies before it takes any memory.
namespace motes::detail {

/// Fails if there are none, or more than the limit.
Result<std::size_t> count_cells(const std::array<std::uint32_t, 3>& resolution);

Status check_field_bounds(const VectorField& field);

} // namespace motes::detail
