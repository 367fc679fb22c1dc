#include "world/block_pool.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

namespace motes::detail {

void FreeBlocks::push(float* block, std::size_t lines) {
    const Block link{std::exchange(first_, block), lines};
    std::memcpy(block, &link, sizeof link);
}

FreeBlocks::Block FreeBlocks::pop() {
    Block link{};
    std::memcpy(&link, first_, sizeof link);
    return {std::exchange(first_, link.memory), link.lines};
}

FreeBlocks& BlockPool::free_list(std::size_t lines) {
    return free_[lines < exact_sizes ? lines : exact_sizes + std::countr_zero(lines)];
}

float* BlockPool::take(std::size_t lines) {
    if (FreeBlocks& list = free_list(lines); !list.empty()) {
        used_lines_ += lines;
        return list.pop().memory;
    }
    if (lines > unused_lines_ && !add_slab(lines)) return nullptr;
    used_lines_ += lines;
    const AlignedFloats& slab = slabs_.back();
    return slab.data() + slab.size() -
           std::exchange(unused_lines_, unused_lines_ - lines) * block_rows;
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

// Slabs grow with the pool, so that they are few, and large ones go back to the system when freed.
bool BlockPool::add_slab(std::size_t least_lines) try {
    constexpr std::size_t smallest_lines = 256;
    const std::size_t lines = std::max({least_lines, smallest_lines, lines_ / 16});
    AlignedFloats slab;
    if (!slab.reserve(lines * block_rows)) return false;
    slabs_.push_back(std::move(slab));
    unused_lines_ = lines;
    lines_ += lines;
    return true;
} catch (const std::bad_alloc&) {
    return false;
}

} // namespace motes::detail
