#pragma once

#include <motes/result.hpp>
#include <motes/scene/stage.hpp>
#include <motes/scene/window.hpp>
#include <motes/texture.hpp>

#include <functional>
#include <string>

// The two loops that show a stage.
namespace motes::scene {

/// The folder of the running program, from which to find its assets. Empty if it is not known.
[[nodiscard]] std::string program_folder();

/// The pace and the title of a game's loop.
struct RunOptions {
    /// The most frames a second. With 0, a window's display sets it, and offscreen it is 60, or
    /// less with more than 10,000 particles.
    double frame_rate = 0;
    /// Asked in each frame for the window's title.
    std::function<std::string()> title{};
};

/// Plays the stage in real time, until Esc is pressed, the window is closed or the stage is over.
/// While the stage has a bot, other input is ignored. Gives the last frame.
Result<Image> run(Stage& stage, const Window& window, const RunOptions& options = {});

/// Plays the stage to its `step_limit`, as fast as it can and with no display, and gives the last
/// frame. Only the frames that show in the last are drawn. Fails if the stage has no limit.
Result<Image> run_offscreen(Stage& stage, Viewport size, const RunOptions& options = {});

} // namespace motes::scene
