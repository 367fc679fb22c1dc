#pragma once

#include "draw/batcher.hpp"
#include "draw/extrapolation.hpp"
#include "draw/frustum.hpp"
#include "draw/kernels.hpp"
#include "draw/radix_sort.hpp"

#include <array>

namespace motes::detail {

/// Draws the emitters of one layer and phase instance by instance, in as few batches as give the
/// same picture.
///
/// The pieces that can share a batch form a *lane*: an array in the order of their instances'
/// ranks. A piece joins its lane's latest batch unless it covers, on the screen, something that is
/// drawn after that batch and should lie behind it. So a batch is a part of a lane, and nothing
/// moves.
class Interleaver {
public:
    /// Gives each piece its place, from `first` on. Strips keep the places of
    /// their tasks. It marks the tasks that need their pieces' bounds.
    void place(std::span<DrawTask> tasks, std::size_t first);

    /// Adds their batches, once they are packed and measured.
    void batch(std::span<const DrawTask> tasks, const Frustum& frustum, float* records,
               float* vertices, Batcher& batcher);

    /// Forgets the tasks that `place` has had. `batch` takes them in the same order.
    void clear() {
        order_.clear();
        batched_ = 0;
    }

private:
    static constexpr std::uint32_t none = ~0U;

    /// A bit for each cell of a grid over the picture.
    using Cells = std::array<std::uint32_t, 32>;

    /// Pieces that follow each other in a lane, and will be one batch.
    struct Run {
        const DrawPiece* first;
        DrawPiece* last;
        Cells cells{};
        bool only_adds = true;
    };

    std::size_t find_lanes(std::span<DrawTask> tasks);
    void join(std::span<DrawPiece* const> parts, const Frustum& frustum);

    RadixSort sort_;
    Array<DrawPiece*> listed_;
    Array<DrawPiece*> order_; ///< Those that have records, as they are to be seen.
    std::size_t batched_ = 0;
    Array<DrawTask*> by_lane_;
    Array<std::size_t> lane_ends_;
    Array<std::uint32_t> latest_; ///< Each lane's run.
    Array<Run> runs_;
};

/// Sets the piece's bounds from its records, before those are converted.
void measure_piece(DrawPiece& piece, const float* records, const StripKernels& kernels);

} // namespace motes::detail
