#include "preview/view.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace motes::cli {
namespace {

constexpr float fov_degrees = 35;

glm::vec2 middle_of(Viewport viewport) {
    return glm::vec2(viewport.width, viewport.height) / 2.0F;
}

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
    return {right, glm::cross(back, right), back};
}

float View::slope() const {
    return flat ? 0 : std::tan(glm::radians(fov_degrees / 2));
}

Camera View::camera(Viewport viewport) const {
    const Axes along = axes();
    if (flat) {
        return orthographic_camera({.center = from_glm(target),
                                    .height = height,
                                    .forward = from_glm(-along.back),
                                    .up = from_glm(along.up),
                                    .depth = 1e4F * std::max(height, 1.0F)},
                                   viewport);
    }
    const float distance = height / (2 * slope());
    // The eye is put in afterwards: far from the origin, it could round to the target.
    Camera result = perspective_camera({.eye = {},
                                        .target = from_glm(-along.back),
                                        .up = from_glm(along.up),
                                        .fov_degrees = fov_degrees,
                                        .near_distance = distance / 100,
                                        .far_distance = distance * 1000},
                                       viewport);
    result.view[12] = -glm::dot(along.right, target);
    result.view[13] = -glm::dot(along.up, target);
    result.view[14] = -glm::dot(along.back, target) - distance;
    return result;
}

float View::height_at(glm::vec3 point) const {
    return height - 2 * slope() * glm::dot(point - target, axes().back);
}

std::optional<glm::vec2> View::pixel_of(glm::vec3 point, Viewport viewport) const {
    const float seen = height_at(point);
    if (seen < height / 100) return std::nullopt;
    const Axes along = axes();
    const glm::vec2 offset{glm::dot(point - target, along.right),
                           -glm::dot(point - target, along.up)};
    return middle_of(viewport) + offset * (static_cast<float>(viewport.height) / seen);
}

glm::vec3 View::point_at(glm::vec2 pixel, glm::vec3 level, Viewport viewport) const {
    const Axes along = axes();
    const glm::vec2 offset =
        (pixel - middle_of(viewport)) * (height_at(level) / static_cast<float>(viewport.height));
    return target + offset.x * along.right - offset.y * along.up +
           glm::dot(level - target, along.back) * along.back;
}

void View::zoom(float factor, glm::vec3 about) {
    const float zoomed = std::clamp(height / factor, 1e-12F, 1e12F);
    target = about + (target - about) * (zoomed / height);
    height = zoomed;
}

} // namespace motes::cli
