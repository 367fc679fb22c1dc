#pragma once

#include <motes/texture.hpp>

#include <cstdint>

namespace motes::gl::detail {

void premultiply(Image& image);

/// The inverse. Alpha first rises to the brightest channel, so that added light is kept.
void unpremultiply(Image& image);

/// Halves each side that is longer than `max_side` until none is, by averaging pixels.
[[nodiscard]] Image shrink_to_fit(Image image, std::uint32_t max_side);

} // namespace motes::gl::detail
