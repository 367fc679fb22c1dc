#pragma once

#include "core/compile/inputs.hpp"
#include "core/compile/style.hpp"
#include "core/program/job_runner.hpp"

#include <motes/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// The arrays of a `PointGrid`.
namespace point {
inline constexpr std::size_t position = 0;
/// The length of the segment from here to the next older point, or `no_segment`.
inline constexpr std::size_t segment = 3;
inline constexpr std::size_t distance = 4; ///< From the head.
inline constexpr std::size_t along = 5;
inline constexpr std::size_t side = 6;          ///< The unit vector across the segment, or zero.
inline constexpr std::size_t tapered_width = 9; ///< Only for a beam that has branches.
/// The results of `Style::strip`: a width, the last three words of a `RibbonVertex`, and extras.
inline constexpr std::size_t shaded = 10;
inline constexpr std::size_t extras = shaded + 4;
} // namespace point

inline constexpr float no_segment = -1;

/// The farthest that an edge is from its point, in widths, where a mitre doubles that.
inline constexpr float strip_reach = 1;

/// A point whose coordinates sum to less has finite squares of distances too.
inline constexpr float farthest_point = 1e18F;

/// The points of some polylines, with an array for each number and a lane for each column.
///
/// A trail or a line of a beam is a column, with its head in the first row and its tail repeated
/// to the last. Ribbons are long and few, so they lie end to end in one row, each from its tail to
/// its head. Either way a point's neighbours are a fixed distance from it, and the same loops serve
/// both. Every array has room for the neighbours of its outer points.
struct PointGrid {
    float* arrays = nullptr;
    std::size_t stride = 0; ///< From one array to the next.
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::size_t row_stride = 0;
    std::size_t shaded_row_stride = 0; ///< 0 if only the first row is shaded, and stands for all.
    std::ptrdiff_t older = 0;          ///< From a point to its older neighbour.
    /// What each column's particle gives: an array for each part of a `control_point`.
    float* const* controls = nullptr;

    [[nodiscard]] float* operator[](std::size_t array) const { return arrays + array * stride; }

    [[nodiscard]] Vec3 position(std::size_t i) const {
        return {arrays[i], arrays[stride + i], arrays[2 * stride + i]};
    }
};

/// Consecutive elements of an array, and where they go in another.
struct Move {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t count = 0;
};

struct ArrayCopy {
    const float* from = nullptr;
    float* to = nullptr;
};

/// The least and the greatest of each of some records' first words.
struct Extremes {
    std::array<float, 16> least;
    std::array<float, 16> most;
};

/// The loops of strips, sorting and bounds for one SIMD target. All targets give the same bits.
struct StripKernels {
    /// Makes the moves in each array. A number of the first `finite` arrays that is not finite
    /// becomes 0. All have a vector of room past their ends.
    void (*copy)(std::span<const Move> moves, std::span<const ArrayCopy> arrays,
                 std::size_t finite) = nullptr;

    /// Lists the control points from 1 on whose strand is not that of the one before, or that are
    /// too far away or follow such a one. Returns how many. The list has 16 words to spare.
    std::size_t (*find_breaks)(const float* const* controls, std::size_t count,
                               std::uint32_t* breaks) = nullptr;

    // Each of these three sets `position`, `segment`, `distance` and `along`.

    /// `ends` has the column after each ribbon's head.
    void (*lay_ribbons)(const PointGrid& grid, std::span<const std::size_t> ends) = nullptr;
    /// Returns the rows that the longest trail needs.
    std::size_t (*lay_trails)(const PointGrid& grid) = nullptr;
    /// Each beam has a column for its trunk, and then one for each branch.
    void (*lay_beams)(const PointGrid& grid, const Style& style) = nullptr;

    /// Lays splines through the points, with so many pieces for each segment, in a grid of that
    /// many times the segments. It interpolates the `arrays` along them.
    void (*subdivide)(const PointGrid& coarse, std::size_t pieces,
                      std::span<const ArrayCopy> arrays, const PointGrid& fine) = nullptr;

    /// Sets `side`. A strip faces its axis if it is `flat`, and otherwise `eye` - `eye_w` × its
    /// position. A segment that has no side of its own takes the next older one's, and its length.
    void (*find_sides)(const PointGrid& grid, bool flat, Vec3 eye, float eye_w) = nullptr;

    /// Writes each strip's records from its tail to its head, and the word after each column's to
    /// `ends`. For vertices, it leaves room for one more before and after each strip.
    /// `scratch` has 4 × 16 floats for each row, and for one more.
    void (*write)(const PointGrid& grid, const Style& style, float* scratch, float* records,
                  std::size_t* ends) = nullptr;

    /// Widens a box to hold what lies within `strip_reach` of the points of some columns.
    void (*enclose)(const PointGrid& grid, Range columns, Bounds& box) = nullptr;

    /// Writes the `sort_key` of each number, or of 0 for a NaN. Returns the least and the greatest.
    std::array<std::uint32_t, 2> (*sort_keys)(std::span<const float> numbers,
                                              std::uint32_t* keys) = nullptr;

    /// Of records that are `stride` words apart. Those of 8 words have only the first 8 results.
    Extremes (*extremes)(std::span<const float> records, std::size_t stride) = nullptr;
};

[[nodiscard]] const StripKernels& strip_kernels(SimdTarget target);

} // namespace motes::detail
