#pragma once

#include "core/draw/frustum.hpp"
#include "core/draw/polylines.hpp"

namespace motes::detail {

/// The farthest that a vertex is from its point, in widths.
inline constexpr float strip_reach = 1;

/// Turns polylines to a camera, as triangle strips.
class Strips {
public:
    /// It writes to the arrays of the points from `point::side` on.
    Strips(const Polylines& polylines, const Style& style, const Frustum& frustum);

    /// Writes the strip of one polyline at a word, from its tail to its head, with its first and
    /// last vertices doubled, so that strips can follow each other in any order. Returns its words.
    std::size_t write(Polyline polyline, AlignedFloats& vertices, std::size_t at) const;

private:
    [[nodiscard]] bool has_side(std::size_t stretch) const;
    [[nodiscard]] bool mitre(std::size_t at, std::size_t from, std::size_t to) const;
    [[nodiscard]] float* write_points(std::size_t first, std::size_t last, std::size_t across,
                                      float* vertices) const;
    void add_extras(std::size_t first, std::size_t last, float* vertices) const;
    [[nodiscard]] float* write_joined(Polyline polyline, float* vertices) const;

    const StripKernels& kernels_;
    Points points_;
    const Style& style_;
};

} // namespace motes::detail
