#pragma once

#include "core/compile/scopes.hpp"

// A shift is a change of position by `set`, a callback or the host. Steady ones are motion. One far
// longer than the particle's recent motion is a jump, which has no velocity and breaks its strips.
namespace motes::detail {

struct Shift {
    Vector motion{}; ///< By the modules in this step, unless it jumped.
    Real jumped{};   ///< Above 0 if it did.
};

/// Notes that the modules have moved the particle.
void add_shift(ParticleState& particle, const Vector& from, const Vector& to);

/// Gives a newborn the shift that it will have in a step.
void start_shifting(Trace& trace, ParticleState& particle, const Vector& shift);

/// Judges the shifts since the last step.
[[nodiscard]] Shift take_shift(Trace& trace, ParticleState& particle);

/// 1 if the host has made the particle jump since the last step, or else 0.
[[nodiscard]] Real has_jumped(Trace& trace, const ParticleState& particle);

/// Whether the particles draw trails, or have children in flight that draw ribbons.
[[nodiscard]] bool leaves_strips(const EmitterSource& source);

[[nodiscard]] bool leaves_ribbon(const EmitterSource& source, const Rule& rule);

} // namespace motes::detail
