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
Result<Image> decode_webp(std::string_view bytes, Decode part);
Result<Image> decode_bmp(std::string_view bytes, Decode part);
Result<Image> decode_psd(std::string_view bytes, Decode part);
Result<Image> decode_tga(std::string_view bytes, Decode part);

[[nodiscard]] bool is_webp(std::string_view bytes);

/// Whether the bytes start with a header that `decode_tga` takes.
[[nodiscard]] bool is_tga(std::string_view bytes);

/// The extension, with its dot, for a file of these bytes. It is always an image's.
[[nodiscard]] std::string_view extension_for_image(std::string_view bytes);

/// Refuses an image that is empty or past `limits::image_side`.
Status check_image_size(std::uint32_t width, std::uint32_t height);

/// Refuses a file that cannot hold so many pixels. libtiff and libjpeg would take the memory for
/// them first.
Status check_file_length(std::string_view bytes, std::uint64_t pixels);

} // namespace motes::detail
