#pragma once

#include <utility>

namespace motes::detail {

/// Takes from a map each entry whose `is_used` is not set, and gives its node to `on_erased`.
/// Clears the flag of the others, so that they stay only if they are used before the next call.
template <class Map, class OnErased>
void erase_unused(Map& entries, OnErased on_erased) {
    for (auto at = entries.begin(); at != entries.end();) {
        if (std::exchange(at->second.is_used, false)) {
            ++at;
        } else {
            on_erased(entries.extract(at++));
        }
    }
}

} // namespace motes::detail
