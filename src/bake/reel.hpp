#pragma once

#include "bake/film.hpp"
#include "bake/picture.hpp"
#include "bake/reporter.hpp"
#include "bake/timeline.hpp"

namespace motes::bake {

/// How a timeline's frames are drawn.
struct Reel {
    Lens lens{};
    Viewport size{};
    int supersample = 1;
    FrameRange range{};
    Stage stage = Stage::drawing; ///< That its progress is reported as.
    Backend backend = Backend::cpu;
    std::vector<Error>* fallbacks = nullptr; ///< Takes the studio's.
};

/// Draws the frames of the range, in order, in a context of its own.
Status draw_reel(const Timeline& timeline, const Reel& reel, Reporter& reporter,
                 const std::function<Status(int number, Picture picture)>& on_picture);

} // namespace motes::bake
