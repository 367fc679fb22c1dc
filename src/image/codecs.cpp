#include "image/codecs.hpp"

#include "image/measure.hpp"

#include <motes/image.hpp>
#include <motes/limits.hpp>

#include <fmt/format.h>

#include <array>

namespace motes {
namespace {

using namespace std::string_view_literals;

struct Codec {
    std::string_view signature;
    Result<Image> (*decode)(std::string_view bytes, detail::Decode part);
};

constexpr auto codecs = std::to_array<Codec>({
    {detail::png_signature, detail::decode_png},
    {"II*\0"sv, detail::decode_tiff},
    {"MM\0*"sv, detail::decode_tiff},
    {"II+\0"sv, detail::decode_tiff}, // BigTIFF
    {"MM\0+"sv, detail::decode_tiff},
    {"\xFF\xD8\xFF"sv, detail::decode_jpeg},
});

Result<Image> decode_part(std::string_view bytes, detail::Decode part) {
    for (const Codec& codec : codecs) {
        if (bytes.starts_with(codec.signature)) return codec.decode(bytes, part);
    }
    return Error{"not a PNG, TIFF or JPEG image; save it as one of those"};
}

} // namespace

Result<Image> decode_image(std::string_view bytes) {
    const Result<std::size_t> pixels = detail::measure_image(bytes);
    if (!pixels) return pixels.error();
    if (const Status fits = detail::check_file_length(bytes, *pixels); !fits) return fits.error();
    return decode_part(bytes, detail::Decode::all);
}

Result<std::size_t> detail::measure_image(std::string_view bytes) {
    const Result<Image> image = decode_part(bytes, Decode::size);
    if (!image) return image.error();
    return std::size_t{image->width} * image->height;
}

Status detail::check_image_size(std::uint32_t width, std::uint32_t height) {
    if (width == 0 || height == 0) return Error{"the image has no pixels"};
    if (width > limits::image_side || height > limits::image_side) {
        return Error{fmt::format("the image is {} by {} pixels, past the limit of {} a side", width,
                                 height, limits::image_side)};
    }
    return {};
}

Status detail::check_file_length(std::string_view bytes, std::uint64_t pixels) {
    // Deflate and LZW give fewer, even at one bit a pixel. Rarer codecs give more of a blank image.
    constexpr std::uint64_t most_from_a_byte = 16384;
    constexpr std::uint64_t harmless = std::uint64_t{2048} * 2048;
    if (pixels <= harmless || pixels / most_from_a_byte <= bytes.size()) return {};
    return Error{fmt::format("the image is damaged: {} bytes cannot hold its {} pixels",
                             bytes.size(), pixels)};
}

std::uint8_t* detail::grow_to_row(Image& image, std::uint32_t row) {
    const std::size_t stride = std::size_t{4} * image.width;
    const std::size_t start = stride * row;
    if (image.pixels.size() < start + stride) image.pixels.resize(start + stride);
    return &image.pixels[start];
}

} // namespace motes
