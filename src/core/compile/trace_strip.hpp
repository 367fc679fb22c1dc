#pragma once

#include "core/compile/style.hpp"
#include "core/compile/trace_look.hpp"
#include "core/compile/trace_step.hpp"

#include <vector>

// Ribbons, trails and beams.
namespace motes::detail {

/// As a step begins, a particle with a trail now and then remembers where it is. If `anew` is not
/// 0, it forgets where it has been.
void remember_place(Trace& trace, ParticleState& particle, Real anew);

/// A trail counts whole steps of age, so this undoes the rounding of a step that is taken in parts.
void align_trail_age(Trace& trace, ParticleState& particle);

/// If its trail runs out, keeps a dead particle as it was, with the values of `run_out`. `before`
/// has its slots from before the span.
void run_trail_out(Trace& trace, std::span<const Real> before, Real steps, Stepped& after);

/// The particle's life left, or 0 if only its trail is left.
[[nodiscard]] Real unless_running_out(Trace& trace, const Stepped& stepped);

/// The results that `control_point` lists. `stored` is the particle before the span.
[[nodiscard]] std::vector<Real> trace_control_point(RenderAttributes& attributes,
                                                    const ParticleState& stored);

/// The results of `Style::strip`.
[[nodiscard]] std::vector<Real> trace_strip(Trace& trace, const Extras& extras);

/// A strip's style with `Layout::ribbon_points`, or null if those would not hold all that it draws.
[[nodiscard]] std::shared_ptr<const Style> compact_strip(const Style& style, const Draw& draw);

} // namespace motes::detail
