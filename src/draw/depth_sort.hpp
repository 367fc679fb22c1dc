#pragma once

#include "draw/batcher.hpp"
#include "draw/radix_sort.hpp"

#include <vector>

namespace motes::detail {

/// Collects records of any styles, and copies them out from the farthest to the nearest. Those at
/// one depth keep their order.
class DepthSort {
public:
    void clear();

    /// Adds records, with how near each is. Those of each call follow the last call's in memory.
    void add(ScaledStyle style, const float* records, const float* nearness, std::size_t count);

    /// Adds the vertices of a strip, which stay together.
    void add_strip(ScaledStyle style, const float* vertices, std::size_t words, float nearness);

    /// Leaves it empty.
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

    void write_alike(std::span<const std::uint32_t> order, float* to, Batcher& batcher) const;
    void write_mixed(std::span<const std::uint32_t> order, float* to, Batcher& batcher);

    std::vector<Piece> pieces_;
    RadixSort sort_;              ///< It has a key for each strip, and for each other record.
    std::vector<Origin> origins_; ///< By key.
};

} // namespace motes::detail
