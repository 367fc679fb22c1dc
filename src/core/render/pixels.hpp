#pragma once

#include <motes/camera.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <cstdint>
#include <string_view>

namespace motes::detail {

void premultiply(Image& image);

/// A premultiplied picture as an image with straight alpha. Alpha first rises to the brightest
/// channel, so that added light is kept.
[[nodiscard]] Image straight_image(std::vector<std::uint8_t> bytes, Viewport size);
[[nodiscard]] Image straight_image(std::span<const float> parts, Viewport size);

/// Each byte as a share of 255.
[[nodiscard]] std::vector<float> to_floats(std::span<const std::uint8_t> bytes);

/// "cannot make a picture of WxH pixels: cause".
[[nodiscard]] Error picture_error(Viewport size, std::string_view cause);

/// Fails unless each side is from 1 to the least of `max_side` and `limits::image_side`.
Status check_picture_size(Viewport size, std::size_t max_side);

/// The image, and each smaller level down to one pixel.
[[nodiscard]] std::vector<Image> mipmap_levels(Image image);

/// Halves each side that is longer than `max_side` until none is.
[[nodiscard]] Image shrink_to_fit(Image image, std::uint32_t max_side);

} // namespace motes::detail
