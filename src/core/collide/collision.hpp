#pragma once

#include "core/collide/candidates.hpp"
#include "core/collide/impact.hpp"
#include "core/collide/kernels.hpp"
#include "core/collide/legs.hpp"
#include "core/memory/array.hpp"

#include <motes/bodies.hpp>

#include <cstdint>
#include <span>

namespace motes::detail {

/// Sweeps the paths of a chunk, and bends them round what is in the way. Between `begin` and
/// `finish`, the paths that share a scene and a timing are added, an instance at a time, and swept.
class Collision {
public:
    explicit Collision(const CollideKernels& kernels);

    /// The operands stay valid until `finish`. The sweeper may be empty.
    void begin(const PathOperands& operands, const Sweeper& sweeper, bool notes_impacts);

    /// For the paths that are added next. Its `own` colliders are not used.
    void set_scene(const Scene& scene);

    /// Finds which of these paths may meet something. `own` stays valid until `sweep`. Their
    /// instance has so many `in_all`.
    void add(const RowSet& rows, std::span<const Placed> own, std::size_t in_all);

    /// Sweeps those that have been added since `set_scene`.
    void sweep(const PathTiming& timing);

    /// Writes the outputs of all rows.
    void finish();

    /// Since `begin`.
    [[nodiscard]] std::span<const Impact> impacts() const { return impacts_; }

private:
    /// What a `PathGroup` is made from, once `obstacles_` has stopped growing.
    struct Added {
        Range paths{};
        Range obstacles{};
        std::span<const Placed> own{};
        Bounds covered{};
    };

    [[nodiscard]] bool list_nearby(const RowSet& rows, Bounds& covered);
    void keep_occupied(RowSet& rows);
    void set_groups(Range batch, std::span<const Added>& left);
    void sweep_batch(Range batch);
    void sweep_rounds();
    void ask(std::uint32_t round);
    void note_impacts(std::uint32_t round);

    /// Calls `visit(scene, lanes)` for those of the chosen that are in each group of the batch. The
    /// scene has that group's own colliders.
    template <class Visit>
    void for_each_group(Chosen chosen, Visit visit);

    const CollideKernels* kernels_;
    const PathOperands* operands_ = nullptr;
    const Sweeper* sweeper_ = nullptr;
    bool notes_impacts_ = false;
    Scene scene_;
    Array<Obstacle> obstacles_; ///< Of each group.
    Array<Obstacle> common_;    ///< Of the scene.
    Array<Added> added_;
    Array<PathGroup> groups_;
    Chosen bending_ = 0; ///< The lanes of the batch that have a body which turns or grows.

    std::array<Pick, chunk_size + 1> picks_{}; ///< The one after the last says where they end.
    Range unswept_{};                          ///< Of those.
    SweptPaths paths_{};
    Legs legs_{};
    Sweeps trials_{};
    SweepScratch scratch_;
    OccupancyGrid occupancy_;
    Array<Impact> impacts_;
    Array<Ray> rays_;
    Array<SweepAnswer> answers_;
    std::array<std::uint64_t, batch_size> answered_ids_{};
};

} // namespace motes::detail
