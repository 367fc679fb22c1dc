#include "core/world/block_pool.hpp"

#include "core/memory/exceptions.hpp"

#include <algorithm>
#include <bit>

namespace motes::detail {

FreeBlocks& BlockPool::free_list(std::size_t lines) {
    return free_[lines < exact_sizes ? lines : exact_sizes + std::countr_zero(lines)];
}

// Slabs grow with the pool, so that they are few, and large ones go back to the system when freed.
// Each ends with a spare line, which `Kernels::gather` may read.
float* BlockPool::take(std::size_t lines) {
    FreeBlocks& list = free_list(lines);
    if (list.empty() && lines > unused_lines_) {
        const std::size_t slab = std::max({lines, std::size_t{256}, lines_ / 16});
        if (!fits_in_memory([&] { slabs_.emplace_back((slab + 1) * block_rows); })) return nullptr;
        lines_ += unused_lines_ = slab;
    }
    used_lines_ += lines;
    if (!list.empty()) return list.pop().memory;
    return std::to_address(slabs_.back().end()) -
           (std::exchange(unused_lines_, unused_lines_ - lines) + 1) * block_rows;
}

void BlockPool::push(float* block, std::size_t lines) {
    free_list(lines).push(block, lines);
    used_lines_ -= lines;
}

void BlockPool::take_back(FreeBlocks& blocks) {
    while (!blocks.empty()) {
        const auto [memory, lines] = blocks.pop();
        push(memory, lines);
    }
}

} // namespace motes::detail
