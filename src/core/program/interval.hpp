#pragma once

#include "core/program/graph.hpp"

namespace motes::detail {

/// A number that the value never passes, by interval arithmetic. Infinite if it knows of none.
[[nodiscard]] double upper_bound(const Real& value);

} // namespace motes::detail
