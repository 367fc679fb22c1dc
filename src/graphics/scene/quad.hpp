#pragma once

#include <motes/camera.hpp>
#include <motes/draw_list.hpp>
#include <motes/scene/math.hpp>

namespace motes::scene::detail {

/// The record of a white rectangle in the camera's plane, turned anticlockwise by an angle in
/// radians.
inline Sprite quad_facing(const Camera& camera, Vec3 at, Vec2 size, float angle) {
    const Mat4& view = camera.view;
    const Vec3 right{view[0], view[4], view[8]};
    const Vec3 up{view[1], view[5], view[9]};
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return {.position = at,
            .right = (right * cosine + up * sine) * size.x,
            .up = (up * cosine - right * sine) * size.y,
            .front = {view[2], view[6], view[10]},
            .color = {0x3c00, 0x3c00, 0x3c00, 0x3c00}};
}

} // namespace motes::scene::detail
