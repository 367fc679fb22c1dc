#pragma once

#include <motes/camera.hpp>
#include <motes/texture.hpp>

#include <cstdint>

namespace motes::detail {

void premultiply(Image& image);

/// The inverse. Alpha first rises to the brightest channel, so that added light is kept.
void unpremultiply(Image& image);

/// A premultiplied picture's parts, from 0 to 1, as an image with straight alpha.
[[nodiscard]] Image straight_image(std::span<const float> parts, Viewport size);

/// The image, and each smaller level down to one pixel.
[[nodiscard]] std::vector<Image> mipmap_levels(Image image);

/// Halves each side that is longer than `max_side` until none is.
[[nodiscard]] Image shrink_to_fit(Image image, std::uint32_t max_side);

} // namespace motes::detail
