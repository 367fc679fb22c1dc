#pragma once

#include "compile/trace_look.hpp"

#include <vector>

// Ribbons and trails.
namespace motes::detail {

/// As a step begins, a particle with a trail now and then remembers where it is. If `anew` is not
/// 0, it forgets where it has been.
void remember_place(Trace& trace, ParticleState& particle, Real anew);

/// A trail counts whole steps of age, so this undoes the rounding of a step that is taken in parts.
void align_trail_age(Trace& trace, ParticleState& particle);

/// The results that `control_point` lists. `stored_age` is the particle's before the span.
[[nodiscard]] std::vector<Real> trace_control_point(RenderAttributes& attributes, Real stored_age);

/// The results of `Style::strip`.
[[nodiscard]] std::vector<Real> trace_strip(Trace& trace);

} // namespace motes::detail
