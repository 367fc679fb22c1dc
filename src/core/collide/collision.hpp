#pragma once

#include "core/collide/candidates.hpp"
#include "core/collide/impact.hpp"
#include "core/collide/kernels.hpp"
#include "core/collide/swept_paths.hpp"
#include "core/memory/array.hpp"

#include <motes/bodies.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace motes::detail {

/// Sweeps particles' paths and bends them round what is in the way.
class Collision {
public:
    explicit Collision(const CollideKernels& kernels) : kernels_(&kernels) {}

    /// Writes the paths' outputs. The sweeper may be empty.
    void run(const SweptPaths& paths, Scene scene, const Sweeper& sweeper);

    /// Of the last run.
    [[nodiscard]] std::span<const Impact> impacts() const { return impacts_; }

private:
    void sweep_near(const SweptPaths& paths, const Scene& scene);
    void sweep_batch(const SweptPaths& paths, std::size_t batch, const Scene& scene,
                     const Sweeper& sweeper);
    void sweep_rounds(const SweptPaths& paths, const Scene& scene, const Sweeper& sweeper);
    void ask(const Sweeper& sweeper, const SweptPaths& paths, const Scene& scene,
             std::uint32_t round);
    void note_impacts(const SweptPaths& paths, const Scene& scene, std::uint32_t round);

    const CollideKernels* kernels_;
    Owned<Legs> legs_;
    Owned<Sweeps> trials_;
    SweepScratch scratch_;
    OccupancyGrid occupancy_;
    Owned<Candidates> candidates_;
    Array<Impact> impacts_;
    Array<Ray> rays_;
    Array<SweepAnswer> answers_;
    std::array<std::uint64_t, batch_size> answered_ids_{};
};

} // namespace motes::detail
