#pragma once

#include "core/draw/extrapolation.hpp"
#include "core/draw/frustum.hpp"
#include "core/draw/kernels.hpp"
#include "core/memory/radix_sort.hpp"

#include <array>

namespace motes::detail {

/// Draws the emitters of one layer instance by instance, in as few batches as give the
/// same picture.
///
/// The pieces that can share a batch form a *lane*: an array in the order of their instances'
/// ranks. A piece joins its lane's latest batch unless it covers, on the screen, something that is
/// drawn after that batch and should lie behind it. So a batch is a part of a lane, and nothing
/// moves.
/// All that is sorted by depth is one lane, of which each run is sorted by itself.
class Interleaver {
public:
    /// Gives each piece its place, from `first` on. Strips, and what is to be sorted, keep the
    /// places of their tasks. It marks the tasks that need their pieces' bounds.
    void place(std::span<DrawTask> tasks, std::size_t first);

    /// Pieces that follow each other in a lane, by `DrawPiece::next`. One takes in the words of
    /// those of its task that come right after it.
    struct Run {
        const DrawPiece* first;
        DrawPiece* last;
        std::array<std::uint32_t, 32>
            cells{}; ///< A bit for each of `Frustum::Cells` that they cover.
        bool only_adds = true;
    };

    /// Gives the runs in the order in which to draw them, once the tasks are packed and measured.
    std::span<const Run> find_runs(std::span<const DrawTask> tasks, const Frustum& frustum);

    /// Forgets the tasks that `place` has had. `find_runs` takes them in the same order.
    void clear() {
        order_.clear();
        batched_ = 0;
    }

private:
    static constexpr std::uint32_t none = ~0U;

    /// One emitter of one instance, and where it is on the screen.
    struct Cover {
        DrawPiece* first;
        DrawPiece* last;
        Frustum::Cells cells;
    };

    std::size_t find_lanes(std::span<DrawTask> tasks);
    static Cover cover_of(std::span<DrawPiece* const> parts, const Frustum& frustum);
    void join(const Cover& cover);

    RadixSort sort_;
    Array<DrawPiece*> listed_;
    Array<DrawPiece*> order_; ///< Those that have records, as they are to be seen.
    std::size_t batched_ = 0;
    Array<DrawTask*> by_lane_;
    Array<std::size_t> lane_ends_;
    Array<std::uint32_t> latest_; ///< Each lane's run.
    Array<Cover> covers_;
    Array<Run> runs_;
};

/// Sets the piece's bounds from its records, before those are converted.
void measure_piece(DrawPiece& piece, const float* records, const StripKernels& kernels);

} // namespace motes::detail
