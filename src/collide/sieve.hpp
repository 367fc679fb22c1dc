#pragma once

#include "collide/box_tree.hpp"

#include <motes/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace motes::detail {

/// A coarse grid with a bit for each cell that is near an item of a tree. Most short paths are in
/// empty space, and one look-up here spares them the tree. It changes no result.
class Sieve {
public:
    /// A box no larger than `dilation` meets no item unless the bit of its low corner is set.
    struct Grid {
        Vec3 origin{};
        Vec3 cells_per_unit{};
        Vec3 last_cell{};
        Vec3 stride{};
        float dilation = 0;
        const std::uint64_t* bits = nullptr;
    };

    /// Takes note of some boxes of about a size that are to be looked for. Returns a grid once so
    /// many are that making it pays. With `flat`, it ignores z.
    [[nodiscard]] const Grid* offer(const BoxTree& tree, bool flat, std::size_t boxes, float size);

private:
    [[nodiscard]] bool build(const BoxTree& tree, bool flat, float size);
    void lay_out(const Bounds& bounds, bool flat, float size);
    void mark(std::size_t first, std::size_t last);

    Grid grid_;
    std::vector<std::uint64_t> bits_;
    std::uint64_t version_ = 0; ///< Of the tree.
    std::size_t demand_ = 0;    ///< Boxes since that changed.
    std::size_t last_demand_ = 0;
    bool is_tried_ = false;
    bool is_built_ = false;
};

} // namespace motes::detail
