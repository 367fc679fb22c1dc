#pragma once

#include "graphics/bake/canvas.hpp"
#include "graphics/bake/pre_simulation.hpp"

#include <optional>

namespace motes::bake {

/// Says what is wrong with a take or a shot that cannot be drawn.
Status check_shot(const Take& take, const Shot& shot);

/// How long afterimages take to fade out of sight.
[[nodiscard]] double afterimage_fade_seconds(const PostOptions& passes);

/// Draws moments of a pre-simulation, in rising order. It must end before its offscreen renderer
/// does.
class ShotRenderer {
public:
    static Result<ShotRenderer> create(OffscreenRenderer& offscreen, PreSimulation simulation,
                                       const RenderSettings& render_settings);

    /// Leaves that moment in its canvas.
    Status render(double seconds);

    /// Goes past a moment. Later ones come out the same as if it had been rendered.
    Status skip(double seconds);

    [[nodiscard]] Canvas& canvas() const { return *canvas_; }

private:
    ShotRenderer(OffscreenRenderer& offscreen, PreSimulation simulation,
                 const RenderSettings& render_settings, std::unique_ptr<Canvas> canvas);

    [[nodiscard]] bool has_afterimages() const;
    Status draw(double seconds);

    OffscreenRenderer* offscreen_;
    PreSimulation simulation_;
    RenderSettings render_settings_;
    std::unique_ptr<Canvas> canvas_;
    std::optional<double> last_drawn_;
};

} // namespace motes::bake
