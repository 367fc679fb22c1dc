#include "core/draw/depth_sort.hpp"

#include <hwy/cache_control.h>

#include <cstring>
#include <utility>

namespace motes::detail {
namespace {

/// The records are read in no order, so each is prefetched this many before it is needed.
constexpr std::size_t lead = 64;

template <std::size_t words>
void gather(std::span<const std::uint32_t> order, const float* from, float* to) {
    for (std::size_t i = 0; i < order.size(); ++i, to += words) {
        if (i + lead < order.size()) {
            hwy::Prefetch(from + order[i + lead] * words);
            hwy::Prefetch(to + lead * words);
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

void DepthSort::add(ScaledStyle style, const float* items, std::size_t words,
                    std::span<const float> nearness) {
    if (nearness.empty()) return;
    pieces_.push_back({style, {items, static_cast<std::uint32_t>(words)}, nearness.size()});
    sort_.add(nearness.size(), [=](std::size_t i) { return sort_key(nearness[i]); });
}

void DepthSort::write(float* to, Batcher& batcher) {
    if (pieces_.empty()) return;
    const std::span<const std::uint32_t> order = sort_.order();
    const ScaledStyle style = pieces_.front().style;
    const std::size_t words = style.style->words();
    const float* next = pieces_.front().first.records;
    const auto is_alike = [&](const Piece& piece) {
        return share_a_batch(piece.style, style) &&
               std::exchange(next, next + piece.keys * words) == piece.first.records;
    };
    if (style.style->is_strip() || (words != record_words && words != sprite_words) ||
        !std::ranges::all_of(pieces_, is_alike))
        return write_mixed(order, to, batcher);
    (words == record_words ? gather<record_words>
                           : gather<sprite_words>)(order, pieces_.front().first.records, to);
    batcher.add(style, to, order.size() * words);
}

void DepthSort::write_mixed(std::span<const std::uint32_t> order, float* to, Batcher& batcher) {
    Origin* next = at_least(order.size(), origins_);
    for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
        const Origin first = pieces_[piece].first;
        for (std::size_t key = 0; key < pieces_[piece].keys; ++key)
            *next++ = {first.records + key * first.words, first.words, piece};
    }
    ScaledStyle open = pieces_[origins_[order.front()].piece].style;
    float* opened = to;
    for (std::size_t i = 0; i < order.size(); ++i) {
        if (i + lead < order.size()) {
            hwy::Prefetch(&origins_[order[i + lead]]);
            const Origin& soon = origins_[order[i + lead / 2]];
            hwy::Prefetch(soon.records);
            hwy::Prefetch(soon.records + soon.words - 1);
            hwy::Prefetch(to + lead * record_words);
        }
        const auto [from, words, piece] = origins_[order[i]];
        if (const ScaledStyle style = pieces_[piece].style; !share_a_batch(style, open)) {
            batcher.add(std::exchange(open, style), opened, static_cast<std::size_t>(to - opened));
            opened = to;
        }
        // Copies of a known size need no call.
        for (std::size_t word = 0; word < words; word += record_words)
            std::memcpy(to + word, from + word, record_words * sizeof(float));
        to += words;
    }
    batcher.add(open, opened, static_cast<std::size_t>(to - opened));
}

} // namespace motes::detail
