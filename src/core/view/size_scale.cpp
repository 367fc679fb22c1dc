#include "core/view/size_scale.hpp"

#include <cmath>

namespace motes::detail {
namespace {

/// The length of a pixel along an axis of view space, where w is 1.
float pixel_length(const Camera& camera, std::size_t axis) {
    const float pixels_per_unit =
        std::hypot(camera.projection[4 * axis] * static_cast<float>(camera.viewport.width),
                   camera.projection[4 * axis + 1] * static_cast<float>(camera.viewport.height)) /
        2;
    return std::isnormal(pixels_per_unit) ? 1 / pixels_per_unit : 0;
}

} // namespace

SizeScale size_scale(SizeUnit unit, const Camera& camera) {
    if (unit == SizeUnit::world) return {};
    return {pixel_length(camera, 0), pixel_length(camera, 1), true};
}

} // namespace motes::detail
