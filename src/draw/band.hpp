#pragma once

#include "draw/records.hpp"
#include "draw/sight.hpp"
#include "draw/strands.hpp"

namespace motes::detail {

/// The farthest that a vertex is from its point, in widths.
inline constexpr float band_reach = 1;

/// Turns strands to a camera, as triangle strips.
class Bands {
public:
    /// It writes to the arrays of the points from `point::side` on.
    Bands(const Strands& strands, const Style& style, const Sight& sight);

    /// Adds the strip of one strand, from its tail to its head, with its first and last vertices
    /// doubled, so that strips can follow each other in any order. False if there is nothing to
    /// see, or no memory.
    bool add(Strands::Strand strand, Records& records) const;

private:
    [[nodiscard]] bool has_side(std::size_t stretch) const;
    [[nodiscard]] bool mitre(std::size_t at, std::size_t from, std::size_t to) const;
    [[nodiscard]] float* write_joined(Strands::Strand strand, float* vertices) const;

    const BandKernels& kernels_;
    Points points_;
    const Style& style_;
};

} // namespace motes::detail
