#pragma once

#include <motes/vector_field.hpp>

namespace motes::detail {

inline constexpr std::string_view convection_source = "builtin:convection";

/// A flow that rises at a speed of 1 in the middle of a cube from -1 to 1, and sinks round that.
[[nodiscard]] VectorField convection_field();

// These two are the parts of `check_vector_field` that a reader applies before it takes any memory.

/// Fails if there are none, or more than the limit.
Result<std::size_t> count_cells(const std::array<std::uint32_t, 3>& resolution);

Status check_field_bounds(const VectorField& field);

} // namespace motes::detail
