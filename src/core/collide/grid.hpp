#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// What the kernels of contacts work on. Every array has a vector of room past its end.
namespace motes::detail {

struct Balls {
    std::size_t count = 0;
    std::array<const float*, 3> position{}; ///< With no z, they are discs.
    const float* radius = nullptr;
};

/// The balls of one emitter. One that is not finite, or whose radius is negative, touches nothing.
struct Crowd {
    Balls balls{};

    /// For each ball, the sum over those that it overlaps of the depth of the overlap times the
    /// unit vector away from the other. Two on one point part in a direction hashed from their
    /// indices. For discs there is no z.
    std::array<float*, 3> push{};
    float* touches = nullptr; ///< How many it overlaps: at most `limits::contacts`.
};

/// Outside these, the square of a radius is not a normal float.
inline constexpr float min_radius = 1e-18F;
inline constexpr float max_radius = 1e18F;

/// The radii that are greater than `above`, and at most `most`.
struct Radii {
    float above = 0;
    float most = 0;
};

/// Cubic cells that are folded into a ring of `mask` + 1 bins, so that a crowd may lie anywhere.
/// Neighbours along x stay neighbours in the ring.
struct Lattice {
    float cells_per_unit = 0;
    float shift = 0; ///< Of the cells along each axis, as a share of one.
    std::uint32_t mask = 0;
    std::uint32_t stride_y = 0;
    std::uint32_t stride_z = 0;

    /// From a bin to the middle of each row of three cells round it. Its own row is first, and each
    /// other is beside its opposite.
    std::array<std::uint32_t, 9> rows{};
    std::size_t row_count = 1;
    std::uint32_t max_bins = 1; ///< The rows round so many consecutive bins do not overlap.
};

/// Some of a crowd, in the order of their bins.
struct SortedBalls : Balls {
    const std::uint32_t* index = nullptr;  ///< Of each, in the crowd.
    const std::uint32_t* bins = nullptr;   ///< Of each.
    const std::uint32_t* starts = nullptr; ///< Of each bin among them, and of one more.
};

/// Balls that take the pushes of those that they overlap. The members may be the same balls.
struct Scan {
    Lattice lattice{};
    SortedBalls seekers{};
    SortedBalls members{};
    bool is_first = false; ///< The seekers have no contacts yet.
    /// Many seekers in one bin look at no more than this in another.
    std::uint32_t max_candidates = ~0U;
};

} // namespace motes::detail
