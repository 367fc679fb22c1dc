#pragma once

#include <cstdint>

namespace motes {

/// What happens when an effect is played that already has its most instances.
enum class AtCap : std::uint8_t {
    replace_oldest,   ///< The oldest of those of the lowest priority is killed.
    replace_farthest, ///< The one of those that is farthest from the viewers is killed.
    refuse,           ///< The new one is not played.
};

/// What an effect may cost: see docs/how-to/budgets.md. The default sets no limit. Distances are to
/// the nearest of `World::set_viewers`, for an instance of scale 1, and grow with its scale.
struct Budget {
    std::uint32_t max_instances = 0; ///< With 0 there is no cap.
    /// An instance never replaces one of a higher priority: it is then refused.
    AtCap at_cap = AtCap::replace_oldest;
    /// Beyond this, detail falls with distance: it is a half at twice as far. With 0 it does not.
    float full_detail_distance = 0;
    float sleep_distance = 0;  ///< Beyond this an instance sleeps. With 0 it does not.
    bool sleep_unseen = false; ///< It sleeps while it is hidden, or out of every viewer's picture.

    bool operator==(const Budget&) const = default;
};

} // namespace motes
