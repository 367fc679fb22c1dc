#pragma once

#include "program/job_runner.hpp"
#include "world/instance.hpp"
#include "world/rows.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace motes::detail {

/// Consecutive rows of a work list that belong to one emitter of one instance.
struct Segment {
    InstanceState* instance = nullptr;
    EmitterState* emitter = nullptr;
    std::size_t index = 0; ///< Of its first row, in whatever its stage counts.
    std::size_t count = 0;
    std::size_t first = 0; ///< In the work list.
};

/// What the interpreter takes at a time: at most `chunk_blocks` blocks of a work list.
struct Chunk {
    float* const* blocks = nullptr;
    float* const* upcoming = nullptr; ///< As many, to prefetch.
    const std::uint16_t* live =
        nullptr;           ///< For each block, a bit for each row that has a particle.
    std::size_t first = 0; ///< Its first row in the work list.
    std::size_t rows = 0;
    std::span<const Segment> segments{}; ///< The first and the last may reach beyond it.
    bool continues = false;              ///< It and the one before are all of one segment.

    [[nodiscard]] ParticleRow operator[](std::size_t row) const {
        return ParticleRows{blocks}[row];
    }
    [[nodiscard]] ParticleRows view(Range range) const {
        return {blocks, range.first, range.size()};
    }

    [[nodiscard]] bool is_live(std::size_t row) const {
        return (live[row / block_rows] >> row % block_rows & 1U) != 0;
    }

    /// Which of its rows are a segment's.
    [[nodiscard]] Range rows_of(const Segment& segment) const {
        return {std::max(segment.first, first) - first,
                std::min(segment.first + segment.count - first, rows)};
    }

    /// As `Segment::index`, of one of those.
    [[nodiscard]] std::size_t index_of(const Segment& segment, std::size_t row) const {
        return segment.index + (first + row - segment.first);
    }

    /// Of a row that has a particle.
    [[nodiscard]] const Segment& segment_at(std::size_t row) const {
        return *(std::ranges::upper_bound(segments, first + row, {}, &Segment::first) - 1);
    }
};

/// The rows that one program is to run over, from any instances of its effect.
class WorkList {
public:
    enum class Order : std::uint8_t { forward, backward };

    [[nodiscard]] bool empty() const { return segments_.empty(); }
    [[nodiscard]] std::size_t rows() const { return rows_; } ///< With the gaps between segments.

    void clear() {
        segments_.clear();
        blocks_.clear();
        rows_ = 0;
    }

    /// Adds stored particles, of which there is one at least.
    void add(InstanceState& instance, EmitterState& emitter, ParticleRows rows, std::size_t index);

    /// Adds rows that follow the last with no gap, to a list that has only such. They have no
    /// blocks of their own: each chunk has the `scratch` that `for_each_chunk` is given.
    void add_dense(InstanceState& instance, EmitterState& emitter, std::size_t count,
                   std::size_t index = 0) {
        segments_.push_back({&instance, &emitter, index, count, rows_});
        rows_ += count;
    }

    template <class Visit>
    void for_each_chunk(Order order, Visit visit, float* const* scratch = nullptr) {
        const std::size_t count = (rows_ + chunk_size - 1) / chunk_size;
        Chunk chunk;
        for (std::size_t i = 0; i < count; ++i) {
            turn_to(order == Order::forward ? i : count - 1 - i, order, scratch, chunk);
            visit(static_cast<const Chunk&>(chunk));
        }
    }

private:
    /// `chunk` is the one before, if there was one.
    void turn_to(std::size_t index, Order order, float* const* scratch, Chunk& chunk);
    void mark_live(Chunk& chunk);

    std::vector<Segment> segments_;
    std::vector<float*> blocks_;
    std::size_t rows_ = 0;
    std::array<std::uint16_t, chunk_blocks + 4> live_{}; ///< Of the present chunk.
};

} // namespace motes::detail
