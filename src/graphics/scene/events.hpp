#pragma once

#include <motes/camera.hpp>
#include <motes/scene/input.hpp>

#include <cstdint>
#include <optional>

union SDL_Event;

namespace motes::scene::detail {

/// True for Esc, and for the window's closing.
[[nodiscard]] bool asks_to_quit(const SDL_Event& event);

class EventReader {
public:
    /// Tells the input of a key, the mouse or a finger, in a window that shows this screen.
    void read(const SDL_Event& event, Viewport window, Vec2 screen, Input& input);

private:
    void read_finger(const SDL_Event& event, Vec2 at, Input& input);

    /// The first finger down is the pointer until it lifts. Others only tap.
    std::optional<std::int64_t> pointing_finger_;
};

} // namespace motes::scene::detail
