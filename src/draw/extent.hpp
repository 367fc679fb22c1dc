#pragma once

#include "draw/present.hpp"
#include "draw/strands.hpp"

#include <optional>

namespace motes::detail {

/// A box round all that an instance draws, without packing it. `strands` is scratch.
[[nodiscard]] std::optional<Bounds> extent_of(const InstanceState& instance, Present& present,
                                              Strands& strands);

/// False only if none of that is in view.
[[nodiscard]] bool may_be_seen(const InstanceState& instance, const Sight& sight, Present& present,
                               Strands& strands);

} // namespace motes::detail
