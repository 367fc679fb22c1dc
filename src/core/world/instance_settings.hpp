#pragma once

#include <cstddef>
#include <cstdint>

// What a host sets in an instance that no program reads.
namespace motes::detail {

inline constexpr std::size_t max_viewers = 8;

/// Where an instance stands among the others in a draw list.
struct DrawSettings {
    std::uint32_t camera_mask = ~std::uint32_t{0};
    std::int32_t layer = 0;
    float sort_key = 0;
    bool visible = true;
    std::uint64_t serial = 0; ///< Rises in the order played.

    // Of the list that is being made.
    std::uint32_t rank = 0;          ///< Those of a lower one are drawn first.
    const float* previous = nullptr; ///< With motion vectors: the inputs from `previous_pose` on.
};

/// What budgets know of an instance.
struct BudgetState {
    std::int32_t priority = 0;
    float given_detail = 1; ///< The host's.
    bool prewarms = true;
    bool is_put_to_sleep = false; ///< By the host.
    std::uint32_t unseen = 0;     ///< How often in a row it has been found out of sight.

    double slept = 0;      ///< The steps of its own that it has to catch up on.
    double ends_after = 0; ///< When those are so many, it may be over.
    float reach = 0; ///< The farthest that its particles have been seen from it, at a scale of 1.
};

} // namespace motes::detail
