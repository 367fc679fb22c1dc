#pragma once

#include "core/program/program.hpp"

#include <motes/math.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>

// Views of the particles in blocks, and copies between those and dense arrays.
namespace motes::detail {

/// One particle.
class ParticleRow {
public:
    explicit ParticleRow(float* first = nullptr) : first_(first) {}

    [[nodiscard]] float& operator[](std::size_t column) const {
        return first_[column * block_rows];
    }

    [[nodiscard]] Vec3 vector(std::size_t column) const {
        return {(*this)[column], (*this)[column + 1], (*this)[column + 2]};
    }

    void set_vector(std::size_t column, Vec3 value) const {
        for (const float part : {value.x, value.y, value.z}) (*this)[column++] = part;
    }

    void copy_to(ParticleRow to, std::size_t columns) const {
        for (std::size_t column = 0; column < columns; ++column) to[column] = (*this)[column];
    }

private:
    float* first_;
};

/// Consecutive rows of consecutive blocks.
struct ParticleRows {
    float* const* blocks = nullptr;
    std::size_t first = 0; ///< Counted from the first block's first row.
    std::size_t count = 0;

    [[nodiscard]] ParticleRow operator[](std::size_t i) const {
        return ParticleRow(blocks[(first + i) / block_rows] + (first + i) % block_rows);
    }

    [[nodiscard]] ParticleRows part(std::size_t from, std::size_t rows) const {
        return {blocks, first + from, rows};
    }

    /// How many of those from `i` on are in its block.
    [[nodiscard]] std::size_t in_block_from(std::size_t i) const {
        return std::min(block_rows - (first + i) % block_rows, count - i);
    }
};

/// Columns of floats that lie `stride` floats apart. They need not be aligned.
template <class Byte>
struct Strided {
    /// From floats, or from their bytes.
    template <class T>
    Strided(T* floats, std::size_t apart) : first(reinterpret_cast<Byte*>(floats)), stride(apart) {}

    [[nodiscard]] Strided from(std::size_t row) const {
        return {first + row * sizeof(float), stride};
    }

    Byte* first;
    std::size_t stride;
};

using Arrays = Strided<std::byte>;
using ConstArrays = Strided<const std::byte>;

/// Copies the first columns, from the last row to the first, so `to` may be later rows of the same
/// blocks.
void copy_rows(ParticleRows from, ParticleRows to, std::size_t columns);

/// These copy so many columns, from the given one on.
void read_columns(ParticleRows from, std::size_t first, std::size_t columns, Arrays to);
void write_columns(ConstArrays from, ParticleRows to, std::size_t first, std::size_t columns);

void fill_column(ParticleRows rows, std::size_t column, float value);

} // namespace motes::detail
