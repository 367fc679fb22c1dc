#pragma once

#include "core/compile/trace_look.hpp"
#include "core/material/pixel_graph.hpp"

// The `scroll` of textures, a flipbook's `rate` and a beam's `jitter_rate`. One that never changes
// is multiplied by the time, and any other is integrated step by step.
namespace motes::detail {

/// Takes the integrals through a step, whose middle the particle and the time are at.
void integrate_texture_motion(Trace& trace, ParticleState& particle, Real time, Real dt);

/// Whether it is a ribbon whose `scroll` changes, but alike for all its particles. The emitter
/// then keeps the integral, so that old and new particles agree.
[[nodiscard]] bool scrolls_as_one(const EmitterSource& source);

/// The left and the top edge of the texture.
[[nodiscard]] Pair scroll_offset(RenderAttributes& attributes);

/// The same for a layer of the material that has a `scroll`.
[[nodiscard]] Pair layer_scroll_offset(RenderAttributes& attributes, std::size_t layer);

/// For a flipbook that plays at a rate.
[[nodiscard]] Real frames_played(RenderAttributes& attributes);

[[nodiscard]] Real beam_shapes_shown(RenderAttributes& attributes);

} // namespace motes::detail
