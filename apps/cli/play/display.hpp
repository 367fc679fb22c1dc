#pragma once

#include <motes/math.hpp>

#include <string>
#include <vector>

namespace motes::cli {

/// Smoothed over the last frames.
struct FrameCost {
    double simulate_seconds = 0; ///< Advancing the world and making the draw list.
    double draw_seconds = 0;     ///< Handing the list to the driver.
    double frame_seconds = 0;    ///< From one frame to the next, waiting included.
};

/// What the window shows besides the effect.
struct Display {
    std::vector<Color> backgrounds{}; ///< The first is in use.
    bool grid = true;
    bool overlay = true;
    FrameCost cost{};
    std::string draw_error{};
    std::string notice{};
    double notice_seconds = 0; ///< For which it still shows.

    void notify(std::string text) {
        notice = std::move(text);
        notice_seconds = 2.5;
    }
};

} // namespace motes::cli
