#include "graphics/bake/vectors.hpp"

#include <motes/take.hpp>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace motes::bake {
namespace {

constexpr float fov_degrees = 35;

} // namespace

View View::for_effect(const Effect& effect) {
    if (effect.dimensions == 2) return {.flat = true};
    return {.yaw = 20, .pitch = 14};
}

View::Axes View::axes() const {
    const float around = glm::radians(yaw);
    const float above = glm::radians(pitch);
    const glm::vec3 right{std::cos(around), 0, -std::sin(around)};
    const glm::vec3 back{std::sin(around) * std::cos(above), std::sin(above),
                         std::cos(around) * std::cos(above)};
    return {from_glm(right), from_glm(glm::cross(back, right)), from_glm(back)};
}

float View::slope() const {
    return flat ? 0 : std::tan(glm::radians(fov_degrees / 2));
}

Camera View::camera(Viewport viewport) const {
    const auto [right, up, back] = axes();
    const Vec3 forward = from_glm(-to_glm(back));
    if (flat) {
        return orthographic_camera({.center = target,
                                    .height = height,
                                    .forward = forward,
                                    .up = up,
                                    .depth = 1e4F * std::max(height, 1.0F)},
                                   viewport);
    }
    const float distance = height / (2 * slope());
    // The eye is put in afterwards: far from the origin, it could round to the target.
    Camera result = perspective_camera({.eye = {},
                                        .target = forward,
                                        .up = up,
                                        .fov_degrees = fov_degrees,
                                        .near_distance = distance / 100,
                                        .far_distance = distance * 1000},
                                       viewport);
    result.view[12] = -glm::dot(to_glm(right), to_glm(target));
    result.view[13] = -glm::dot(to_glm(up), to_glm(target));
    result.view[14] = -glm::dot(to_glm(back), to_glm(target)) - distance;
    return result;
}

} // namespace motes::bake
