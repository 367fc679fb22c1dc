#include "core/world/particle_list.hpp"

#include <algorithm>
#include <bit>

namespace motes::detail {

bool ParticleList::grow(std::size_t rows, BlockPool& pool) {
    const std::size_t count = blocks_for(first_ % block_rows + size_ + rows);
    if (!make_room_for_blocks(count, pool)) return false;
    float** table = capacity_ == inline_blocks ? inline_.data() : table_;
    while (end_block_ < first_ / block_rows + count) {
        float* block = pool.take(columns_);
        if (block == nullptr) {
            release_spare(pool);
            return false;
        }
        table[end_block_++] = block;
    }
    // Rows that hold no particle are computed too, and subnormal rubbish would slow them.
    std::fill_n(table[end_block_ - 1], columns_ * block_rows, 0.0F);
    return true;
}

// A list that loses its first rows creeps along its table. It slides back at most once in a quarter
// of the table's length.
bool ParticleList::make_room_for_blocks(std::size_t count, BlockPool& pool) {
    constexpr std::size_t max_blocks = std::size_t{1} << 27U; // Their rows fit 32 bits.
    const std::uint32_t released = first_ / block_rows;
    if (released + count <= capacity_) return true;
    if (count > max_blocks) return false;

    const bool is_inline = capacity_ == inline_blocks;
    float** const old = is_inline ? inline_.data() : table_;
    const std::size_t wanted = std::min(is_inline ? count : count + count / 3, max_blocks);
    if (wanted <= capacity_) {
        std::copy(old + released, old + end_block_, old);
    } else {
        const std::size_t capacity = std::bit_ceil(std::max(wanted, addresses_in_a_line));
        auto** table = reinterpret_cast<float**>(pool.take(capacity / addresses_in_a_line));
        if (table == nullptr) return false;
        std::copy(old + released, old + end_block_, table);
        if (!is_inline) pool.push(reinterpret_cast<float*>(old), table_lines());
        table_ = table;
        capacity_ = static_cast<std::uint32_t>(capacity);
    }
    first_ %= block_rows;
    end_block_ -= released;
    return true;
}

} // namespace motes::detail
