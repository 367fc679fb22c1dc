#pragma once

#include "commands.hpp"
#include "play/player.hpp"
#include "play/window.hpp"

namespace motes::cli {

/// Shows the player in the window until the user quits, or the command's frames are done.
Status run_main_loop(const PlayCommand& command, Player& player, Window& window);

} // namespace motes::cli
