#pragma once

#include "program/aligned.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// The particles of one emitter in one instance: an array for each column, in one block. The live
/// ones are the rows from `first` up to `end`, and every column has a vector of padding past those.
class Store {
public:
    /// Empties it, and keeps its memory.
    void reset(std::uint32_t columns);

    /// Empties it, and frees its memory.
    void release() {
        floats_ = {};
        stride_ = first_ = end_ = 0;
    }

    [[nodiscard]] std::size_t first() const { return first_; }
    [[nodiscard]] std::size_t end() const { return end_; }
    [[nodiscard]] std::size_t size() const { return end_ - first_; }
    [[nodiscard]] std::uint32_t columns() const { return columns_; }
    [[nodiscard]] std::size_t stride() const { return stride_; }
    [[nodiscard]] std::size_t bytes() const { return floats_.size() * sizeof(float); }

    /// Row 0 of column 0.
    [[nodiscard]] float* data() const { return floats_.data(); }

    [[nodiscard]] float& at(std::size_t column, std::size_t row) const {
        return data()[column * stride_ + row];
    }

    /// The live rows of a column.
    [[nodiscard]] std::span<float> column(std::size_t index) const {
        return {data() + index * stride_ + first_, size()};
    }

    /// Makes room for more rows past `end`, which may renumber them. False if there is no memory.
    [[nodiscard]] bool make_room(std::size_t rows);

    /// Takes in rows that were written past `end`, but for those at the given, rising offsets.
    void append(std::size_t rows, std::span<const std::uint16_t> except = {});

    /// Removes a row by moving the last one into its place.
    void remove_unordered(std::size_t row);

    /// Moves the rows from `begin` up to `end` toward the end of the store.
    void shift_rows(std::size_t begin, std::size_t end, std::size_t by);

    /// Removes rising rows from one column, as either of those two would. When all columns are
    /// done, `drop` follows.
    void close_holes(std::size_t column, std::span<const std::size_t> rows, bool keeps_order) const;

    /// Gives up the first rows if it keeps their order, or else the last.
    void drop(std::size_t rows, bool keeps_order) {
        if (keeps_order) first_ += rows;
        if (!keeps_order) end_ -= rows;
    }

private:
    void move_rows(std::size_t from, std::size_t to, std::size_t rows);

    AlignedFloats floats_;
    std::uint32_t columns_ = 0;
    std::size_t stride_ = 0;
    std::size_t first_ = 0;
    std::size_t end_ = 0;
};

} // namespace motes::detail
