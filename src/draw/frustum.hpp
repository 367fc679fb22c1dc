#pragma once

#include "compile/inputs.hpp"
#include "geometry/pose.hpp"

#include <motes/camera.hpp>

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
    explicit Frustum(const Camera& camera);

    /// Whether anything can be out of view.
    [[nodiscard]] bool has_edges() const { return has_edges_; }

    /// False only if all of the box is beyond one side of the picture. Hosts differ on what is too
    /// near or too far, so nothing is.
    [[nodiscard]] bool may_see(const Bounds& box) const;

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
    std::array<Homogeneous, 4> sides_{};
    bool has_edges_ = false;
};

} // namespace motes::detail
