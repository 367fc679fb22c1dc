#pragma once

#include "draw/batcher.hpp"
#include "draw/radix_sort.hpp"

#include <vector>

namespace motes::detail {

/// Collects records of any styles, and hands them on from the farthest to the nearest. Those at
/// one depth keep their order.
class DepthOrder {
public:
    [[nodiscard]] Records& records() { return records_; }

    /// Gives the `Style::material_scale` of the records to come.
    void set_scale(float scale) { scale_ = scale; }

    /// Says what the records are that have come since the last call, and how near each is.
    void close(const Style& style, const float* nearness);

    /// Likewise for the vertices of a band, which stay together.
    void close_band(const Style& style, float nearness);

    /// Says that the next records to have come are a copy of all that another has closed.
    void adopt(const DepthOrder& other);

    void clear();

    /// Leaves it empty.
    void drain(Batcher& batcher);

private:
    struct Piece {
        const Style* style;
        std::size_t first;
        std::size_t words;
        std::size_t first_key;
        float scale;

        /// As they are, with no change to their records.
        [[nodiscard]] bool shares_batch_with(const Piece& other) const {
            return scale == other.scale &&
                   (style == other.style || (style->batch_key == other.style->batch_key &&
                                             style->blend == other.style->blend));
        }
    };

    /// Where the words of one key are. They end where those of the next key start.
    struct Origin {
        const Piece* piece = nullptr;
        const float* words = nullptr;
    };

    void drain_alike(std::span<const std::uint32_t> order, Batcher& batcher) const;
    void drain_mixed(std::span<const std::uint32_t> order, Batcher& batcher);

    Records records_;
    std::size_t closed_ = 0; ///< Words.
    float scale_ = 1;
    std::vector<Piece> pieces_;
    RadixSort sort_;              ///< It has a key for each band, and for each other record.
    std::vector<Origin> origins_; ///< By key, and one more.
};

} // namespace motes::detail
