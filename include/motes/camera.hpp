#pragma once

#include <motes/conventions.hpp>
#include <motes/math.hpp>

#include <optional>

namespace motes {

/// The size of the picture, in pixels.
struct Viewport {
    int width = 1;
    int height = 1;

    bool operator==(const Viewport&) const = default;
};

/// A view of the world. Fill it from the game's own matrices, or use one of the functions below.
struct Camera {
    /// World to view space, with no scale. That looks along -z, or with left-handed axes or y down
    /// along either z.
    Mat4 view = identity_matrix;
    Mat4 projection = identity_matrix; ///< View space to clip space, with any range of depth.
    Viewport viewport{};
    /// That of the projection, which the functions below fill in. With none, it is taken to be the
    /// graphics API's own. A renderer for Vulkan squeezes `minus_one_to_one` into that.
    std::optional<DepthRange> depth_range{};
};

struct PerspectiveView {
    Vec3 eye{0, 0, 10};
    Vec3 target{};
    Vec3 up{};              ///< With zero, that of the `axes`.
    float fov_degrees = 45; ///< From the bottom of the picture to its top.
    float near_distance = 0.1F;
    float far_distance = 1000;
    Axes axes = Axes::y_up; ///< The world's. All the vectors here are in them.
    DepthRange depth_range = DepthRange::minus_one_to_one;
};

/// The defaults suit a 2D game: x to the right, and up as the `axes` have it.
struct OrthographicView {
    Vec3 center{};          ///< The point in the middle of the picture.
    float height = 2;       ///< World units from the bottom of the picture to its top.
    Vec3 forward{};         ///< With zero, it sees a 2D effect from the front.
    Vec3 up{};              ///< With zero, that of the `axes`.
    float depth = 2000;     ///< Of what is seen: half of it before `center`, and half behind.
    Axes axes = Axes::y_up; ///< The world's. All the vectors here are in them.
    DepthRange depth_range = DepthRange::minus_one_to_one;
};

/// Both give finite matrices for any input: a number or a direction that cannot be used is
/// replaced by one that can. A far distance that is not beyond the near one is infinite.
[[nodiscard]] Camera perspective_camera(const PerspectiveView& view, Viewport viewport);
[[nodiscard]] Camera orthographic_camera(const OrthographicView& view, Viewport viewport);

} // namespace motes
