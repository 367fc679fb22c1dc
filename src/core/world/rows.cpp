#include "core/world/rows.hpp"

#include <hwy/cache_control.h>

#include <array>

namespace motes::detail {
namespace {

/// For `piece` to twice as many rows. Two copies of a fixed size, which may overlap, need no loop.
template <std::size_t piece>
void copy_both_ends(ConstArrays from, Arrays to, std::size_t rows, std::size_t columns) {
    using Piece = std::array<std::byte, piece * sizeof(float)>;
    const std::size_t last = (rows - piece) * sizeof(float);
    for (std::size_t column = 0; column < columns; ++column) {
        Piece front;
        Piece back;
        std::memcpy(&front, from.first, sizeof front);
        std::memcpy(&back, from.first + last, sizeof back);
        std::memcpy(to.first, &front, sizeof front);
        std::memcpy(to.first + last, &back, sizeof back);
        from.first += from.stride * sizeof(float);
        to.first += to.stride * sizeof(float);
    }
}

/// Blocks lie anywhere, so the processor cannot foresee which comes next.
void prefetch_later_block(ParticleRows rows, std::size_t row, std::size_t first,
                          std::size_t columns) {
    constexpr std::size_t lead = 8 * block_rows;
    if (row + lead >= rows.count) return;
    for (std::size_t i = 0; i < columns; ++i) hwy::Prefetch(&rows[row + lead][first + i]);
}

/// Copies from 1 to `block_rows` rows of each column. The two may overlap.
void copy_short(ConstArrays from, Arrays to, std::size_t rows, std::size_t columns) {
    if (rows <= 2) return copy_both_ends<1>(from, to, rows, columns);
    if (rows <= 4) return copy_both_ends<2>(from, to, rows, columns);
    if (rows <= 8) return copy_both_ends<4>(from, to, rows, columns);
    copy_both_ends<8>(from, to, rows, columns);
}

} // namespace

void copy_rows(ParticleRows from, ParticleRows to, std::size_t columns) {
    for (std::size_t end = from.count; end != 0;) {
        const std::size_t rows = std::min(
            {(from.first + end - 1) % block_rows + 1, (to.first + end - 1) % block_rows + 1, end});
        end -= rows;
        copy_short({&from[end][0], block_rows}, {&to[end][0], block_rows}, rows, columns);
    }
}

void read_columns(ParticleRows from, std::size_t first, std::size_t columns, Arrays to) {
    for (std::size_t i = 0, rows = 0; i < from.count; i += rows) {
        rows = from.in_block_from(i);
        prefetch_later_block(from, i, first, columns);
        copy_short({&from[i][first], block_rows}, to.from(i), rows, columns);
    }
}

void write_columns(ConstArrays from, ParticleRows to, std::size_t first, std::size_t columns) {
    for (std::size_t i = 0, rows = 0; i < to.count; i += rows) {
        rows = to.in_block_from(i);
        prefetch_later_block(to, i, first, columns);
        copy_short(from.from(i), {&to[i][first], block_rows}, rows, columns);
    }
}

void fill_column(ParticleRows rows, std::size_t column, float value) {
    for (std::size_t i = 0; i < rows.count; i += rows.in_block_from(i))
        std::fill_n(&rows[i][column], rows.in_block_from(i), value);
}

} // namespace motes::detail
