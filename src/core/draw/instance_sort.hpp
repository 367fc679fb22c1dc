#pragma once

#include "core/draw/frustum.hpp"
#include "core/memory/stable_sort.hpp"
#include "core/world/instances.hpp"

namespace motes::detail {

/// Whether it matters what the style's particles are drawn before and after. Added light sums in
/// any order, and the depth buffer sees to what is solid.
[[nodiscard]] inline bool depends_on_order(const Style& style) {
    return style.type != DrawType::none && style.phase >= Phase::by_depth &&
           (style.blend != blend::add || style.phase == Phase::distorting ||
            !style.extras->host_material.empty());
}

/// Whether drawing the particles of two styles in either order gives the same picture.
[[nodiscard]] inline bool commute(const Style& a, const Style& b) {
    const auto is_plain = [](const Style& it) {
        return it.phase == Phase::as_listed && it.extras->host_material.empty();
    };
    return a.blend == b.blend && commutes(a.blend) && is_plain(a) && is_plain(b);
}

/// Finds the order in which instances are drawn.
class InstanceSort {
public:
    /// Sets each one's rank, and puts those of each effect in the order of their layers and ranks.
    /// It does nothing if no picture could show their order.
    void sort(std::span<InstanceState*> instances, const Frustum& frustum, InstanceOrder order);

private:
    struct Entry {
        InstanceState* instance;
        std::uint64_t serial;
        std::uint32_t depth;
        std::uint32_t key;
        std::uint32_t layer;
        std::uint32_t effect;
    };

    Array<Entry> entries_;
    StableSort<Entry> sort_;
};

} // namespace motes::detail
