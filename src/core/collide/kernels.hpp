#pragma once

#include "core/collide/grid.hpp"
#include "core/collide/sweeps.hpp"
#include "core/collide/swept_paths.hpp"

namespace motes::detail {

/// The loops of collision for one SIMD target. All targets give the same bits, and no lane's result
/// depends on another's.
struct CollideKernels {
    Bvh::Descend descend = nullptr;

    /// Finds what each active ball meets first.
    void (*sweep)(Sweeps& sweeps, const Scene& scene, SweepScratch& scratch) = nullptr;

    /// Sets a bit for each swept path that may meet something, in a word for each batch.
    void (*broad_phase)(const SweptPaths& paths, const Scene& scene, Chosen* near) = nullptr;

    /// Writes the outputs of some paths, but for the anchors, as if nothing were in the way.
    void (*bypass)(const SweptPaths& paths, std::size_t first, std::size_t end) = nullptr;

    /// Fills in the first legs of the batch that `legs` names.
    void (*start_legs)(const SweptPaths& paths, Legs& legs) = nullptr;

    /// Takes each leg that hit something up to the hit, and sets its next leg, unless it stops.
    void (*respond)(const SweptPaths& paths, Legs& legs, Reaction reaction) = nullptr;

    /// Writes the outputs, but for the anchors.
    void (*finish_legs)(const SweptPaths& paths, const Legs& legs) = nullptr;

    /// The largest radius up to `bound` among the balls that are finite; below 0 if there is none.
    float (*largest_radius)(const Balls& balls, float bound) = nullptr;

    /// Writes each ball's bin in the ring. With `by_size`, one that the lattice does not hold gets
    /// a bin past the ring instead.
    void (*find_bins)(const Balls& balls, const Lattice& lattice, bool by_size,
                      std::uint32_t* bins) = nullptr;

    /// Lists what the seekers from `next` on overlap, until `found` is nearly full, and moves
    /// `next` past them. A seeker's first `limits::contacts` are the same on each target.
    std::size_t (*scan)(const Scan& scan, std::size_t& next, std::span<Touching> found) = nullptr;
};

[[nodiscard]] const CollideKernels& collide_kernels(SimdTarget target);

} // namespace motes::detail
