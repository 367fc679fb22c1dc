#include "draw/depth_order.hpp"

#include <hwy/cache_control.h>

#include <cstring>
#include <utility>

namespace motes::detail {
namespace {

/// The records are read in no order, so each is asked for this many before it is needed.
constexpr std::size_t lead = 64;

template <std::size_t words>
void gather(std::span<const std::uint32_t> order, const float* from, float* to) {
    std::size_t i = 0;
    for (; i + lead < order.size(); ++i, to += words) {
        hwy::Prefetch(from + order[i + lead] * words);
        hwy::Prefetch(to + lead * words);
        std::memcpy(to, from + order[i] * words, words * sizeof(float));
    }
    for (; i < order.size(); ++i, to += words)
        std::memcpy(to, from + order[i] * words, words * sizeof(float));
}

} // namespace

void DepthOrder::close(const Style& style, const float* nearness) {
    const std::size_t first = std::exchange(closed_, records_.size());
    pieces_.push_back({&style, first, closed_ - first, sort_.size(), scale_});
    sort_.add((closed_ - first) / style.words(),
              [=](std::size_t i) { return sort_key(nearness[i]); });
}

void DepthOrder::close_band(const Style& style, float nearness) {
    const std::size_t first = std::exchange(closed_, records_.size());
    pieces_.push_back({&style, first, closed_ - first, sort_.size(), scale_});
    sort_.add(1, [&](std::size_t) { return sort_key(nearness); });
}

void DepthOrder::drain(Batcher& batcher) {
    if (!pieces_.empty() && batcher.records().make_room(closed_ / record_words, record_words)) {
        const Style& first = *pieces_.front().style;
        const bool alike =
            first.layout != Layout::ribbon && std::ranges::all_of(pieces_, [&](const Piece& piece) {
                return piece.shares_batch_with(pieces_.front());
            });
        if (alike) {
            drain_alike(sort_.order(), batcher);
        } else {
            drain_mixed(sort_.order(), batcher);
        }
    }
    clear();
}

void DepthOrder::adopt(const DepthOrder& other) {
    for (const Piece& piece : other.pieces_) {
        pieces_.push_back({piece.style, closed_ + piece.first, piece.words,
                           sort_.size() + piece.first_key, scale_});
    }
    sort_.add(other.sort_.size(), [&](std::size_t i) { return other.sort_.key(i); });
    closed_ += other.closed_;
}

void DepthOrder::clear() {
    records_.clear();
    closed_ = 0;
    pieces_.clear();
    sort_.clear();
}

void DepthOrder::drain_alike(std::span<const std::uint32_t> order, Batcher& batcher) const {
    const Style& style = *pieces_.front().style;
    const auto copy = style.words() == record_words ? gather<record_words> : gather<sprite_words>;
    copy(order, records_.at(0), batcher.records().end());
    batcher.records().extend(closed_);
    batcher.close(style, pieces_.front().scale);
}

void DepthOrder::drain_mixed(std::span<const std::uint32_t> order, Batcher& batcher) {
    if (order.size() >= origins_.size()) origins_.resize(order.size() * 9 / 8 + 1);
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        const Piece& piece = pieces_[i];
        const std::size_t end = i + 1 < pieces_.size() ? pieces_[i + 1].first_key : order.size();
        const std::size_t words =
            piece.style->layout == Layout::ribbon ? piece.words : piece.style->words();
        const float* from = records_.at(piece.first);
        for (std::size_t key = piece.first_key; key < end; ++key, from += words)
            origins_[key] = {&piece, from};
    }
    origins_[order.size()] = {nullptr, records_.at(closed_)};
    Records& out = batcher.records();
    const Piece* open = origins_[order.front()].piece;
    for (std::size_t i = 0; i < order.size(); ++i) {
        if (i + lead < order.size()) {
            hwy::Prefetch(&origins_[order[i + lead]]);
            const Origin* soon = &origins_[order[i + lead / 2]];
            hwy::Prefetch(soon[0].words);
            hwy::Prefetch(soon[1].words - 1);
            hwy::Prefetch(out.end() + lead * record_words);
        }
        const auto [piece, from] = origins_[order[i]];
        if (!piece->shares_batch_with(*open)) {
            batcher.close(*open->style, open->scale);
            open = piece;
        }
        const auto words = static_cast<std::size_t>(origins_[order[i] + 1].words - from);
        float* to = out.end();
        out.extend(words);
        // Copies of a known size need no call.
        for (std::size_t word = 0; word < words; word += record_words)
            std::memcpy(to + word, from + word, record_words * sizeof(float));
    }
    batcher.close(*open->style, open->scale);
}

} // namespace motes::detail
