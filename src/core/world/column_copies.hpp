#pragma once

#include "core/memory/array.hpp"
#include "core/program/kernels.hpp"
#include "core/world/rows.hpp"

#include <span>

namespace motes::detail {

/// Some rows as dense arrays, for contacts and callbacks. Whole blocks are copied, so a column that
/// is written but was not read spoils any other rows of those blocks.
class ColumnCopies {
public:
    ColumnCopies(const Kernels& kernels, ParticleRows rows, std::size_t arrays,
                 AlignedFloats& storage)
        : kernels_(kernels), lead_(rows.first % block_rows), count_(rows.count),
          blocks_(rows.blocks + rows.first / block_rows, blocks_for(lead_ + count_)),
          stride_(((blocks_.size() + 1) | 1U) * block_rows),
          arrays_(at_least(arrays * stride_, storage)) {}

    /// These copy so many consecutive columns, to or from consecutive arrays.
    void read(std::size_t column, std::size_t array, std::size_t count) const {
        kernels_.read_blocks(blocks_, column, count, arrays_ + array * stride_, stride_);
    }
    void write(std::size_t column, std::size_t array, std::size_t count) const {
        kernels_.write_blocks(blocks_, column, count, arrays_ + array * stride_, stride_);
    }

    /// It has a vector of room past its end.
    [[nodiscard]] std::span<float> operator[](std::size_t array) const {
        return {arrays_ + array * stride_ + lead_, count_};
    }

private:
    const Kernels& kernels_;
    std::size_t lead_;
    std::size_t count_;
    std::span<float* const> blocks_;
    std::size_t
        stride_; ///< An odd number of cache lines, so that the arrays fall in different sets.
    float* arrays_;
};

} // namespace motes::detail
