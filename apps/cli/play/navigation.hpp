#pragma once

#include <motes/take.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>

// Between a view and the window's pixels, which count from its top left corner.
namespace motes::cli {

using bake::View;

[[nodiscard]] inline glm::vec3 to_glm(Vec3 v) {
    return {v.x, v.y, v.z};
}

[[nodiscard]] inline Vec3 from_glm(glm::vec3 v) {
    return {v.x, v.y, v.z};
}

/// Nothing if the point is behind the eye.
[[nodiscard]] std::optional<glm::vec2> pixel_of(glm::vec3 point, const View& view,
                                                Viewport viewport);

/// The point that shows at the pixel and is as far from the eye's plane as `level` is.
[[nodiscard]] glm::vec3 point_at(glm::vec2 pixel, glm::vec3 level, const View& view,
                                 Viewport viewport);

/// Turns the view as a drag by so many pixels does.
void orbit(View& view, glm::vec2 drag);

/// Moves the view so that what is at one pixel comes to another.
void pan(View& view, glm::vec2 from, glm::vec2 to, Viewport viewport);

/// Zooms as the wheel does, with the mouse at a pixel.
void zoom_by_wheel(View& view, float notches, glm::vec2 mouse, Viewport viewport);

} // namespace motes::cli
