#pragma once

#include "program/aligned.hpp"
#include "program/program.hpp"

#include <cstddef>

namespace motes::detail {

/// Draw records of any layout, one after another. Sizes and places are in 32-bit words.
class Records {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] float* at(std::size_t word) const { return words_.data() + word; }
    [[nodiscard]] float* end() const { return at(size_); }

    /// Makes room past the end for these records, and for the rest of a vector of them. False if
    /// there is no memory.
    [[nodiscard]] bool make_room(std::size_t count, std::size_t stride) {
        const std::size_t needed = size_ + (count + block_rows) * stride;
        return needed <= words_.size() || words_.reserve(needed + needed / 8);
    }

    /// Takes in what was written past the end.
    void extend(std::size_t words) { size_ += words; }
    void clear() { size_ = 0; }

private:
    AlignedFloats words_;
    std::size_t size_ = 0;
};

} // namespace motes::detail
