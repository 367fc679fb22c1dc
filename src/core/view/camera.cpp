#include <motes/camera.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

namespace motes {
namespace {

// Doubles hold any product of two floats, so nothing overflows before `narrow`.
struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;
};

double finite_or(float value, double fallback) {
    return std::isfinite(value) ? value : fallback;
}

double positive_or(float value, double fallback) {
    return std::isfinite(value) && value > 0 ? value : fallback;
}

float narrow(double value) {
    constexpr double most = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -most, most));
}

Vector widen(Vec3 v) {
    return {finite_or(v.x, 0), finite_or(v.y, 0), finite_or(v.z, 0)};
}

double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Vector cross(Vector a, Vector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

std::optional<Vector> unit(Vector v, double shortest = 0) {
    const double length = std::sqrt(dot(v, v));
    if (length <= shortest) return std::nullopt;
    return Vector{v.x / length, v.y / length, v.z / length};
}

/// With no usable `up`, that of the axes is; looking along that, +x is to the right.
Vector right_of(Vector forward, Vector up, Axes axes) {
    constexpr double parallel = 1e-6;
    for (const Vector each : {unit(up).value_or(Vector{}), widen(to_axes(axes, {0, 1, 0}))}) {
        if (const auto right = unit(cross(forward, each), parallel)) return *right;
    }
    return {1, 0, 0};
}

Mat4 look_along(Vector eye, Vector direction, Vector rough_up, Axes axes) {
    const Vector forward = unit(direction).value_or(widen(to_axes(axes, {0, 0, -1})));
    const Vector right = right_of(forward, rough_up, axes);
    const std::array rows{right, cross(right, forward), Vector{-forward.x, -forward.y, -forward.z}};
    Mat4 view = identity_matrix;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        view[row] = narrow(rows[row].x);
        view[4 + row] = narrow(rows[row].y);
        view[8 + row] = narrow(rows[row].z);
        view[12 + row] = narrow(-dot(rows[row], eye));
    }
    return view;
}

Viewport at_least_a_pixel(Viewport viewport) {
    return {std::max(viewport.width, 1), std::max(viewport.height, 1)};
}

/// A projection with only its x and y scales set, for square pixels.
Mat4 scale_picture(double y_scale, Viewport viewport) {
    Mat4 projection{};
    projection[0] = narrow(y_scale * viewport.height / viewport.width);
    projection[5] = narrow(y_scale);
    return projection;
}

/// From a right-handed view and OpenGL's range of depth.
Camera with_conventions(Camera camera, Axes axes, DepthRange range) {
    const bool is_left_handed = axes == Axes::y_up_left_handed || axes == Axes::z_up_left_handed;
    const bool is_halved = range == DepthRange::zero_to_one || range == DepthRange::one_to_zero;
    for (std::size_t column = 0; column < 16; column += 4) {
        if (is_left_handed) camera.view[column] = -camera.view[column];
        float& z = camera.projection[column + 2];
        if (is_halved)
            z = camera.projection[column + 3] / 2 +
                z / (range == DepthRange::zero_to_one ? 2.0F : -2.0F);
    }
    camera.depth_range = range;
    return camera;
}

} // namespace

Camera perspective_camera(const PerspectiveView& view, Viewport viewport) {
    constexpr PerspectiveView defaults;
    const Vector eye = widen(view.eye);
    const Vector target = widen(view.target);
    const double fov = std::min(positive_or(view.fov_degrees, defaults.fov_degrees), 179.0);
    const double nearest = positive_or(view.near_distance, defaults.near_distance);
    // 0 for a far plane at infinity.
    const double near_over_far = view.far_distance > nearest ? nearest / view.far_distance : 0;

    Camera camera{.viewport = at_least_a_pixel(viewport)};
    camera.view = look_along(eye, {target.x - eye.x, target.y - eye.y, target.z - eye.z},
                             widen(view.up), view.axes);
    camera.projection = scale_picture(1 / std::tan(fov * std::numbers::pi / 360), camera.viewport);
    camera.projection[10] = narrow((1 + near_over_far) / (near_over_far - 1));
    camera.projection[11] = -1;
    camera.projection[14] = narrow(2 * nearest / (near_over_far - 1));
    return with_conventions(camera, view.axes, view.depth_range);
}

Camera orthographic_camera(const OrthographicView& view, Viewport viewport) {
    constexpr OrthographicView defaults;
    Camera camera{.viewport = at_least_a_pixel(viewport)};
    camera.view = look_along(widen(view.center), widen(view.forward), widen(view.up), view.axes);
    camera.projection =
        scale_picture(2 / positive_or(view.height, defaults.height), camera.viewport);
    camera.projection[10] = narrow(-2 / positive_or(view.depth, defaults.depth));
    camera.projection[15] = 1;
    return with_conventions(camera, view.axes, view.depth_range);
}

} // namespace motes
