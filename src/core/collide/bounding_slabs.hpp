#pragma once

#include <motes/math.hpp>

#include <array>
#include <cstddef>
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

    std::ptrdiff_t number = 0; ///< As in `Sweeps::body`.
    std::array<Slab, 3> slabs{};
    std::size_t count = 0; ///< With no slabs, no path is clear.
    bool hollow = false;   ///< The body is outside any of them, and not inside all.
};

/// A path is clear if it misses by this share of its coordinates: many skins, and far more than
/// rounding.
inline constexpr float slab_share = 0x1p-14F;

/// `still` and `flat` are as in a `Scene`.
[[nodiscard]] BoundingSlabs slabs_round(const Placed& body, std::ptrdiff_t number, bool still,
                                        bool flat);

/// For a body that has this box in a BVH.
[[nodiscard]] BoundingSlabs slabs_round(const Bounds& box, std::ptrdiff_t number, bool flat);

} // namespace motes::detail
