#pragma once

#include "core/conventions/converter.hpp"

namespace motes::detail {

/// Whether the camera's projection gives nearer points greater depths.
[[nodiscard]] inline bool has_reversed_depth(const Camera& camera, Axes axes) {
    // The sign of the slope of z / w, toward the viewer.
    const Mat4 p = standard_view(camera, axes).projection;
    return p[10] * p[15] - p[11] * p[14] > 0;
}

} // namespace motes::detail
