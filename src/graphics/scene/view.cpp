#include "graphics/scene/glm.hpp"

#include <motes/scene/view.hpp>

#include <algorithm>

namespace motes::scene {
namespace {

Camera screen_camera(const View& view) {
    // Only the shape matters, and a fine grid keeps that of a screen of any size.
    constexpr float rows = 1 << 20;
    const auto columns = static_cast<int>(std::lround(rows * view.screen.x / view.screen.y));
    return view.camera({columns, static_cast<int>(rows)});
}

/// In clip space, with x and y in the screen's units.
glm::vec4 project(const View& view, Vec3 point) {
    const Camera camera = screen_camera(view);
    const glm::vec4 clip = detail::to_glm(camera.projection) *
                           (detail::to_glm(camera.view) * glm::vec4(detail::to_glm(point), 1));
    return clip * glm::vec4(view.screen.x / 2, view.screen.y / 2, 1, 1);
}

} // namespace

Camera View::camera(Viewport pixels) const {
    if (flat_width > 0) {
        const float height = flat_width * screen.y / screen.x;
        return orthographic_camera({.center = target, .height = height, .forward = target - eye},
                                   pixels);
    }
    return perspective_camera({.eye = eye,
                               .target = target,
                               .fov_degrees = fov_degrees,
                               .near_distance = 0.5F,
                               .far_distance = 0},
                              pixels);
}

std::optional<Vec2> View::to_screen(Vec3 point) const {
    const glm::vec4 clip = project(*this, point);
    if (clip.w <= 0) return std::nullopt;
    return Vec2{clip.x / clip.w, clip.y / clip.w};
}

Vec3 View::to_world(Vec2 on_screen) const {
    const float units_a_unit =
        flat_width > 0 ? flat_width / screen.x
                       : 2 * distance(eye, target) * std::tan(radians(fov_degrees / 2)) / screen.y;
    const glm::mat3 to_world_axes = glm::transpose(glm::mat3(detail::to_glm(camera({}).view)));
    return target +
           detail::from_glm(to_world_axes * glm::vec3(on_screen.x, on_screen.y, 0)) * units_a_unit;
}

std::optional<Marker> View::marker(Vec3 point, float share) const {
    // Before the division by w, x and y keep their signs behind the eye.
    const glm::vec4 clip = project(*this, point);
    const Vec2 way = clip.x == 0 && clip.y == 0 ? Vec2{0, -1e-6F} : Vec2{clip.x, clip.y};
    const float edges = std::max(std::abs(way.x) / screen.x, std::abs(way.y) / screen.y) * 2;
    if (edges <= clip.w) return std::nullopt;
    return Marker{way * (share / edges), degrees(std::atan2(way.y, way.x))};
}

View flat_view(float width, Vec3 center) {
    return {.eye = center + Vec3{0, 0, 1}, .target = center, .flat_width = width};
}

View follow_view(Vec3 subject, float bearing, const Follow& follow) {
    const Vec3 forward = along_bearing(bearing);
    return {.eye = subject - forward * follow.behind + Vec3{0, follow.above, 0},
            .target = subject + forward * follow.ahead};
}

View fly_in_view(const View& from, const View& to, float progress) {
    const float left = 1 - std::clamp(progress, 0.0F, 1.0F);
    const float remaining = left * left * left;
    View view = to;
    view.eye = mix(to.eye, from.eye, remaining);
    view.target = mix(to.target, from.target, remaining);
    view.fov_degrees = mix(to.fov_degrees, from.fov_degrees, remaining);
    view.flat_width = mix(to.flat_width, from.flat_width, remaining);
    return view;
}

} // namespace motes::scene
