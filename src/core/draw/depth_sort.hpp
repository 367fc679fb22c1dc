#pragma once

#include "core/draw/batcher.hpp"
#include "core/memory/array.hpp"
#include "core/memory/radix_sort.hpp"

namespace motes::detail {

/// Collects records of any styles, and copies them out from the farthest to the nearest. Those at
/// one depth keep their order.
class DepthSort {
public:
    void clear();

    /// Adds items of so many words each, with how near each is: records, or a strip's vertices.
    void add(ScaledStyle style, const float* items, std::size_t words,
             std::span<const float> nearness);

    void write(float* to, Batcher& batcher);

private:
    /// Where the words of one key are, or those of the first of several.
    struct Origin {
        const float* records = nullptr;
        std::uint32_t words = 0;
        std::uint32_t piece = 0;
    };

    struct Piece {
        ScaledStyle style;
        Origin first;
        std::size_t keys;
    };

    void write_mixed(std::span<const std::uint32_t> order, float* to, Batcher& batcher);

    Array<Piece> pieces_;
    RadixSort sort_;        ///< It has a key for each strip, and for each other record.
    Array<Origin> origins_; ///< By key.
};

} // namespace motes::detail
