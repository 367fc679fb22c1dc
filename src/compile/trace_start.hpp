#pragma once

#include "compile/scopes.hpp"

#include <cstdint>
#include <vector>

namespace motes::detail {

enum class Origin : std::uint8_t {
    emitter,
    parent, ///< By a rule, at another particle's place.
    host,   ///< What the host gives takes the place of the emitter's own values.
};

struct Newborn {
    std::vector<Real> slots{};
    std::vector<Attribute> attributes{}; ///< The source's, with their sizes.
};

/// A particle at the moment of its birth, from the emitter's shape and `start`.
[[nodiscard]] Newborn trace_start(Trace& trace, Origin origin);

} // namespace motes::detail
