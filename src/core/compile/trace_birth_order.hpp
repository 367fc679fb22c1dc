#pragma once

#include "core/compile/trace_start.hpp"
#include "core/modules/settings.hpp"

namespace motes::detail {

/// Whether the shape needs each birth's place in its burst.
[[nodiscard]] bool spreads_bursts(const Shape& shape);

[[nodiscard]] BirthOrder trace_birth_order(Trace& trace, Origin origin);

} // namespace motes::detail
