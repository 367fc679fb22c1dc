#pragma once

#include <motes/texture.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// Image files that are put together from the formats' specifications, and not by our own encoder.
namespace motes::test {

/// Two by two, with four colours, and alpha from faint to full.
[[nodiscard]] Image sample_image();

[[nodiscard]] std::string big_endian(std::uint64_t value, int bytes);
[[nodiscard]] std::string low_byte_first(std::uint64_t value, int bytes);

[[nodiscard]] std::string zlib_stream(std::string_view bytes);
[[nodiscard]] std::string gzip_stream(std::string_view bytes);

struct PngParts {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    int bits = 8;
    int color_type = 6;
    bool interlaced = false;
    std::string chunks{}; ///< Those between the header and the data.
    std::string rows{};   ///< Each starts with its filter's number.
};

[[nodiscard]] std::string png_chunk(std::string_view type, std::string_view data);
[[nodiscard]] std::string png_file(const PngParts& parts);

/// Big-endian and uncompressed, as Particle Designer writes it. The pixels are stored as they are.
[[nodiscard]] std::string tiff_file(const Image& image, bool premultiplied = false);

/// 16 by 16: red above, and blue below.
[[nodiscard]] std::string jpeg_file();

} // namespace motes::test
