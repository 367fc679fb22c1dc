#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace motes::detail {

/// A key that is in the order of the floats.
[[nodiscard]] inline std::uint32_t sort_key(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return bits ^ (static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> 31) | 0x80000000U);
}

/// A stable sort on exact keys. It takes as few passes as their range allows.
class RadixSort {
public:
    struct Entry {
        std::uint32_t key;
        std::uint32_t value;
    };

    void clear() {
        count_ = 0;
        least_ = ~0U;
        most_ = 0;
    }

    /// Adds `entry_at(i)` for each i below the count.
    template <class EntryAt>
    void add(std::size_t count, EntryAt entry_at) {
        if (count_ + count > entries_.size()) entries_.resize((count_ + count) * 9 / 8);
        Entry* next = entries_.data() + count_;
        std::uint32_t least = least_;
        std::uint32_t most = most_;
        for (std::size_t i = 0; i < count; ++i) {
            const Entry entry = next[i] = entry_at(i);
            least = std::min(least, entry.key);
            most = std::max(most, entry.key);
        }
        least_ = least;
        most_ = most;
        count_ += count;
    }

    /// The entries, by rising key. Valid until the next call of any kind.
    [[nodiscard]] std::span<const Entry> sorted();

private:
    std::vector<Entry> entries_;
    std::vector<Entry> spare_;
    std::vector<std::uint32_t> places_;
    std::size_t count_ = 0;
    std::uint32_t least_ = ~0U;
    std::uint32_t most_ = 0;
};

} // namespace motes::detail
