#pragma once

#include "core/collide/bvh.hpp"
#include "core/collide/sweeps.hpp"

#include <motes/bodies.hpp>

#include <span>

namespace motes::detail {

/// Searches BVHs for one box at a time.
struct Finder {
    Bvh::Descend descend;
    Bvh::Scratch& scratch;

    [[nodiscard]] std::span<const Visit> within(const Bvh& bvh, const Bounds& box) const {
        return bvh.search(box, descend, scratch);
    }
};

/// Whether it is within reach, and not inside out.
[[nodiscard]] bool is_sound(const geometry::Sphere& region);
[[nodiscard]] bool is_sound(const Bounds& region);

[[nodiscard]] Bounds bounds_of(const geometry::Sphere& region);

[[nodiscard]] inline Bounds bounds_of(const Bounds& region) {
    return region;
}

/// Whether the body, at its pose `to`, has a point in the region.
[[nodiscard]] bool touches(const Placed& body, const geometry::Sphere& region,
                           const Finder& finder);
[[nodiscard]] bool touches(const Placed& body, const Bounds& region, const Finder& finder);

} // namespace motes::detail
