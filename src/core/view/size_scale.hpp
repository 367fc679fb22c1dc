#pragma once

#include <motes/camera.hpp>
#include <motes/effect.hpp>

namespace motes::detail {

/// Takes a billboard's size to view space: along each axis it is multiplied by `x` or `y`, and,
/// if `by_distance`, by the clip-space w of the billboard's middle.
struct SizeScale {
    float x = 1;
    float y = 1;
    bool by_distance = false;
};

[[nodiscard]] SizeScale size_scale(SizeUnit unit, const Camera& camera);

} // namespace motes::detail
