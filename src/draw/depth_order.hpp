#pragma once

#include "draw/batcher.hpp"
#include "draw/radix_sort.hpp"
#include "draw/sight.hpp"

#include <vector>

namespace motes::detail {

/// Collects records of any styles, and hands them on from the farthest to the nearest. Those at
/// one depth keep their order.
class DepthOrder {
public:
    [[nodiscard]] Records& records() { return records_; }

    /// Says what the records are that have come since the last call. Each is placed by itself.
    void close(const Style& style, const Sight& sight);

    /// Likewise for the vertices of a band, up to this word, which stay together.
    void close_band(const Style& style, std::size_t end, float nearness);

    /// Leaves it empty.
    void drain(Batcher& batcher);

private:
    struct Piece {
        const Style* style;
        std::size_t first;
        std::size_t words;
    };

    void drain_alike(std::span<const RadixSort::Entry> order, Batcher& batcher) const;
    void drain_mixed(std::span<const RadixSort::Entry> order, Batcher& batcher);

    Records records_;
    std::size_t closed_ = 0; ///< Words.
    std::vector<Piece> pieces_;
    RadixSort sort_; ///< Its values are places in the records, in units of `record_words`.
    std::vector<std::uint32_t> owners_; ///< The piece at each of those.
};

} // namespace motes::detail
