#pragma once

#include <motes/texture.hpp>

#include <cstdint>

namespace motes::gl::detail {

void premultiply(Image& image);

/// The inverse. Alpha first rises to the brightest channel, so that added light is kept.
void unpremultiply(Image& image);

/// Shrinks an image. Each pixel is the mean of the very area that it covers, and takes nothing from
/// outside that.
[[nodiscard]] Image box_filter(const Image& image, std::uint32_t width, std::uint32_t height);

/// Halves each side that is longer than `max_side` until none is.
[[nodiscard]] Image shrink_to_fit(Image image, std::uint32_t max_side);

} // namespace motes::gl::detail
