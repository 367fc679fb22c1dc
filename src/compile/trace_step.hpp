#pragma once

#include "compile/scopes.hpp"

#include <cstdint>

namespace motes::detail {

enum class Pass : std::uint8_t {
    step,
    birth, ///< The rest of the span in which the particle is born.
    /// A guess at part of the next step, for drawing. It leaves out changes, deaths by `kill` and
    /// forces that differ between particles: they cost as much as a step, and move little in one.
    ahead,
};

struct Stepped {
    ParticleState particle{};
    Real fate{}; ///< As `Op::fate` gives it.
};

/// The particle at the end of the span, after the emitter's modules and its own motion.
[[nodiscard]] Stepped trace_step(Trace& trace, ParticleState particle, Pass pass);

/// The fate, or NaN if the value is not finite.
[[nodiscard]] Real tainted(Real fate, Real value);

} // namespace motes::detail
