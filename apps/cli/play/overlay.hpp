#pragma once

#include "play/display.hpp"
#include "play/player.hpp"

namespace motes::cli {

/// The panels: figures, sliders, the list of effects and the keys. They act on both.
void show_panels(Player& player, Display& display);

/// An error or a passing notice, if there is one, at the foot of the window.
void show_message(const Player& player, const Display& display);

} // namespace motes::cli
