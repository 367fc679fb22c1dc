#pragma once

#include "core/compile/scopes.hpp"

// What the host's level of detail does to an effect's births.
namespace motes::detail {

/// Sets each emitter's `least_detail`: its `min_detail`, or else what leaves enough of it.
void choose_least_detail(EffectProgram& effect);

/// What is left of a burst, or of the children of one event, in an emitter with these traits.
[[nodiscard]] Real thinned_count(Trace& trace, const EmitterTraits& traits, Real count);

} // namespace motes::detail
