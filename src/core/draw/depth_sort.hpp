#pragma once

#include "core/draw/batcher.hpp"
#include "core/draw/kernels.hpp"
#include "core/memory/array.hpp"
#include "core/memory/radix_sort.hpp"
#include "core/program/job_runner.hpp"

namespace motes::detail {

/// A strip that is sorted by depth as a whole.
struct SortedStrip {
    Range words{};
    float nearness = 0;
};

/// Collects records of any styles, and copies them out from the farthest to the nearest. Those at
/// one depth keep their order.
class DepthSort {
public:
    void clear();

    /// Adds records, with how near each is.
    void add(ScaledStyle style, const float* records, std::span<const float> nearness,
             const StripKernels& kernels);

    /// Adds strips, whose words count from `records`.
    void add(ScaledStyle style, const float* records, std::span<const SortedStrip> strips);

    void write(float* to, Batcher& batcher);

private:
    /// Where the words of one key are.
    struct Origin {
        const float* records = nullptr;
        std::uint32_t words = 0;
        std::uint32_t piece = 0;
    };

    struct Piece {
        ScaledStyle style;
        const float* records;
        std::size_t keys;
        const SortedStrip* strips = nullptr; ///< One for each key, unless those are single records.
    };

    void list_origins(std::size_t count);
    void write_mixed(std::span<const std::uint32_t> order, float* to, Batcher& batcher);

    Array<Piece> pieces_;
    RadixSort sort_;        ///< It has a key for each strip, and for each other record.
    Array<Origin> origins_; ///< By key.
};

} // namespace motes::detail
