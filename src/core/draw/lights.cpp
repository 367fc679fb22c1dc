#include "core/draw/lights.hpp"

#include <algorithm>
#include <tuple>

namespace motes::detail {
namespace {

/// In proportion to the light that it gives: sRGB is close to the square root of that.
float brightness_of(Color color, ColorSpace space) {
    if (space == ColorSpace::srgb)
        color = {color.r * color.r, color.g * color.g, color.b * color.b};
    return 0.2126F * color.r + 0.7152F * color.g + 0.0722F * color.b;
}

} // namespace

void add_lights(std::span<const Billboard> records, Array<PointLight>& lights) {
    for (const Billboard& record : records) {
        const auto [r, g, b, a] = unpack_color(record);
        const PointLight light{record.position, record.width / 2, {r, g, b, 1}};
        if (light.range > 0 && r + g + b > 0) lights.push_back(light);
    }
}

// Lights that tie are in the order of their places, so that none changes rank from frame to frame.
void sort_lights(std::span<PointLight> lights, ColorSpace color_space) {
    std::ranges::sort(lights, std::ranges::greater(), [=](const PointLight& light) {
        const auto [x, y, z] = light.position;
        return std::tuple(brightness_of(light.color, color_space), light.range, x, y, z);
    });
}

} // namespace motes::detail
