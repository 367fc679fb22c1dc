#pragma once

#include "core/collide/kernels.hpp"

// A particle goes only where a sweep has found the way clear. These check the two places that a hit
// can name off the path that was swept.
namespace motes::detail {

/// Sweeps through one scene.
struct Sweep {
    const CollideKernels& kernels;
    const Scene& scene;
    SweepScratch& scratch;

    void operator()(Sweeps& sweeps) const { kernels.sweep(sweeps, scene, scratch); }
};

/// Bodies that turn differently see slightly different paths. This sweeps up to the place of each
/// chosen hit, and sets `Sweeps::held_back`. `trials` is scratch.
void confirm_hits(Sweeps& sweeps, Chosen chosen, Sweeps& trials, const Sweep& sweep);

/// Moves the place of each cramped hit out along its normal, unless something is in the way.
void lift_hits(Sweeps& sweeps, Sweeps& trials, const Sweep& sweep);

} // namespace motes::detail
