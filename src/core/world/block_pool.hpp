#pragma once

#include "core/memory/array.hpp"
#include "core/program/program.hpp"

#include <array>
#include <cstddef>
#include <cstring>
#include <utility>

namespace motes::detail {

/// Blocks that nothing uses, linked through their own memory. A worker keeps those that it frees
/// here until the pool takes them.
class FreeBlocks {
public:
    struct Block {
        float* memory;
        std::size_t lines;
    };

    [[nodiscard]] bool empty() const { return first_.memory == nullptr; }

    void push(float* block, std::size_t lines) {
        std::memcpy(block, &first_, sizeof first_);
        first_ = {block, lines};
    }

    Block pop() { // The one that was pushed last.
        const Block block = first_;
        std::memcpy(&first_, block.memory, sizeof first_);
        return block;
    }

private:
    Block first_{};
};

/// The memory of a world's particles. Its unit is a cache line, which holds one column of a block.
/// All emitters with as many columns share their blocks, and a block never moves.
class BlockPool {
public:
    /// Sizes from this one on must be powers of 2.
    static constexpr std::size_t exact_sizes = 512;

    /// Null if there is no memory.
    [[nodiscard]] float* take(std::size_t lines);
    void push(float* block, std::size_t lines);
    void take_back(FreeBlocks& blocks);

    /// All that it has from the system, and the part of that which is taken.
    [[nodiscard]] std::size_t bytes() const { return lines_ * line_bytes; }
    [[nodiscard]] std::size_t used_bytes() const { return used_lines_ * line_bytes; }

private:
    static constexpr std::size_t line_bytes = block_rows * sizeof(float);

    [[nodiscard]] FreeBlocks& free_list(std::size_t lines);

    Array<AlignedFloats> slabs_;
    std::size_t unused_lines_ = 0; ///< At the end of the last slab.
    std::size_t lines_ = 0;
    std::size_t used_lines_ = 0;
    std::array<FreeBlocks, exact_sizes + 64> free_{};
};

} // namespace motes::detail
