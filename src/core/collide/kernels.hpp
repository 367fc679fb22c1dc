#pragma once

#include "core/collide/candidates.hpp"
#include "core/collide/grid.hpp"
#include "core/collide/legs.hpp"

namespace motes::detail {

/// The loops of collision for one SIMD target. All targets give the same bits, and no lane's result
/// depends on another's.
struct CollideKernels {
    Bvh::Descend descend = nullptr;

    /// Finds what each active ball meets first.
    void (*sweep)(Sweeps& sweeps, const Scene& scene, SweepScratch& scratch) = nullptr;

    /// Round all that some paths may touch on their straight ways.
    Bounds (*path_bounds)(const PathOperands& operands, const RowSet& rows) = nullptr;

    /// Takes out the rows whose paths are in empty cells.
    void (*keep_occupied)(const PathOperands& operands, const OccupancyGrid::Cells& grid,
                          RowSet& rows) = nullptr;

    /// Lists, from `next` on, the rows that may meet an obstacle, and those that are `taken`
    /// anyway. Returns the pick after the last. Like `next`, that has only its `first` set.
    Pick* (*broad_phase)(const PathOperands& operands, const RowSet& rows, const RowSet& taken,
                         std::span<const Obstacle> obstacles, bool flat, Pick* next) = nullptr;

    /// Copies the inputs of the candidates, of which there is one at least.
    void (*gather)(const PathOperands& operands, std::span<const Pick> picks,
                   SweptPaths& paths) = nullptr;

    /// Writes the outputs of all rows: the candidates', and the others' as if nothing were in the
    /// way.
    void (*scatter)(const SweptPaths& paths, std::span<const Pick> picks,
                    const PathOperands& operands) = nullptr;

    /// Fills in the first legs of the batch that `legs` names.
    void (*start_legs)(const SweptPaths& paths, Legs& legs) = nullptr;

    /// Takes each leg that hit something up to the hit, and sets its next leg, unless it stops.
    void (*respond)(const SweptPaths& paths, Legs& legs, Reaction reaction) = nullptr;

    /// Writes the outputs, but for the anchors.
    void (*finish_legs)(SweptPaths& paths, const Legs& legs) = nullptr;

    /// The largest radius up to `bound` among the balls that are finite; below 0 if there is none.
    float (*largest_radius)(const Balls& balls, float bound) = nullptr;

    /// Writes each ball's bin in the ring. One that has none of the radii gets the bin past it.
    void (*find_bins)(const Balls& balls, const Lattice& lattice, Radii radii,
                      std::uint32_t* bins) = nullptr;

    /// Adds the contacts of some of the seekers to their sums, until they have `limits::contacts`.
    void (*add_pushes)(const Scan& scan, Range seekers, const Crowd& crowd) = nullptr;
};

[[nodiscard]] const CollideKernels& collide_kernels(SimdTarget target);

} // namespace motes::detail
