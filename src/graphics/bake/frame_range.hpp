#pragma once

#include "graphics/bake/picture.hpp"
#include "graphics/bake/reporter.hpp"
#include "graphics/bake/shot_renderer.hpp"
#include "graphics/bake/timeline.hpp"

namespace motes::bake {

/// How a timeline's frames are drawn.
struct RangeSettings {
    RenderSettings render_settings{};
    Viewport size{};
    int supersample = 1;
    FrameRange range{};
    Stage stage = Stage::drawing; ///< That its progress is reported as.
    Backend backend = Backend::cpu;
    std::vector<Error>* fallbacks = nullptr; ///< Takes the offscreen renderer's.
};

/// Draws the frames of the range, in order, in a context of its own.
Status draw_range(const Timeline& timeline, const RangeSettings& settings, Reporter& reporter,
                  const std::function<Status(int number, Picture picture)>& on_picture);

} // namespace motes::bake
