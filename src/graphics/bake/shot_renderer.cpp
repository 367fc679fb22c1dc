#include "graphics/bake/shot_renderer.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::bake {
namespace {

constexpr float longest_afterimage = 10;
constexpr double afterimages_a_second = 60;

Camera moved(Camera camera, Vec3 by) {
    Mat4& view = camera.view;
    for (std::size_t row = 0; row < 3; ++row) {
        view[12 + row] -= view[row] * by.x + view[4 + row] * by.y + view[8 + row] * by.z;
    }
    return camera;
}

} // namespace

Status check_shot(const Take& take, const Shot& shot) {
    for (const auto& [name, value] : take.options.parameters) {
        if (Status known = take.effect.check_parameter(name, value); !known) return known;
    }
    // A prewarm takes no time in a world that has no room.
    if (World::create({.max_particles = 1})->play(take.effect, take.options) == Instance{}) {
        return Error{"the take's position, rotation or scale is not valid"};
    }
    const auto [x, y, z] = shot.center.value_or(Vec3{});
    const auto [red, green, blue, alpha] = shot.background;
    for (const float number : {x, y, z, red, green, blue, alpha, shot.yaw.value_or(0),
                               shot.pitch.value_or(0), shot.height.value_or(1)}) {
        if (!std::isfinite(number)) return Error{"the camera and the background must be finite"};
    }
    if (shot.height && *shot.height <= 0) return Error{"the camera's height must be more than 0"};
    if (shot.passes.afterimage_seconds > longest_afterimage) {
        return Error{fmt::format("afterimages may last at most {} s", longest_afterimage)};
    }
    constexpr int most = limits::image_side;
    const auto [width, height] = shot.size;
    if (std::min(width, height) >= 1 && std::max(width, height) <= most) return {};
    return Error{fmt::format("each side must be from 1 to {}, not {}x{}", most, width, height)};
}

double afterimage_fade_seconds(const PostOptions& passes) {
    return passes.afterimage_seconds > 0 ? 3.0 * passes.afterimage_seconds : 0;
}

Result<ShotRenderer> ShotRenderer::create(OffscreenRenderer& offscreen, PreSimulation simulation,
                                          const RenderSettings& render_settings) {
    auto canvas = offscreen.make_canvas();
    if (!canvas) return canvas.error();
    return ShotRenderer(offscreen, std::move(simulation), render_settings, *std::move(canvas));
}

ShotRenderer::ShotRenderer(OffscreenRenderer& offscreen, PreSimulation simulation,
                           const RenderSettings& render_settings, std::unique_ptr<Canvas> canvas)
    : offscreen_(&offscreen), simulation_(std::move(simulation)), render_settings_(render_settings),
      canvas_(std::move(canvas)) {}

bool ShotRenderer::has_afterimages() const {
    return render_settings_.passes && render_settings_.passes->afterimage_seconds > 0;
}

// Afterimages are of the moments that a game would draw, however far apart the frames are.
Status ShotRenderer::render(double seconds) {
    if (!has_afterimages()) return draw(seconds);
    const double gap = std::min(seconds - last_drawn_.value_or(0),
                                afterimage_fade_seconds(*render_settings_.passes));
    const int moments = std::max(static_cast<int>(std::ceil(gap * afterimages_a_second - 1e-6)), 1);
    for (int left = moments - 1; left >= 0 && !simulation_.was_cancelled(); --left) {
        if (Status drawn = draw(seconds - gap * left / moments); !drawn) return drawn;
    }
    return {};
}

Status ShotRenderer::skip(double seconds) {
    if (has_afterimages()) return render(seconds);
    simulation_.run_to(seconds);
    return {};
}

Status ShotRenderer::draw(double seconds) {
    simulation_.run_to(seconds);
    const double dt = seconds - std::exchange(last_drawn_, seconds).value_or(seconds);
    const Camera camera =
        moved(render_settings_.camera, Motion{render_settings_.velocity}.position_at(seconds));
    Status drawn = canvas_->draw(simulation_.draw_list(camera), camera, render_settings_, dt);
    if (offscreen_->gpu) offscreen_->fallbacks = simulation_.fallbacks();
    return drawn;
}

} // namespace motes::bake
