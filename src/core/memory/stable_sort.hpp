#pragma once

#include "core/memory/radix_sort.hpp"

#include <algorithm>
#include <functional>

namespace motes::detail {

/// Sorts small structures by one 32-bit key at a time, the least significant first. It keeps its
/// memory.
template <class T>
class StableSort {
public:
    /// Keys that are in order already cost one reading.
    void by(std::span<T> items, auto key_of) {
        sort_.clear();
        sort_.add(items.size(), [&](std::size_t i) { return std::invoke(key_of, items[i]); });
        reorder(items);
    }

private:
    void reorder(std::span<T> items) {
        T* const spare = at_least(items.size(), spare_);
        std::size_t sorted = 1;
        while (sorted < items.size() && sort_.key(sorted - 1) <= sort_.key(sorted)) ++sorted;
        if (sorted >= items.size()) return;
        std::ranges::copy(items, spare);
        std::ranges::transform(sort_.order(), items.begin(),
                               [spare](std::uint32_t i) { return spare[i]; });
    }

    RadixSort sort_;
    Array<T> spare_;
};

} // namespace motes::detail
