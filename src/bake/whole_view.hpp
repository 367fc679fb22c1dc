#pragma once

#include "bake/reporter.hpp"
#include "bake/timeline.hpp"

namespace motes::bake {

/// The share of each side that is left free at either edge.
[[nodiscard]] float margin_for(const Shot& shot);

/// The shot's camera. Unless the shot aims it, all that shows in any frame fills it to the margin.
Result<Camera> frame_whole(const Timeline& timeline, const Shot& shot, Reporter& reporter);

/// Where a point shows, in shares of the picture from its top left corner.
[[nodiscard]] std::array<float, 2> place_of(Vec3 point, const Camera& camera);

} // namespace motes::bake
