#include "core/collide/occupancy_grid.hpp"

#include "core/collide/bounding_slabs.hpp"
#include "core/geometry/pose.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace motes::detail {
namespace {

constexpr std::array coordinates{&Vec3::x, &Vec3::y, &Vec3::z};

} // namespace

bool OccupancyGrid::is_due(const Bvh& bvh, std::size_t boxes) {
    if (version_ != bvh.version()) {
        version_ = bvh.version();
        last_demand_ = std::exchange(demand_, 0);
        is_tried_ = is_built_ = false;
    }
    demand_ += boxes;
    return !is_tried_ && std::max(demand_, last_demand_) > 8 * bvh.size() + 2048;
}

const OccupancyGrid::Cells* OccupancyGrid::cells(bool flat) const {
    const bool ignores_z = cells_.last_cell.z == 0 && cells_.large.empty();
    return is_built_ && (ignores_z || !flat) ? &cells_ : nullptr;
}

/// Returns the box round the others.
Bounds OccupancyGrid::set_large_aside(const Bvh& bvh) {
    const auto girth = [](const Bounds& box) { return dot(box.max - box.min, {1, 1, 1}); };
    const Bounds all = bvh.bounds();
    std::optional<Bounds> others;
    std::size_t count = 0;
    bvh.for_each_box([&](std::uint32_t item, const Bounds& box) {
        if (count < large_.size() && girth(box) > girth(all) / 2) {
            large_[count++] = item;
        } else {
            others = joined(others.value_or(box), box);
        }
    });
    cells_.large = std::span(large_).first(count);
    return others.value_or(all);
}

// It gives up if the items are so large that it would take long, and let most through.
void OccupancyGrid::build(const Bvh& bvh, bool flat, float size) {
    is_tried_ = true;
    if (!(size < 1e9F)) return;
    // In 2D a tilted body reaches past its box, so only the BVH may judge what is near it.
    cells_.large = {};
    const Bounds bounds = flat ? bvh.bounds() : set_large_aside(bvh);
    // Up to about half a cell, it costs little, and serves faster particles than the first.
    cells_.dilation =
        std::max(size * 1.1F, magnitude(bounds.max - bounds.min) / (flat ? 1024.0F : 256.0F));
    const float extent = magnitude(bounds.min) + magnitude(bounds.max) + cells_.dilation;
    const Vec3 reach = Vec3{1, 1, 1} * (cells_.dilation / 2 + extent * slab_share);
    lay_out({bounds.min - reach, bounds.max + reach}, flat);
    bits_.assign(full_cell / 64 + 1, 0);
    bits_.back() = 1;
    cells_.bits = bits_.data();
    const auto cell_of = [&](Vec3 point) {
        std::array<std::size_t, 3> cell{};
        for (std::size_t i = 0; i < 3; ++i) {
            const float cells = (point.*coordinates[i] - cells_.origin.*coordinates[i]) *
                                cells_.cells_per_unit.*coordinates[i];
            cell[i] = static_cast<std::uint32_t>(
                std::min(cells_.last_cell.*coordinates[i], std::max(0.0F, cells)));
        }
        return cell;
    };
    const auto stride_y = static_cast<std::size_t>(cells_.stride.y);
    const auto stride_z = static_cast<std::size_t>(cells_.stride.z);
    const std::size_t max_rows = 64 * bvh.size() + 4096;
    std::size_t rows = 0;
    bvh.for_each_box([&](std::uint32_t item, const Bounds& box) {
        if (cells_.leaves_out(item)) return;
        const auto low = cell_of(box.min - reach);
        const auto high = cell_of(box.max + reach);
        for (std::size_t z = low[2]; z <= high[2] && rows < max_rows; ++z) {
            for (std::size_t y = low[1]; y <= high[1]; ++y, ++rows) {
                mark(z * stride_z + y * stride_y + low[0], z * stride_z + y * stride_y + high[0]);
            }
        }
    });
    is_built_ = rows < max_rows;
}

// The longest cells are halved again and again. A rim of empty ones stands for all that is outside.
void OccupancyGrid::lay_out(const Bounds& bounds, bool flat) {
    const Vec3 low = bounds.min;
    const Vec3 sides = bounds.max - low;
    Vec3 cells{1, 1, 1};
    for (unsigned bit = 0; bit < index_bits; ++bit) {
        const auto longest = std::ranges::max(std::span(coordinates).first(flat ? 2 : 3), {},
                                              [&](auto axis) { return sides.*axis / cells.*axis; });
        cells.*longest *= 2;
    }
    for (const auto axis : coordinates) {
        const float rim = cells.*axis >= 16 ? 1.1F : 0;
        cells_.cells_per_unit.*axis = (cells.*axis - 2 * rim) / sides.*axis;
        cells_.origin.*axis = low.*axis - rim / cells_.cells_per_unit.*axis;
        cells_.last_cell.*axis = cells.*axis - 1;
    }
    cells_.stride = {1, cells.x, cells.x * cells.y};
}

void OccupancyGrid::mark(std::size_t first, std::size_t last) {
    constexpr std::uint64_t ones = ~std::uint64_t{0};
    std::uint64_t bits = ones << first % 64;
    for (std::size_t word = first / 64; word < last / 64; ++word)
        bits_[word] |= std::exchange(bits, ones);
    bits_[last / 64] |= bits & ones >> (63 - last % 64);
}

} // namespace motes::detail
