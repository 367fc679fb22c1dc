#pragma once

#include "core/compile/inputs.hpp"
#include "core/geometry/pose.hpp"
#include "core/program/job_runner.hpp"

#include <motes/camera.hpp>
#include <motes/draw.hpp>

#include <array>
#include <bit>

namespace motes::detail {

/// What drawing needs of a camera, in world space.
class Frustum {
public:
    /// A plane; or a point, which with a w of 0 is a direction.
    struct Homogeneous {
        Vec3 vector{};
        float w = 0;
    };

    /// No camera at all: nothing is turned to it, and pixels have no size.
    Frustum() = default;
    Frustum(const Camera& camera, DepthRange depth_range);

    /// Whether anything can be out of view.
    [[nodiscard]] bool has_edges() const { return has_edges_; }

    /// False only if all of the box is beyond one side of the picture, or where the range of depth
    /// is known too near or too far.
    [[nodiscard]] bool may_see(const Bounds& box) const;

    /// Of a grid of 32 by 32 over the picture, whose outer cells have no end.
    struct Cells {
        std::uint32_t columns = ~0U; ///< A bit for each.
        Range rows{0, 32};
    };

    /// Those that may show anything within `radius` of the box.
    [[nodiscard]] Cells cells(const Bounds& box, float radius, SizeUnit unit) const;

    /// From the eye, or in a parallel view from the line through the picture's middle.
    [[nodiscard]] float distance(Vec3 point) const;

    [[nodiscard]] const Homogeneous& eye() const { return inputs_.eye; }

    /// Grows toward the camera. It is 0 at the eye, so that keys to sort by have a narrow range.
    [[nodiscard]] float nearness(Vec3 point) const {
        return dot(inputs_.axes[2], point) - dot(inputs_.axes[2], eye().vector) * eye().w;
    }

    using Inputs = std::array<float, input::span - input::view>;
    [[nodiscard]] Inputs inputs() const { return std::bit_cast<Inputs>(inputs_); }

private:
    struct {
        std::array<Vec3, 3> axes{}; ///< Right, up and back.
        Homogeneous eye;
        Homogeneous pixel; ///< A point's distance from this plane is the height of a pixel there.
    } inputs_;
    std::array<Homogeneous, 4> clip_{}; ///< The rows of projection × view.
    std::array<Homogeneous, 6> sides_{};
    std::size_t side_count_ = 4;
    Vec3 middle_{};                     ///< A point that is seen in the middle of the picture.
    std::array<float, 2> pixel_size_{}; ///< In clip space.
    bool has_edges_ = false;
};

} // namespace motes::detail
