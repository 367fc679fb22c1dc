#pragma once

#include "play/navigation.hpp"

// Marks in the scene. Each adds to ImGui's background draw list.
namespace motes::cli {

inline constexpr float handle_radius = 9; ///< In ImGui's units.

/// A grid that fades out round the view's target: on the ground, or in the plane of a 2D effect.
/// `corner` is where the viewport starts in the window.
void draw_grid(const View& view, Viewport viewport, Color background, glm::vec2 corner = {});

/// The ring by which the emitter is dragged.
void draw_handle(const View& view, Viewport viewport, glm::vec3 emitter, bool hot);

} // namespace motes::cli
