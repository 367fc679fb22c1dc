#include "play/navigation.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace motes::cli {
namespace {

constexpr float degrees_per_pixel = 0.35F;
constexpr float zoom_per_notch = 1.15F;

glm::vec2 middle_of(Viewport viewport) {
    return glm::vec2(viewport.width, viewport.height) / 2.0F;
}

/// From the view's target, along its right, up and back.
glm::vec3 seen_in(const View& view, glm::vec3 point) {
    const auto [right, up, back] = view.axes();
    const glm::vec3 offset = point - to_glm(view.target);
    return {glm::dot(offset, to_glm(right)), glm::dot(offset, to_glm(up)),
            glm::dot(offset, to_glm(back))};
}

/// Of the picture, this far toward the eye from the target.
float height_at(const View& view, float depth) {
    return view.height - 2 * view.slope() * depth;
}

/// Magnifies about a point, which keeps its place in the picture.
void zoom(View& view, float factor, glm::vec3 about) {
    const float zoomed = std::clamp(view.height / factor, 1e-12F, 1e12F);
    view.target = from_glm(about + (to_glm(view.target) - about) * (zoomed / view.height));
    view.height = zoomed;
}

} // namespace

std::optional<glm::vec2> pixel_of(glm::vec3 point, const View& view, Viewport viewport) {
    const glm::vec3 seen = seen_in(view, point);
    const float height = height_at(view, seen.z);
    if (height < view.height / 100) return std::nullopt;
    return middle_of(viewport) +
           glm::vec2(seen.x, -seen.y) * (static_cast<float>(viewport.height) / height);
}

glm::vec3 point_at(glm::vec2 pixel, glm::vec3 level, const View& view, Viewport viewport) {
    const auto [right, up, back] = view.axes();
    const float depth = seen_in(view, level).z;
    const glm::vec2 offset = (pixel - middle_of(viewport)) *
                             (height_at(view, depth) / static_cast<float>(viewport.height));
    return to_glm(view.target) + offset.x * to_glm(right) - offset.y * to_glm(up) +
           depth * to_glm(back);
}

void orbit(View& view, glm::vec2 drag) {
    view.yaw -= degrees_per_pixel * drag.x;
    view.pitch = std::clamp(view.pitch + degrees_per_pixel * drag.y, -90.0F, 90.0F);
}

void pan(View& view, glm::vec2 from, glm::vec2 to, Viewport viewport) {
    const glm::vec3 target = to_glm(view.target);
    view.target = from_glm(target + point_at(from, target, view, viewport) -
                           point_at(to, target, view, viewport));
}

void zoom_by_wheel(View& view, float notches, glm::vec2 mouse, Viewport viewport) {
    // In 3D the target stays put, since it is what the view orbits.
    const glm::vec3 target = to_glm(view.target);
    const glm::vec3 about = view.flat ? point_at(mouse, target, view, viewport) : target;
    zoom(view, std::pow(zoom_per_notch, notches), about);
}

} // namespace motes::cli
