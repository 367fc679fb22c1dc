#pragma once

#include <motes/camera.hpp>
#include <motes/scene/input.hpp>

union SDL_Event;

namespace motes::scene::detail {

/// True for Esc, and for the window's closing.
[[nodiscard]] bool asks_to_quit(const SDL_Event& event);

/// Tells the input of a key, the mouse or a finger, in a window that shows this screen.
void read_event(const SDL_Event& event, Viewport window, Vec2 screen, Input& input);

} // namespace motes::scene::detail
