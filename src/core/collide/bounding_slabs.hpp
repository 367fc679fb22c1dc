#pragma once

#include <motes/math.hpp>

#include <array>
#include <cstdint>

namespace motes::detail {

struct Placed;

/// A few slabs round all that a body covers during a span. A path that keeps clear of them cannot
/// meet it, which is much quicker to see than by a sweep. It changes no result.
struct BoundingSlabs {
    struct Slab {
        Vec3 normal{};
        float low = 0;
        float high = 0;
    };

    std::array<Slab, 3> slabs{}; ///< A 2D effect ignores the third.
    float rounding = 0;     ///< Of a box: the body is all that lies within this distance of it.
    std::uint8_t count = 0; ///< A plane has one, with no `low`. With none, no path is clear.
    bool is_box = false;    ///< There are three, along x, y and z.
    bool hollow = false;    ///< The body is outside any of them, and not inside all.
};

/// A path is clear if it misses by this share of its coordinates: many skins, and far more than
/// rounding.
inline constexpr float slab_share = 0x1p-14F;

[[nodiscard]] BoundingSlabs slabs_round(const Placed& body);

} // namespace motes::detail
