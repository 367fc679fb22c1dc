#pragma once

#include "preview/view.hpp"

#include <motes/draw_list.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace motes::cli {

/// A drawn particle, as far as it matters to where the camera goes.
struct Spot {
    glm::vec3 position{0};
    glm::vec2 radius{0}; ///< Across and up the picture, in world units; 0 for a size in pixels.
    float weight = 0; ///< Its opacity and greater radius, times the particles that it stands for.
};

/// The particles that show: an even sample of at most `most` from each batch.
[[nodiscard]] std::vector<Spot> sample_spots(const DrawList& list, std::size_t most);

/// Moves the view, keeping its direction, so that the spots fill the picture. A thin or faint
/// fringe, a few that are far from the rest, and the far part of a very sparse effect may fall
/// outside it.
[[nodiscard]] View frame_spots(View view, std::span<const Spot> spots, Viewport viewport);

} // namespace motes::cli
