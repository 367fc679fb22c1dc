#pragma once

#include "core/collide/bvh.hpp"
#include "core/memory/array.hpp"

#include <motes/math.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// A coarse grid with a bit for each cell that is near an item of a BVH. Most short paths are in
/// empty space, and one look-up here spares them the BVH. It changes no result.
class OccupancyGrid {
public:
    static constexpr unsigned index_bits = 19; ///< Finer cells gain no more than their misses cost.

    /// One more cell, whose bit is always set.
    static constexpr std::uint32_t full_cell = 1U << index_bits;

    /// A box no larger than `dilation` meets no item unless the bit of its middle is set.
    struct Cells {
        Vec3 origin{};
        Vec3 cells_per_unit{};
        Vec3 last_cell{};
        Vec3 stride{};
        float dilation = 0;
        const std::uint64_t* bits = nullptr;
        /// The few items that it leaves out, since they would fill it, as terrain does.
        std::span<const std::uint32_t> large{};

        [[nodiscard]] bool leaves_out(std::uint32_t item) const {
            return std::ranges::find(large, item) != large.end();
        }
    };

    /// Takes note of some boxes that are to be looked for. True once so many are that building the
    /// grid pays.
    [[nodiscard]] bool is_due(const Bvh& bvh, std::size_t boxes);

    /// For boxes of about this size. With `flat`, it ignores z.
    void build(const Bvh& bvh, bool flat, float size);

    /// Null if none is built for the BVH as `is_due` last saw it, or it does not suit.
    [[nodiscard]] const Cells* cells(bool flat) const;

private:
    [[nodiscard]] Bounds set_large_aside(const Bvh& bvh);
    void lay_out(const Bounds& bounds, bool flat);
    void mark(std::size_t first, std::size_t last);

    Cells cells_;
    Array<std::uint64_t> bits_;
    std::array<std::uint32_t, 4> large_{};
    std::uint64_t version_ = 0; ///< Of the BVH.
    std::size_t demand_ = 0;    ///< Boxes since that changed.
    std::size_t last_demand_ = 0;
    bool is_tried_ = false;
    bool is_built_ = false;
};

} // namespace motes::detail
