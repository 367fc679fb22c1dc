#pragma once

#include "compile/scopes.hpp"

namespace motes::detail {

/// A particle as it is drawn, in world space.
struct Look {
    Vector position{};
    Vector velocity{};
    Real size{};
    Real aspect{};
    Real rotation{};
    Parts color{};
};

/// The look at the end of the span, from `over_life` and the instance's pose.
[[nodiscard]] Look trace_look(Trace& trace, const ParticleState& particle);

} // namespace motes::detail
