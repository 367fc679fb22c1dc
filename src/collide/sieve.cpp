#include "collide/sieve.hpp"

#include "geometry/pose.hpp"

#include <algorithm>
#include <utility>

namespace motes::detail {
namespace {

constexpr unsigned index_bits = 18; ///< It fits the first-level cache.
constexpr std::array coordinates{&Vec3::x, &Vec3::y, &Vec3::z};

} // namespace

const Sieve::Grid* Sieve::offer(const BoxTree& tree, bool flat, std::size_t boxes, float size) {
    if (version_ != tree.version()) {
        version_ = tree.version();
        last_demand_ = std::exchange(demand_, 0);
        is_tried_ = is_built_ = false;
    }
    demand_ += boxes;
    if (!is_tried_ && std::max(demand_, last_demand_) > 8 * tree.size() + 2048) {
        is_tried_ = true;
        is_built_ = build(tree, flat, size);
    }
    const bool ignores_z = grid_.last_cell.z == 0;
    return is_built_ && (ignores_z || !flat) ? &grid_ : nullptr;
}

/// False if the items are so large that it would take long, and let most through.
bool Sieve::build(const BoxTree& tree, bool flat, float size) {
    if (tree.empty() || !(size < 1e9F)) return false;
    lay_out(tree.bounds(), flat, size);
    bits_.assign((std::size_t{1} << index_bits) / 64, 0);
    grid_.bits = bits_.data();
    const auto cell_of = [&](Vec3 point) {
        std::array<std::size_t, 3> cell{};
        for (std::size_t i = 0; i < 3; ++i) {
            const float cells = (point.*coordinates[i] - grid_.origin.*coordinates[i]) *
                                grid_.cells_per_unit.*coordinates[i];
            cell[i] = static_cast<std::uint32_t>(
                std::min(grid_.last_cell.*coordinates[i], std::max(0.0F, cells)));
        }
        return cell;
    };
    const auto stride_y = static_cast<std::size_t>(grid_.stride.y);
    const auto stride_z = static_cast<std::size_t>(grid_.stride.z);
    const std::size_t most_rows = 64 * tree.size() + 4096;
    std::size_t rows = 0;
    tree.for_each_box([&](const Bounds& box) {
        const auto low = cell_of(box.min - Vec3{1, 1, 1} * (grid_.dilation * 1.01F));
        const auto high = cell_of(box.max);
        for (std::size_t z = low[2]; z <= high[2] && rows < most_rows; ++z) {
            for (std::size_t y = low[1]; y <= high[1]; ++y, ++rows) {
                mark(z * stride_z + y * stride_y + low[0], z * stride_z + y * stride_y + high[0]);
            }
        }
    });
    return rows < most_rows;
}

// The longest cells are halved again and again. A rim of empty ones stands for all that is outside.
void Sieve::lay_out(const Bounds& bounds, bool flat, float size) {
    grid_.dilation = size * 1.1F;
    const Vec3 low = bounds.min - Vec3{1, 1, 1} * grid_.dilation;
    const Vec3 sides = bounds.max - low;
    Vec3 cells{1, 1, 1};
    for (unsigned bit = 0; bit < index_bits; ++bit) {
        const auto longest = std::ranges::max(std::span(coordinates).first(flat ? 2 : 3), {},
                                              [&](auto axis) { return sides.*axis / cells.*axis; });
        cells.*longest *= 2;
    }
    for (const auto axis : coordinates) {
        const float rim = cells.*axis >= 16 ? 1.1F : 0;
        grid_.cells_per_unit.*axis = (cells.*axis - 2 * rim) / sides.*axis;
        grid_.origin.*axis = low.*axis - rim / grid_.cells_per_unit.*axis;
        grid_.last_cell.*axis = cells.*axis - 1;
    }
    grid_.stride = {1, cells.x, cells.x * cells.y};
}

void Sieve::mark(std::size_t first, std::size_t last) {
    constexpr std::uint64_t ones = ~std::uint64_t{0};
    std::uint64_t bits = ones << first % 64;
    for (std::size_t word = first / 64; word < last / 64; ++word)
        bits_[word] |= std::exchange(bits, ones);
    bits_[last / 64] |= bits & ones >> (63 - last % 64);
}

} // namespace motes::detail
