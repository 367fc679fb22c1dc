#pragma once

#include "play/display.hpp"
#include "play/player.hpp"

#include <cstdint>

union SDL_Event;

namespace motes::cli {

/// Turns the mouse and the keys into the actions that bindings.hpp lists.
class Controls {
public:
    Controls(Player& player, Display& display) : player_(player), display_(display) {}

    void handle(const SDL_Event& event);

    /// True if the mouse holds the emitter, or a press would take it.
    [[nodiscard]] bool emitter_is_hot() const;

    bool wants_to_quit = false;
    bool wants_screenshot = false; ///< Until the caller clears it.

private:
    enum class Drag : std::uint8_t { none, orbit, pan, emitter };

    void press_key(int key, bool repeated);
    void press_button(int button);
    void drag_to(glm::vec2 mouse);
    void turn_wheel(float notches);
    [[nodiscard]] bool is_over_emitter() const;

    Player& player_;
    Display& display_;
    Drag drag_ = Drag::none;
    glm::vec2 mouse_{-1000};
    bool shift_ = false;
    bool control_ = false;
};

} // namespace motes::cli
