#pragma once

#include "files/import/godot/animation.hpp"

// What a node has from the nodes above it. Times are seconds since the scene began.
namespace motes::detail::godot {

/// In the scene, in motes' axes, with the root at the origin. A pixel or a metre is `unit` long.
[[nodiscard]] NodePose pose_of(const Node& node, bool is_2d, double unit, double seconds = 0);
[[nodiscard]] std::vector<const AnimatedProperty*> pose_tracks(const Node& node);

/// The product of `modulate` and `self_modulate`, with no alpha while a track hides it.
[[nodiscard]] Animated tint_of(const Node& node);

/// False if it or one above it is hidden, and no track shows it.
[[nodiscard]] bool is_shown(const Node& node);

/// The sum of `z_index`.
[[nodiscard]] double z_index_of(const Node& node);

} // namespace motes::detail::godot
