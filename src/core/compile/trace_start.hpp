#pragma once

#include "core/compile/scopes.hpp"
#include "core/modules/shape.hpp"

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

/// The table of a shape that has one. Tracing `start` needs it in the source.
[[nodiscard]] std::vector<TableRow> tabulate_shape(Trace& trace, const ShapeFiles& files);

/// The instance's age at a birth.
[[nodiscard]] Real birth_time(Trace& trace);

/// A particle at the moment of its birth, from the emitter's shape and `start`.
[[nodiscard]] Newborn trace_start(Trace& trace, Origin origin);

} // namespace motes::detail
