#pragma once

#include <motes/file.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <span>
#include <string>
#include <string_view>

// The library motes::image.
namespace motes {

/// Decodes the bytes of a PNG, JPEG, TGA, WebP, BMP, TIFF or PSD file, told by their content. An
/// animation gives its first frame. A side of more than `limits::image_side` is refused before
/// memory is taken.
Result<Image> decode_image(std::string_view bytes);

/// The extensions of the files that `decode_image` reads, in lower case and with their dots.
[[nodiscard]] std::span<const std::string_view> image_extensions();

/// The bytes of a PNG file. Fails if the image is empty or its pixels do not match its size.
Result<std::string> encode_png(const Image& image);

/// The image that a `Texture::source` names: built in, in a "data:" URI, or in a file.
Result<Image> load_texture(std::string_view source);

/// The image that a `Texture::source` names, with any file from the game's reader.
Result<Image> load_texture_from(const FileReader& reader, std::string_view source);

} // namespace motes
