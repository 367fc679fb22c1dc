#pragma once

#include "core/memory/array.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// A key that is in the order of the floats.
[[nodiscard]] inline std::uint32_t sort_key(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return bits ^ (static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> 31) | 0x80000000U);
}

/// A stable sort on exact keys. It takes as few passes as their range allows.
class RadixSort {
public:
    void clear() {
        count_ = 0;
        least_ = ~0U;
        most_ = 0;
    }

    /// Adds `key_at(i)` for each i below the count.
    template <class KeyAt>
    void add(std::size_t count, KeyAt key_at) {
        std::uint32_t* next = at_least(count_ + count, keys_) + count_;
        std::uint32_t least = least_;
        std::uint32_t most = most_;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t key = next[i] = key_at(i);
            least = std::min(least, key);
            most = std::max(most, key);
        }
        least_ = least;
        most_ = most;
        count_ += count;
    }

    /// Adds so many keys at once: `write(keys)` returns their least and greatest, and may write 16
    /// past them.
    void add_written(std::size_t count, auto write) {
        const auto [least, most] = write(at_least(count_ + count + 16, keys_) + count_);
        least_ = std::min(least_, least);
        most_ = std::max(most_, most);
        count_ += count;
    }

    /// Takes all the memory that a sort of so many keys needs.
    void reserve(std::size_t count);

    [[nodiscard]] std::uint32_t key(std::size_t index) const { return keys_[index]; }

    /// The keys' indices, by rising key. Valid until the next call.
    [[nodiscard]] std::span<const std::uint32_t> order();

private:
    Array<std::uint32_t> keys_;
    Array<std::uint32_t> entries_;
    Array<std::uint32_t> spare_;
    Array<std::uint32_t> places_;
    std::size_t count_ = 0;
    std::uint32_t least_ = ~0U;
    std::uint32_t most_ = 0;
};

} // namespace motes::detail
