#pragma once

#include "core/collide/placed.hpp"
#include "core/world/work_list.hpp"

#include <array>

// Each play of a spawned effect has that effect's colliders in its own frame, which its particles
// store.
namespace motes::detail {

/// A play's pose at the start of a span and at its end.
using PlayMotion = std::array<Transform, 2>;

/// The span starts and ends so many seconds after the frame that a particle stores.
[[nodiscard]] PlayMotion motion_of_play(const EmitterState& emitter, ParticleRow row, float start,
                                        float end);

/// Whether two particles store the same frame.
[[nodiscard]] bool are_of_one_play(const EmitterState& emitter, ParticleRow a, ParticleRow b);

/// Lists the colliders that one play's particles meet. Those of a play further out, whose frame
/// they do not know, are at the instance.
void place_for_play(const Segment& segment, PlayMotion play, Array<Placed>& placed);

} // namespace motes::detail
