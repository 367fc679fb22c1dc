#pragma once

#include "core/world/block_pool.hpp"
#include "core/world/rows.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace motes::detail {

/// The particles of one emitter in one instance: a list of blocks, full but for its ends. A copy is
/// the same list, and the blocks go back to their pool only when they are released.
class ParticleList {
public:
    explicit ParticleList(std::size_t columns = 0)
        : columns_(static_cast<std::uint32_t>(columns)) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t columns() const { return columns_; }

    [[nodiscard]] std::size_t bytes() const {
        return (end_block_ - first_ / block_rows) * columns() * block_rows * sizeof(float);
    }

    /// Valid until it changes, or moves.
    [[nodiscard]] ParticleRows rows() const { return {blocks(), first_, size_}; }
    [[nodiscard]] ParticleRow operator[](std::size_t row) const { return rows()[row]; }

    /// Gets the blocks for so many more rows. False if there is no memory for them all.
    [[nodiscard]] bool reserve(std::size_t rows, BlockPool& pool) {
        return first_ + size_ + rows <= end_block_ * block_rows || grow(rows, pool);
    }

    /// Takes in rows that were reserved, and returns them.
    ParticleRows append(std::size_t rows) {
        size_ += static_cast<std::uint32_t>(rows);
        return {blocks(), first_ + size_ - rows, rows};
    }

    void drop_back(std::size_t rows) { size_ -= static_cast<std::uint32_t>(rows); }

    /// `to` is a `BlockPool` or `FreeBlocks`, here and below.
    template <class To>
    void drop_front(std::size_t rows, To& to) {
        for (std::size_t block = first_ / block_rows; block < (first_ + rows) / block_rows; ++block)
            to.push(blocks()[block], columns_);
        first_ += static_cast<std::uint32_t>(rows);
        size_ -= static_cast<std::uint32_t>(rows);
    }

    /// Gives up the blocks that hold no particle.
    template <class To>
    void release_spare(To& to) {
        const std::size_t needed = empty() ? first_ / block_rows : blocks_for(first_ + size_);
        while (end_block_ > needed) to.push(blocks()[--end_block_], columns_);
        if (!empty()) return;
        if (capacity_ != inline_blocks) to.push(reinterpret_cast<float*>(table_), table_lines());
        *this = ParticleList(columns_);
    }

    template <class To>
    void clear(To& to) {
        size_ = 0;
        release_spare(to);
    }

private:
    /// Most emitters need no more, and so no table.
    static constexpr std::uint32_t inline_blocks = 4;
    static constexpr std::size_t addresses_in_a_line = block_rows * sizeof(float) / sizeof(float*);

    [[nodiscard]] float* const* blocks() const {
        return capacity_ == inline_blocks ? inline_.data() : table_;
    }
    [[nodiscard]] std::size_t table_lines() const { return capacity_ / addresses_in_a_line; }

    bool grow(std::size_t rows, BlockPool& pool);
    bool make_room_for_blocks(std::size_t count, BlockPool& pool);

    std::uint32_t first_ = 0; ///< The blocks before this row's have been released.
    std::uint32_t size_ = 0;
    std::uint32_t end_block_ = 0;
    std::uint32_t capacity_ = inline_blocks;
    union {
        std::array<float*, inline_blocks> inline_{};
        float** table_; ///< It is from the pool too.
    };
    std::uint32_t columns_;
};

} // namespace motes::detail
