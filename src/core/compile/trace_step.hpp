#pragma once

#include "core/compile/scopes.hpp"
#include "core/modules/module.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace motes::detail {

enum class Pass : std::uint8_t {
    step,  ///< A whole one, or the first part of one.
    rest,  ///< A later part: it leaves out the changes, and what a trail remembers.
    birth, ///< The rest of the span in which the particle is born.
    /// A guess at part of the next step, for drawing. It leaves out changes, deaths by `kill` and
    /// forces that differ between particles: they cost as much as a step, and move little in one.
    ahead,
};

struct Stepped {
    ParticleState particle{};
    Real life_left = 1.0F;     ///< As `Op::move` gives it.
    std::vector<Real> notes{}; ///< For an emitter whose particles have events: see `stepped`.
    Vector acceleration{};     ///< By its forces and its drag, in its emitter's space.
    std::optional<Collide> collision{};
    std::vector<std::string> spawn_callbacks{}; ///< Those that it came past.

    /// If there is one, the step has come only as far as the module `paused_at`.
    std::optional<Pause> pause{};
    std::size_t paused_at = 0;
};

/// The particle at the end of the span, after the emitter's modules and its own motion. A whole
/// step may pause before that, and is then traced on with `resume_at`.
[[nodiscard]] Stepped trace_step(Trace& trace, ParticleState particle, Pass pass,
                                 std::optional<std::size_t> resume_at = {});

/// The life left, or NaN if the value is not finite.
[[nodiscard]] Real nan_unless_finite(Real life_left, Real value);

} // namespace motes::detail
