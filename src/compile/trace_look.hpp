#pragma once

#include "compile/scopes.hpp"

namespace motes::detail {

/// A particle as it is drawn, in world space.
struct Look {
    Vector position{};
    Vector velocity{};
    Real size{};   ///< Before `over_life`.
    Real growth{}; ///< Multiplies it.
    Real aspect{};
    Real rotation{};
    Parts color{};
};

/// The look at the end of the span, from `over_life` and the instance's pose.
[[nodiscard]] Look trace_look(Trace& trace, const ParticleState& particle);

/// Its draw record, which has no size if the fate is not above 0.
[[nodiscard]] Real trace_record(Trace& trace, const ParticleState& particle, Real fate);

} // namespace motes::detail
