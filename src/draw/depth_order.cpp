#include "draw/depth_order.hpp"

#include <hwy/cache_control.h>

#include <cstring>
#include <utility>

namespace motes::detail {
namespace {

using Entry = RadixSort::Entry;

/// The records are read in no order, so each is asked for this many before it is needed.
constexpr std::size_t lead = 24;

template <std::size_t words>
void gather(std::span<const Entry> order, const float* from, float* to) {
    for (std::size_t i = 0; i < order.size(); ++i, to += words) {
        hwy::Prefetch(from + order[std::min(i + lead, order.size() - 1)].value * record_words);
        std::memcpy(to, from + order[i].value * record_words, words * sizeof(float));
    }
}

} // namespace

void DepthOrder::close(const Style& style, const Sight& sight) {
    const std::size_t first = std::exchange(closed_, records_.size());
    if (first == closed_) return;
    pieces_.push_back({&style, first, closed_ - first});
    const std::size_t stride = style.words();
    sort_.add(
        (closed_ - first) / stride, [sight, stride, first, data = records_.at(0)](std::size_t i) {
            const std::size_t word = first + i * stride;
            return Entry{sort_key(sight.nearness({data[word], data[word + 1], data[word + 2]})),
                         static_cast<std::uint32_t>(word / record_words)};
        });
}

void DepthOrder::close_band(const Style& style, std::size_t end, float nearness) {
    const std::size_t first = std::exchange(closed_, end);
    pieces_.push_back({&style, first, end - first});
    sort_.add(1, [&](std::size_t) {
        return Entry{sort_key(nearness), static_cast<std::uint32_t>(first / record_words)};
    });
}

void DepthOrder::drain(Batcher& batcher) {
    if (!pieces_.empty() && batcher.records().make_room(closed_ / record_words, record_words)) {
        const Style& first = *pieces_.front().style;
        const bool alike =
            first.layout != Layout::ribbon && std::ranges::all_of(pieces_, [&](const Piece& piece) {
                return piece.style->batch_key == first.batch_key &&
                       piece.style->blend == first.blend;
            });
        alike ? drain_alike(sort_.sorted(), batcher) : drain_mixed(sort_.sorted(), batcher);
    }
    records_.clear();
    closed_ = 0;
    pieces_.clear();
    sort_.clear();
}

void DepthOrder::drain_alike(std::span<const Entry> order, Batcher& batcher) const {
    const Style& style = *pieces_.front().style;
    const auto copy = style.words() == record_words ? gather<record_words>
                                                    : gather<sizeof(Sprite) / sizeof(float)>;
    copy(order, records_.at(0), batcher.records().end());
    batcher.records().extend(closed_);
    batcher.close(style);
}

void DepthOrder::drain_mixed(std::span<const Entry> order, Batcher& batcher) {
    owners_.clear();
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        owners_.insert(owners_.end(), pieces_[i].words / record_words,
                       static_cast<std::uint32_t>(i));
    }
    Records& out = batcher.records();
    const Style* open = pieces_[owners_[order.front().value]].style;
    for (std::size_t i = 0; i < order.size(); ++i) {
        hwy::Prefetch(
            records_.at(order[std::min(i + lead, order.size() - 1)].value * record_words));
        const Piece& piece = pieces_[owners_[order[i].value]];
        if (piece.style != open) batcher.close(*std::exchange(open, piece.style));
        const std::size_t words = open->layout == Layout::ribbon ? piece.words : open->words();
        std::memcpy(out.end(), records_.at(order[i].value * record_words), words * sizeof(float));
        out.extend(words);
    }
    batcher.close(*open);
}

} // namespace motes::detail
