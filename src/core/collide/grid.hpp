#pragma once

#include <motes/limits.hpp>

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

/// Cubic cells that are folded into a ring of `mask` + 1 bins, so that a crowd may lie anywhere.
/// Neighbours along x stay neighbours in the ring.
struct Lattice {
    float largest = 0;  ///< The radius of the largest ball that it holds.
    float smallest = 0; ///< It holds those that are larger than this.
    float cells_per_unit = 0;
    std::uint32_t mask = 0;
    std::uint32_t stride_y = 0;
    std::uint32_t stride_z = 0;

    /// Past the ring: for balls that are too small for it, and for all other ones.
    [[nodiscard]] std::uint32_t small_bin() const { return mask + 1; }
    [[nodiscard]] std::uint32_t spare_bin() const { return mask + 2; }
};

/// Balls that look for others among those of a lattice.
struct Scan {
    Balls seekers{};
    const std::uint32_t* cells = nullptr; ///< The seekers' bins in the ring.
    /// Sorted by bin, and followed by a copy of the first two bins.
    Balls members{};
    const std::uint32_t* starts = nullptr; ///< Of each bin among them, and of three more.
    std::uint32_t mask = 0;
    /// The seekers are the members, and each looks only ahead, so that a pair is found once.
    bool among_themselves = false;
    /// From a bin to the first of three that it looks in: the rows ahead, its own, and those
    /// behind.
    std::array<std::uint32_t, 9> rows{};
};

/// How many of `Scan::rows` are used.
constexpr std::size_t row_count(bool flat, bool among_themselves) {
    const std::size_t all = flat ? 3 : 9;
    return among_themselves ? all / 2 : all;
}

/// A seeker, and a bit for each member from `first` on that it overlaps.
struct Touching {
    std::uint32_t seeker;
    std::uint32_t first;
    std::uint32_t bits;
};

/// A seeker looks at no more in one row of three cells. A row with so many has balls with more
/// than `limits::contacts` contacts.
inline constexpr std::uint32_t most_candidates = 8192;

/// That one seeker can add to a list.
inline constexpr std::size_t most_touchings = limits::contacts + 16;

} // namespace motes::detail
