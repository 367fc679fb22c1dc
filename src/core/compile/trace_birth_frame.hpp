#pragma once

#include "core/compile/trace_start.hpp"

#include <array>

namespace motes::detail {

/// Where a particle is born, and what it is attached to.
struct BirthFrame {
    Frame frame{};      ///< Places its shape, in its emitter's space.
    Frame from_world{}; ///< Takes a velocity that its rule gives it to that space.
    Real handedness = 1.0F;
    std::array<Real, attached::count> attachment{};
};

/// It also attaches the trace to the newborn, and so comes before all else.
[[nodiscard]] BirthFrame trace_birth_frame(Trace& trace, Origin origin);

} // namespace motes::detail
