#pragma once

#include "core/collide/candidates.hpp"
#include "core/collide/legs.hpp"

// Particles that stick to what they hit, and move with it until it is removed.
namespace motes::detail {

/// An anchor is exact to this share of its coordinates.
inline constexpr float anchor_share = 0x1p-22F;

/// What an anchor remembers of a body's generation.
[[nodiscard]] inline float anchor_generation(const Placed& body) {
    return static_cast<float>(body.generation & 0xffffffU);
}

/// Carries those of the chosen that are stuck, and leaves the others to be swept.
void carry_stuck(const SweptPaths& paths, const Scene& scene, Chosen chosen, Legs& legs);

/// Anchors those that have just hit something, and carries them for the rest of their swept path.
void stick(const SweptPaths& paths, const Scene& scene, Chosen hit, Legs& legs);

/// Writes the anchors that those two have left in the legs.
void write_anchors(SweptPaths& paths, const Legs& legs);

} // namespace motes::detail
