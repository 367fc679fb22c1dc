#pragma once

#include <motes/file.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <string>
#include <string_view>

// The library motes::image.
namespace motes {

/// Decodes the bytes of a PNG, TIFF or JPEG file, told by their content. A side of more than
/// `limits::image_side` is refused before memory is taken.
Result<Image> decode_image(std::string_view bytes);

/// The bytes of a PNG file. Fails if the image is empty or its pixels do not match its size.
Result<std::string> encode_png(const Image& image);

/// The image that a `Texture::source` names: built in, in a "data:" URI, or in a file.
Result<Image> load_texture(std::string_view source);

/// Likewise, with files from the reader.
Result<Image> load_texture_from(const FileReader& reader, std::string_view source);

} // namespace motes
