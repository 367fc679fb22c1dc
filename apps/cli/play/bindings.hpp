#pragma once

#include <array>

namespace motes::cli {

struct Binding {
    const char* input = "";
    const char* action = "";
};

/// What the mouse and the keys do in `motes play`, for its window and its --help.
inline constexpr std::array<Binding, 17> play_bindings{{
    {"K", "all the keys"},
    {"Drag", "orbit; in 2D, pan"},
    {"Right drag", "pan (or Shift+drag)"},
    {"Wheel", "zoom"},
    {"Drag the ring", "move the emitter (or Ctrl+drag)"},
    {"Space", "pause"},
    {"N", "next step"},
    {"R", "restart"},
    {"Arrows", "another effect"},
    {"F", "frame the effect"},
    {"M", "move the emitter in a loop"},
    {"L", "bloom"},
    {"T", "tone mapping"},
    {"B, G", "background, grid"},
    {"H", "hide all but the effect"},
    {"S", "save a screenshot"},
    {"Esc, Q", "quit"},
}};

} // namespace motes::cli
