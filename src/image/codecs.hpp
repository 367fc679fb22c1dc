#pragma once

#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <cstdint>
#include <string_view>

namespace motes::detail {

inline constexpr std::string_view png_signature = "\x89PNG";

/// How much of an image to read. With its size alone, it has no pixels.
enum class Decode : std::uint8_t { size, all };

/// Each takes the bytes of a whole file. None prints, or applies a gamma or a colour profile.
Result<Image> decode_png(std::string_view bytes, Decode part);
Result<Image> decode_tiff(std::string_view bytes, Decode part);
Result<Image> decode_jpeg(std::string_view bytes, Decode part);

/// Refuses an image that is empty or past `limits::image_side`.
Status check_image_size(std::uint32_t width, std::uint32_t height);

/// Refuses a file that cannot hold so many pixels. libtiff and libjpeg would take the memory for
/// them first.
Status check_file_length(std::string_view bytes, std::uint64_t pixels);

/// Row `row` of the image, whose pixels grow to hold it. A decoder that takes its memory this way
/// takes little for a short file that claims a large size.
[[nodiscard]] std::uint8_t* grow_to_row(Image& image, std::uint32_t row);

} // namespace motes::detail
