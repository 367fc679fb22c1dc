#include "core/geometry/vector_field.hpp"

#include "core/geometry/pose.hpp"

#include <fmt/ranges.h>

namespace motes {

// It has the stream function r² (1 - r²)² (1 - y²)² / 2, and so gathers particles nowhere.
VectorField detail::convection_field() {
    constexpr std::uint32_t side = 25;
    VectorField field{{side, side, side}, {{-1, -1, -1}, {1, 1, 1}}};
    const auto middle = [](std::uint32_t cell) {
        return static_cast<float>(2 * (cell % side) + 1) / side - 1;
    };
    for (std::uint32_t i = 0; i < side * side * side; ++i) {
        const Vec3 p{middle(i), middle(i / side), middle(i / side / side)};
        const float r2 = p.x * p.x + p.z * p.z;
        const float across = std::max(1 - r2, 0.0F);
        const float along = 1 - p.y * p.y;
        const float spreading = 2 * across * across * along * p.y;
        field.vectors.push_back(
            {p.x * spreading, across * (1 - 3 * r2) * along * along, p.z * spreading});
    }
    return field;
}

Result<std::size_t> detail::count_cells(const std::array<std::uint32_t, 3>& resolution) {
    double cells = 1;
    for (const std::uint32_t side : resolution) cells *= side;
    if (cells >= 1 && cells <= limits::field_vectors) return static_cast<std::size_t>(cells);
    if (cells == 0) return Error{"the resolution must be at least 1 along each axis"};
    return Error{fmt::format("a resolution of {} has more than the limit of {} vectors",
                             fmt::join(resolution, " x "), limits::field_vectors)};
}

Status detail::check_field_bounds(const VectorField& field) {
    const auto [min, max] = field.bounds;
    if (!is_finite(max - min)) return Error{"the bounds must be of a finite size"};
    const std::array least{min.x, min.y, min.z};
    const std::array most{max.x, max.y, max.z};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const bool is_flat = most[axis] == least[axis] && field.resolution[axis] == 1;
        if (most[axis] > least[axis] || is_flat) continue;
        return Error{fmt::format("the bounds run from {} to {} along {}; the greatest corner must "
                                 "come second, and lie beyond the least",
                                 least[axis], most[axis], "xyz"[axis])};
    }
    return {};
}

Status check_vector_field(const VectorField& field) {
    const Result<std::size_t> cells = detail::count_cells(field.resolution);
    if (!cells) return cells.error();
    if (*cells != field.vectors.size()) {
        return Error{
            fmt::format("the field has {} vectors for {} cells", field.vectors.size(), *cells)};
    }
    if (!std::ranges::all_of(field.vectors, detail::is_finite))
        return Error{"the field has a number that is not finite"};
    return detail::check_field_bounds(field);
}

} // namespace motes
