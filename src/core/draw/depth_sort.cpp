#include "core/draw/depth_sort.hpp"

#include <hwy/cache_control.h>

#include <cstring>
#include <utility>

namespace motes::detail {
namespace {

/// The records are read in no order, so each is prefetched this many before it is needed.
constexpr std::size_t lead = 64;

/// The word may be past the array's end.
void prefetch_past(const float* array, std::size_t word) {
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(array) + word * sizeof(float);
    hwy::Prefetch(reinterpret_cast<const float*>(address)); // NOLINT(performance-no-int-to-ptr)
}

template <std::size_t words>
void gather(std::span<const std::uint32_t> order, const float* from, float* to) {
    for (std::size_t i = 0; i < order.size(); ++i, to += words) {
        if (i + lead < order.size()) {
            for (std::size_t word = 0; word < words; word += block_rows) {
                hwy::Prefetch(from + order[i + lead] * words + word);
                hwy::Prefetch(to + lead * words + word);
            }
        }
        std::memcpy(to, from + order[i] * words, words * sizeof(float));
    }
}

/// As they are, with no change to their records.
bool share_a_batch(ScaledStyle a, ScaledStyle b) {
    return a.scale == b.scale && (a.style == b.style || (a.style->batch_key == b.style->batch_key &&
                                                         a.style->blend == b.style->blend));
}

} // namespace

void DepthSort::clear() {
    pieces_.clear();
    sort_.clear();
}

void DepthSort::add(ScaledStyle style, const float* records, std::span<const float> nearness,
                    const StripKernels& kernels) {
    if (nearness.empty()) return;
    pieces_.push_back({style, records, nearness.size()});
    sort_.add_written(nearness.size(),
                      [&](std::uint32_t* keys) { return kernels.sort_keys(nearness, keys); });
}

void DepthSort::add(ScaledStyle style, const float* records, std::span<const SortedStrip> strips) {
    if (strips.empty()) return;
    pieces_.push_back({style, records, strips.size(), strips.data()});
    sort_.add(strips.size(), [=](std::size_t i) { return sort_key(strips[i].nearness + 0.0F); });
}

void DepthSort::write(float* to, Batcher& batcher) {
    if (pieces_.empty()) return;
    const std::span<const std::uint32_t> order = sort_.order();
    const ScaledStyle style = pieces_.front().style;
    const std::size_t words = style.style->words();
    const float* next = pieces_.front().records;
    const auto is_alike = [&](const Piece& piece) {
        return share_a_batch(piece.style, style) &&
               std::exchange(next, next + piece.keys * words) == piece.records;
    };
    if (style.style->is_strip() || (words != record_words && words != sprite_words) ||
        !std::ranges::all_of(pieces_, is_alike))
        return write_mixed(order, to, batcher);
    (words == record_words ? gather<record_words>
                           : gather<sprite_words>)(order, pieces_.front().records, to);
    batcher.add(style, to, order.size() * words);
}

void DepthSort::list_origins(std::size_t count) {
    Origin* next = at_least(count, origins_);
    for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
        const auto [style, records, keys, strips] = pieces_[piece];
        const std::size_t words = style.style->words();
        for (std::size_t key = 0; key < keys; ++key) {
            const Range own =
                strips != nullptr ? strips[key].words : Range{key * words, (key + 1) * words};
            *next++ = {records + own.first, static_cast<std::uint32_t>(own.size()), piece};
        }
    }
}

void DepthSort::write_mixed(std::span<const std::uint32_t> order, float* to, Batcher& batcher) {
    list_origins(order.size());
    ScaledStyle open = pieces_[origins_[order.front()].piece].style;
    float* opened = to;
    for (std::size_t i = 0; i < order.size(); ++i) {
        hwy::Prefetch(&origins_[order[std::min(i + lead / 2, order.size() - 1)]]);
        const float* const soon = origins_[order[std::min(i + lead / 4, order.size() - 1)]].records;
        const auto [from, words, piece] = origins_[order[i]];
        if (const ScaledStyle style = pieces_[piece].style; !share_a_batch(style, open)) {
            batcher.add(std::exchange(open, style), opened, static_cast<std::size_t>(to - opened));
            opened = to;
        }
        // Copies of a known size need no call. The one that comes soon is taken to be as long.
        for (std::size_t word = 0; word < words; word += record_words) {
            prefetch_past(soon, word);
            prefetch_past(to, word + 2 * lead * record_words);
            std::memcpy(to + word, from + word, record_words * sizeof(float));
        }
        to += words;
    }
    batcher.add(open, opened, static_cast<std::size_t>(to - opened));
}

} // namespace motes::detail
