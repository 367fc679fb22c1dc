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

/// A view of the world. Fill it from the game's own matrices, or use `perspective_camera` or
/// `orthographic_camera`.
struct Camera {
    /// World to view space, with no scale. View space looks along -z, or with left-handed axes or y
    /// down along either z.
    Mat4 view = identity_matrix;
    Mat4 projection = identity_matrix; ///< View space to clip space, with any range of depth.
    Viewport viewport{};
    /// The projection's range of depth; with none, the graphics API's own. `perspective_camera` and
    /// `orthographic_camera` fill it in. The Vulkan renderer remaps `minus_one_to_one` to its own.
    std::optional<DepthRange> depth_range{};
};

/// The arguments of `perspective_camera`.
struct PerspectiveView {
    Vec3 eye{0, 0, 10};
    Vec3 target{};
    Vec3 up{};              ///< With zero, the up direction of `axes`.
    float fov_degrees = 45; ///< From the bottom of the picture to its top.
    float near_distance = 0.1F;
    float far_distance = 1000;
    Axes axes = Axes::y_up; ///< The world's axes, which the view's vectors are in.
    DepthRange depth_range = DepthRange::minus_one_to_one;
};

/// The arguments of `orthographic_camera`. The defaults suit a 2D game.
struct OrthographicView {
    Vec3 center{};          ///< The point in the middle of the picture.
    float height = 2;       ///< World units from the bottom of the picture to its top.
    Vec3 forward{};         ///< With zero, the camera sees a 2D effect from the front.
    Vec3 up{};              ///< With zero, the up direction of `axes`.
    float depth = 2000;     ///< From the near plane to the far one, with `center` halfway.
    Axes axes = Axes::y_up; ///< The world's axes, which the view's vectors are in.
    DepthRange depth_range = DepthRange::minus_one_to_one;
};

/// A camera with perspective. Its matrices are finite for any input: a number or a direction that
/// cannot be used is replaced. A far distance that is not beyond the near one is infinite.
[[nodiscard]] Camera perspective_camera(const PerspectiveView& view, Viewport viewport);

/// A camera with a parallel projection. Its matrices are finite for any input: a number or a
/// direction that cannot be used is replaced.
[[nodiscard]] Camera orthographic_camera(const OrthographicView& view, Viewport viewport);

} // namespace motes
