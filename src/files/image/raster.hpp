#pragma once

#include <motes/texture.hpp>

#include <array>
#include <cstdint>

// What the decoders and the importers do to pixels.
namespace motes::detail {

using Rgba = std::array<std::uint8_t, 4>;

/// Where red, green, blue and alpha lie in a pixel's bits. With no mask, alpha is full.
using ChannelMasks = std::array<std::uint32_t, 4>;

[[nodiscard]] Rgba unpack_pixel(std::uint32_t bits, const ChannelMasks& masks);

/// Row `row` of the image, whose pixels grow to hold it. A decoder that takes its memory this way
/// takes little for a short file that claims a large size.
[[nodiscard]] std::uint8_t* grow_to_row(Image& image, std::uint32_t row);

void flip_top_to_bottom(Image& image);
void flip_left_to_right(Image& image);

/// Whether every pixel's alpha is 0.
[[nodiscard]] bool is_all_clear(const Image& image);

/// Whether every pixel's alpha is 255.
[[nodiscard]] bool is_opaque(const Image& image);
void make_opaque(Image& image);

/// Divides premultiplied colours by their alpha.
void make_alpha_straight(Image& image);

/// Does as `make_alpha_straight`, but first raises each alpha that is too low for its colour.
/// Returns false if it raised one.
bool undo_premultiplication(Image& image);

/// A rectangle of the image, which must lie within it.
[[nodiscard]] Image cropped(const Image& image, std::uint32_t left, std::uint32_t top,
                            std::uint32_t width, std::uint32_t height);

} // namespace motes::detail
