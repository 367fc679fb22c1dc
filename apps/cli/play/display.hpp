#pragma once

#include <motes/gl_post.hpp>
#include <motes/math.hpp>

#include <string>
#include <utility>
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
    gl::PostOptions passes{};
    float other_bloom = 1; ///< What the toggle gives.
    bool grid = true;
    bool overlay = true;
    bool keys_toggled = false;        ///< They show at first, unless there is a list of effects.
    std::ptrdiff_t listed_index = -1; ///< The effect that the list last scrolled to.
    FrameCost cost{};
    std::string draw_error{};
    std::string notice{};
    double notice_seconds = 0; ///< For which it still shows.

    void toggle_bloom() {
        if (passes.bloom > 0) {
            other_bloom = std::exchange(passes.bloom, 0.0F);
        } else {
            passes.bloom = other_bloom;
        }
    }

    void notify(std::string text) {
        notice = std::move(text);
        notice_seconds = 2.5;
    }
};

} // namespace motes::cli
