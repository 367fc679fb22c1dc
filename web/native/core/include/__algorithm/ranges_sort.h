#pragma once

// Takes the place of libc++'s `std::ranges::sort`, which is 3 KB of code at each use. This is a
// Shell sort with Sedgewick's gaps. It takes no memory, and at worst n^(4/3) comparisons.

#include <__functional/identity.h>
#include <__functional/invoke.h>
#include <__functional/ranges_operations.h>
#include <__iterator/concepts.h>
#include <__ranges/access.h>
#include <__ranges/concepts.h>
#include <__utility/move.h>

#include <cstddef>

namespace std::ranges {

/// The next gap below `above`, of 1, 8, 23, 77, 281 and so on. Short lists have only the first.
[[gnu::noinline]] inline size_t gap_below(size_t above, size_t count) {
    size_t gap = above > 1 ? 1 : 0;
    for (size_t power = 1;; power *= 2) {
        const size_t next = 4 * power * power + 3 * power + 1;
        if (next >= above || next > count / 3) return gap;
        gap = next;
    }
}

template <random_access_iterator Items, class Less = ranges::less, class Key = identity>
void sort(Items items, Items end, Less less = {}, Key key = {}) {
    const auto count = static_cast<size_t>(end - items);
    for (size_t gap = count; (gap = gap_below(gap, count)) != 0;) {
        for (size_t i = gap; i < count; ++i) {
            auto item = std::move(items[i]);
            size_t place = i;
            for (; place >= gap; place -= gap) {
                auto& before = items[place - gap];
                if (!std::invoke(less, std::invoke(key, item), std::invoke(key, before))) break;
                items[place] = std::move(before);
            }
            items[place] = std::move(item);
        }
    }
}

template <range Range, class Less = ranges::less, class Key = identity>
[[gnu::always_inline]] void sort(Range&& all, Less less = {}, Key key = {}) {
    ranges::sort(ranges::begin(all), ranges::end(all), less, key);
}

} // namespace std::ranges
