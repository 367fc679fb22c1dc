#pragma once

#include "core/compile/inputs.hpp"
#include "core/program/program.hpp"

#include <motes/limits.hpp>
#include <motes/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// The arrays of `Points`. The first ones are `Bank::exchange`, as `strip_point` lists them.
namespace point {
inline constexpr std::size_t frame = strip_point::count; ///< As `control_point::frame`.
inline constexpr std::size_t axis = frame + 4;
inline constexpr std::size_t position = axis + 3;
inline constexpr std::size_t distance = position + 3; ///< From the head.
inline constexpr std::size_t width = distance + 1;
inline constexpr std::size_t halves = width + 1; ///< The last three words of a `RibbonVertex`.
/// The unit vector across the stretch from here to the next point. It is zero where that has no
/// length, or is seen end on.
inline constexpr std::size_t side = halves + 3;
inline constexpr std::size_t across = side + 3;   ///< From one edge to the other, for a width of 1.
inline constexpr std::size_t cosine = across + 3; ///< Between the sides of the two stretches here.
inline constexpr std::size_t count = cosine + 1;
/// Then come the values of its style's extras, and then their words.
static_assert(count == strip_point::extras);
} // namespace point

/// The points of some polylines, an array for each number. Each polyline runs from its head to its
/// tail. Every array has two vectors of room past its end.
struct Points {
    float* arrays = nullptr;
    std::size_t stride = 0;
    std::size_t count = 0;

    [[nodiscard]] float* operator[](std::size_t array) const { return arrays + array * stride; }

    [[nodiscard]] Vec3 get(std::size_t array, std::size_t i) const {
        return {(*this)[array][i], (*this)[array + 1][i], (*this)[array + 2][i]};
    }

    void set(std::size_t array, std::size_t i, Vec3 value) const {
        (*this)[array][i] = value.x;
        (*this)[array + 1][i] = value.y;
        (*this)[array + 2][i] = value.z;
    }
};

/// A point whose coordinates sum to less has finite squares of distances too.
inline constexpr float farthest_point = 1e18F;

/// The points that one particle gives, up to `end`. They start where the last run ended.
struct ControlPointRun {
    std::uint32_t control_point = 0;
    std::uint32_t end = 0;
};

/// The least and the greatest of each of some records' first words.
struct Extremes {
    std::array<float, 16> least;
    std::array<float, 16> most;
};

/// The loops of ribbons, trails and bounds for one SIMD target. All targets give the same bits.
struct StripKernels {
    /// Adds the position, `distance` and `along` of the points of a chunk's trails, from the arrays
    /// that `control_point` lists. Gives a run for each trail that has a length, and returns how
    /// many.
    std::size_t (*follow)(const float* const* control_points, std::size_t count, std::size_t places,
                          Points& points, ControlPointRun* runs) = nullptr;

    /// Gives each point its control point's number, or 0 if that is not finite.
    void (*spread)(std::span<const ControlPointRun> runs, const float* of_control_points,
                   float* of_points) = nullptr;

    /// Sets `side`, and then `across` and `cosine` as for mitres, also between polylines. A strip
    /// faces its `axis` if it is `flat`, and otherwise `eye` - `eye_w` × its position.
    void (*turn)(const Points& points, bool flat, Vec3 eye, float eye_w) = nullptr;

    /// Writes two vertices for each point from `last` back to `first`, and returns their end.
    /// `across` is the array that says which way they lie.
    float* (*write)(const Points& points, std::size_t first, std::size_t last, std::size_t across,
                    float tile_length, float* vertices) = nullptr;

    /// Of records that are `stride` words apart. Those of 8 words have only the first 8 results.
    Extremes (*extremes)(std::span<const float> records, std::size_t stride) = nullptr;
};

[[nodiscard]] const StripKernels& strip_kernels(SimdTarget target);

} // namespace motes::detail
