#pragma once

#include "files/import/unity/material.hpp"
#include "files/import/unity/system.hpp"

namespace motes::detail::unity {

/// A `draw` with its material. It is null if it is not drawn.
struct DrawSurface {
    Draw* draw = nullptr;
    Surface surface{};
};

/// Sets the colours of the emitter, and what the two materials make of them.
void set_colors(System& system, const DrawSurface& particle, const DrawSurface& trail);

/// Hands the custom data to the game's own shader, if the renderer's streams carry any.
void add_custom_data(System& system, Draw& draw);

} // namespace motes::detail::unity
