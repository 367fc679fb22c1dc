#pragma once

#include <cstdint>

namespace motes {

/// What happens when an effect is played that already has its most instances.
enum class AtCap : std::uint8_t {
    replace_oldest,   ///< Kills the oldest instance of the lowest priority.
    replace_farthest, ///< Kills the farthest instance of the lowest priority.
    refuse,           ///< Does not play the new instance.
};

/// What an effect may cost: see docs/how-to/budgets.md. The default sets no limit. Distances are to
/// the nearest of `World::set_viewers`, for an instance of scale 1, and grow with its scale.
struct Budget {
    std::uint32_t max_instances = 0; ///< The most that play at once. With 0 there is no cap.
    /// What `World::play` does at the cap. A new instance never replaces one of a higher priority,
    /// and is refused instead.
    AtCap at_cap = AtCap::replace_oldest;
    /// Beyond this distance an instance's detail falls, to a half at twice as far. With 0, distance
    /// does not lower detail.
    float full_detail_distance = 0;
    float sleep_distance = 0; ///< An instance sleeps beyond this distance. 0 turns that off.
    /// An instance sleeps while it is hidden, or outside every viewer's frustum.
    bool sleep_unseen = false;

    bool operator==(const Budget&) const = default;
};

} // namespace motes
