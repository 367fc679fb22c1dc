#include "world/store.hpp"

#include "program/program.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace motes::detail {
namespace {

/// With spare room, and such that the columns do not fall on the same cache sets or page offsets.
std::size_t stride_for(std::size_t rows) {
    const std::size_t spare = std::max(rows / 8, std::min<std::size_t>(rows / 2, 512));
    const std::size_t vectors = (rows + spare + 2 * max_lanes - 1) / max_lanes;
    constexpr std::size_t page = 4096 / sizeof(float) / max_lanes;
    constexpr std::size_t stagger = 9;
    if (vectors < 64 * page) return (vectors | 1U) * max_lanes;
    return ((vectors + page - stagger - 1) / page * page + stagger) * max_lanes;
}

} // namespace

void Store::reset(std::uint32_t columns) {
    if (columns != columns_) stride_ = floats_.size() / columns / max_lanes * max_lanes;
    columns_ = columns;
    first_ = 0;
    end_ = 0;
}

bool Store::make_room(std::size_t rows) {
    if (end_ + rows + max_lanes <= stride_) return true;
    if (first_ != 0) {
        move_rows(first_, 0, size());
        end_ = size();
        first_ = 0;
    }
    // With little left to spare, rows would have to slide back again in the very next steps.
    const std::size_t needed = end_ + rows;
    if (needed + needed / 16 + max_lanes <= stride_) return true;

    const std::size_t stride = stride_for(needed);
    if (stride > std::numeric_limits<std::size_t>::max() / columns_) return false;
    if (!floats_.reserve(stride * columns_)) return false;
    for (std::size_t column = columns_; column-- > 1;) {
        std::memmove(data() + column * stride, data() + column * stride_, end_ * sizeof(float));
    }
    stride_ = stride;
    return true;
}

void Store::append(std::size_t rows, std::span<const std::uint16_t> except) {
    for (std::size_t gap = 1; gap <= except.size(); ++gap) {
        const std::size_t begin = except[gap - 1] + std::size_t{1};
        const std::size_t stop = gap < except.size() ? except[gap] : rows;
        move_rows(end_ + begin, end_ + begin - gap, stop - begin);
    }
    end_ += rows - except.size();
}

void Store::remove_unordered(std::size_t row) {
    --end_;
    float* column = data();
    for (std::uint32_t i = 0; i < columns_; ++i, column += stride_) column[row] = column[end_];
}

void Store::shift_rows(std::size_t begin, std::size_t end, std::size_t by) {
    if (by != 0) move_rows(begin, begin + by, end - begin);
}

void Store::close_holes(std::size_t column, std::span<const std::size_t> rows,
                        bool keeps_order) const {
    float* values = &at(column, 0);
    for (std::size_t gap = 1; gap <= rows.size(); ++gap) {
        const std::size_t i = rows.size() - gap;
        if (keeps_order) {
            const std::size_t begin = i == 0 ? first_ : rows[i - 1] + 1;
            std::memmove(values + begin + gap, values + begin, (rows[i] - begin) * sizeof(float));
        } else {
            values[rows[i]] = values[end_ - gap];
        }
    }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the rows.
void Store::move_rows(std::size_t from, std::size_t to, std::size_t rows) {
    if (rows == 0) return;
    float* column = data();
    for (std::uint32_t i = 0; i < columns_; ++i, column += stride_) {
        std::memmove(column + to, column + from, rows * sizeof(float));
    }
}

} // namespace motes::detail
