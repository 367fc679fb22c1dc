#pragma once

#include "bake/pre_simulation.hpp"

#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/gl_post.hpp>

#include <optional>

namespace motes::bake {

/// Says what is wrong with a take or a shot that cannot be drawn.
Status check_shot(const Take& take, const Shot& shot);

/// How long afterimages take to fade out of sight.
[[nodiscard]] double afterimage_run_in(const gl::PostOptions& passes);

/// A context with a picture, and a renderer in it.
struct OffscreenRenderer {
    gl::Offscreen screen;
    gl::Renderer renderer;
    std::shared_ptr<Gpu> gpu{};     ///< If one was asked for, and there is one.
    std::vector<Error> fallbacks{}; ///< Why there is none, or else those of the last shot drawn.

    static Result<OffscreenRenderer> create(Viewport size, bool half_float, Backend backend);
};

/// What a shot is drawn with.
struct RenderSettings {
    Camera camera{};
    Color background{};
    std::optional<gl::PostOptions> passes{}; ///< With none, it draws straight into the picture.
    Vec3 velocity{};                         ///< Of the camera.
};

/// Draws moments of a pre-simulation, in rising order. It must end before its offscreen renderer
/// does.
class ShotRenderer {
public:
    static Result<ShotRenderer> create(OffscreenRenderer& offscreen, PreSimulation simulation,
                                       const RenderSettings& render_settings);

    /// Leaves that moment in the offscreen picture.
    Status render(double seconds);

    /// Goes past a moment. Later ones come out the same as if it had been rendered.
    Status skip(double seconds);

private:
    ShotRenderer(OffscreenRenderer& offscreen, PreSimulation simulation,
                 const RenderSettings& render_settings, std::optional<gl::Post> post);

    [[nodiscard]] bool has_afterimages() const;
    Status draw(double seconds);

    OffscreenRenderer* offscreen_;
    PreSimulation simulation_;
    RenderSettings render_settings_;
    std::optional<gl::Post> post_;
    std::optional<double> last_drawn_;
};

} // namespace motes::bake
