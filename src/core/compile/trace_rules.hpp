#pragma once

#include "core/compile/scopes.hpp"
#include "core/compile/trace_collision.hpp"
#include "core/compile/trace_shift.hpp"

#include <vector>

namespace motes::detail {

/// The results `stepped::drift` and `stepped::offset`, of a particle as it is `left` steps before
/// the span's end.
[[nodiscard]] std::array<Real, 6> trace_drift(Trace& trace, const ParticleState& particle,
                                              Real time, Real left);

/// At a hit, the world gives a particle its place and all of its velocity. This takes those to the
/// emitter's space and time, where the world has not.
void take_hit(Trace& trace, ParticleState& particle);

/// What a step tells of itself after its life left, as `stepped` lists it. It also moves on the
/// counts of the rules that give birth in flight.
[[nodiscard]] std::vector<Real> trace_notes(Trace& trace, Step& step, const SweptPath& path,
                                            const Shift& shift);

/// What one of the emitter's rules makes of a parent, as `request` lists it.
[[nodiscard]] std::vector<Real> trace_rule(Trace& trace, const ParticleState& parent,
                                           std::size_t rule);

} // namespace motes::detail
