#pragma once

#include "core/compile/style.hpp"

#include <motes/math.hpp>

#include <cstddef>
#include <cstdint>

namespace motes::detail {

/// One of a beam's lines: its trunk, or a branch.
struct BeamLine {
    Vec3 from{};
    Vec3 to{};
    float sag = 0;
    float jitter = 0;
    std::uint32_t segments = 1;
    std::uint32_t seed = 0;
    float root = 0; ///< The share of the trunk at which it starts.
};

/// The shape of one beam, which is a function of its control point alone.
class BeamShape {
public:
    /// `control_points` has an array for each part of a `control_point`.
    BeamShape(const Style& style, const float* const* control_points, std::size_t index);

    [[nodiscard]] const BeamLine& trunk() const { return trunk_; }
    [[nodiscard]] BeamLine branch(std::uint32_t index) const;
    [[nodiscard]] float branch_width() const { return branch_width_; }

    /// From 0 to the line's `segments`.
    [[nodiscard]] Vec3 point(const BeamLine& line, std::uint32_t index) const;

private:
    /// Two unit vectors across a way. The second is zero in a 2D effect.
    [[nodiscard]] std::array<Vec3, 2> sides_of(Vec3 way) const;

    BeamLine trunk_;
    float branch_length_;
    float branch_angle_;
    float branch_width_;
    float handedness_;
    bool is_flat_;
};

} // namespace motes::detail
