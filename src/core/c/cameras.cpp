#include "core/c/plain_data.hpp"

// Rotations, axes and cameras.
namespace motes::detail::c {
namespace {

/// Sets what both kinds of view have.
void set_conventions(auto& own, const auto& given) {
    own.axes = axes_from_c(given.axes);
    own.depth_range = or_default(depth_range_from_c(given.depth_range), own.depth_range);
    own.up = from_c(given.up);
}

} // namespace

extern "C" {

motes_quat motes_rotation_about(motes_vec3 axis, float degrees) {
    return std::bit_cast<motes_quat>(rotation_about(from_c(axis), degrees));
}

motes_vec3 motes_to_axes(motes_axes axes, motes_vec3 in_effect) {
    return or_zero([&] { return to_c(to_axes(axes_from_c(axes), from_c(in_effect))); });
}

motes_vec3 motes_from_axes(motes_axes axes, motes_vec3 in_host) {
    return or_zero([&] { return to_c(from_axes(axes_from_c(axes), from_c(in_host))); });
}

motes_status motes_perspective_camera(const motes_perspective_view* view, int32_t width,
                                      int32_t height, motes_camera* camera) {
    return guard([&] {
        const motes_perspective_view given = read_struct(required(view));
        PerspectiveView own{.eye = from_c(given.eye), .target = from_c(given.target)};
        set_conventions(own, given);
        own.fov_degrees = or_default(given.fov_degrees, own.fov_degrees);
        own.near_distance = or_default(given.near_distance, own.near_distance);
        own.far_distance = or_default(given.far_distance, own.far_distance);
        *required(camera) = to_c(perspective_camera(own, {width, height}));
    });
}

motes_status motes_orthographic_camera(const motes_orthographic_view* view, int32_t width,
                                       int32_t height, motes_camera* camera) {
    return guard([&] {
        const motes_orthographic_view given = read_struct(required(view));
        OrthographicView own{.center = from_c(given.center)};
        set_conventions(own, given);
        own.height = or_default(given.height, own.height);
        own.forward = from_c(given.forward);
        own.depth = or_default(given.depth, own.depth);
        *required(camera) = to_c(orthographic_camera(own, {width, height}));
    });
}

} // extern "C"

} // namespace motes::detail::c
