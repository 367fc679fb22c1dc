#pragma once

#include "core/memory/array.hpp"
#include "core/program/inline.hpp"
#include "core/program/job_runner.hpp"
#include "core/world/instance.hpp"
#include "core/world/rows.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace motes::detail {

/// Consecutive rows of a work list that belong to one emitter of one instance.
struct Segment {
    InstanceState* instance = nullptr;
    EmitterState* emitter = nullptr;
    std::size_t index = 0; ///< Of its first row, in whatever its stage counts.
    std::size_t count = 0;
    std::size_t first = 0;  ///< In the work list.
    std::size_t source = 0; ///< In a list that is gathered: where `first` was, among its blocks.

    [[nodiscard]] std::size_t end() const { return first + count; }
};

/// What the interpreter takes at a time: at most `chunk_blocks` blocks of a work list.
struct Chunk {
    float* const* blocks = nullptr;
    std::span<float* const> all_blocks{}; ///< Of the work list. Empty for a dense one.
    bool is_backward = false;
    std::size_t first = 0; ///< Its first row in the work list.
    std::size_t rows = 0;
    std::span<const Segment> segments{}; ///< The first and the last may reach beyond it.
    /// Those whose instances are best evaluated at once: its own, or all of a list of short ones.
    std::span<const Segment> peers{};
    bool is_first = true;     ///< To be visited, of its list.
    bool is_gathered = false; ///< Its rows are to be copied from `all_blocks`. It has no `blocks`.

    [[nodiscard]] ParticleRow operator[](std::size_t row) const {
        return ParticleRows{blocks}[row];
    }
    [[nodiscard]] ParticleRows view(Range range) const {
        return {blocks, range.first, range.size()};
    }

    /// As many blocks as its own, whose turn comes so many later. Null if there are none.
    [[nodiscard]] float* const* upcoming(std::size_t lead) const {
        if (all_blocks.size() <= chunk_blocks || is_gathered) return nullptr;
        const std::size_t own = first / block_rows;
        return &all_blocks[is_backward
                               ? own - std::min(own, lead)
                               : std::min(own + lead, all_blocks.size() - blocks_for(rows))];
    }

    /// Which of its rows are a segment's.
    [[nodiscard]] Range rows_of(const Segment& segment) const {
        return {std::max(segment.first, first) - first, std::min(segment.end() - first, rows)};
    }

    /// As `Segment::index`, of one of those.
    [[nodiscard]] std::size_t index_of(const Segment& segment, std::size_t row) const {
        return segment.index + (first + row - segment.first);
    }

    /// Calls `visit(rows, index)` for its rows, as many at a time as have consecutive indices.
    void for_each_run(auto visit) const {
        for (auto next = segments.begin(); next != segments.end();) {
            const Segment& start = *next;
            Range run = rows_of(start);
            for (++next; next != segments.end() && next->first == first + run.end &&
                         next->index == index_of(start, run.end);
                 ++next)
                run.end = rows_of(*next).end;
            visit(run, index_of(start, run.first));
        }
    }

    /// The segment of a row that has a particle.
    [[nodiscard]] const Segment& segment_at(std::size_t row) const {
        return std::ranges::upper_bound(segments, first + row, {}, &Segment::first)[-1];
    }
};

/// The rows that one program is to run over, from any instances of its effect.
class WorkList {
public:
    enum class Order : std::uint8_t { forward, backward };

    void clear() {
        segments_.clear();
        rows_ = particles_ = gathered_blocks_ = 0;
    }

    /// Adds stored particles, of which there is one at least.
    MOTES_INLINE void add(InstanceState& instance, EmitterState& emitter, ParticleRows rows,
                          std::size_t index) {
        float* const* from = rows.blocks + rows.first / block_rows;
        const std::size_t lead = rows.first % block_rows;
        const std::size_t count = blocks_for(lead + rows.count);
        std::size_t block = blocks_for(rows_);
        // Births that are only drawn share their blocks with those of other instances.
        if (lead != 0 && block != 0 && blocks_[block - 1] == *from) --block;
        if (block + count + few > blocks_.size()) blocks_.resize(2 * (block + few) + count);
        // Most have a few, and a loop over just those would be mispredicted.
        for (std::size_t i = 0; i < few; ++i) blocks_[block + i] = from[std::min(i, count - 1)];
        if (count > few) std::copy_n(from, count, &blocks_[block]);
        rows_ = block * block_rows + lead;
        add_dense(instance, emitter, rows.count, index);
    }

    /// Adds rows that follow the last with no gap, to a list that has only such. They have no
    /// blocks of their own: each chunk has the `scratch` that `for_each_chunk` is given.
    MOTES_INLINE void add_dense(InstanceState& instance, EmitterState& emitter, std::size_t count,
                                std::size_t index = 0) {
        segments_.emplace_back() = {&instance, &emitter, index, count, rows_};
        rows_ += count;
        particles_ += count;
    }

    /// For a program that writes no column. A block is computed whole, however few particles it
    /// holds, so where they are few it is less work to copy them into dense arrays first.
    void gather_if_sparse(const Program& program) {
        constexpr std::size_t ops_in_a_record = 16;
        const std::size_t saved = (rows_ - particles_) * (program.each.size() + ops_in_a_record);
        if (saved <= rows_ * program.footprint.columns.size()) return;
        gathered_blocks_ = blocks_for(std::exchange(rows_, 0));
        for (Segment& segment : segments_)
            segment.source =
                std::exchange(segment.first, std::exchange(rows_, rows_ + segment.count));
    }

    template <class Visit>
    void for_each_chunk(Order order, Visit visit, float* const* scratch = nullptr) {
        const std::size_t count = (rows_ + chunk_size - 1) / chunk_size;
        const bool is_gathered = gathered_blocks_ != 0;
        const std::size_t blocks = is_gathered ? gathered_blocks_ : blocks_for(rows_);
        const bool are_short = segments_.size() > count && segments_.size() <= chunk_size;
        Chunk chunk{.all_blocks = {blocks_.data(), scratch != nullptr ? 0 : blocks},
                    .is_backward = order == Order::backward,
                    .is_gathered = is_gathered};
        const Segment* first = segments_.data() + (chunk.is_backward ? segments_.size() : 0);
        const Segment* end = first;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t index = chunk.is_backward ? count - 1 - i : i;
            chunk.first = index * chunk_size;
            chunk.rows = std::min(rows_ - chunk.first, chunk_size);
            if (!is_gathered)
                chunk.blocks = scratch != nullptr ? scratch : &blocks_[index * chunk_blocks];
            const std::size_t last = chunk.first + chunk.rows;
            while (first != segments_.data() && first[-1].end() > chunk.first) --first;
            while (first->end() <= chunk.first) ++first;
            while (end != std::to_address(segments_.end()) && end->first < last) ++end;
            while (end[-1].first >= last) --end;
            chunk.segments = {first, end};
            chunk.peers = are_short ? segments_ : chunk.segments;
            chunk.is_first = i == 0;
            visit(std::as_const(chunk));
        }
    }

private:
    static constexpr std::size_t few = 4;

    Array<Segment> segments_;
    Array<float*> blocks_;
    std::size_t rows_ = 0; ///< With the gaps between its segments.
    std::size_t particles_ = 0;
    std::size_t gathered_blocks_ = 0;
};

} // namespace motes::detail
