#include "files/image/codecs.hpp"

#include "files/image/measure.hpp"

#include <motes/image.hpp>
#include <motes/limits.hpp>

#include <fmt/format.h>

#include <array>

namespace motes {
namespace {

using namespace std::string_view_literals;

struct Codec {
    std::string_view extension;
    bool (*recognises)(std::string_view bytes);
    Result<Image> (*decode)(std::string_view bytes, detail::Decode part);
    /// The pixels that a file of any length may have.
    std::uint64_t unchecked_pixels = 0;
};

bool is_tiff(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 4);
    const bool big_tiff = start == "II+\0"sv || start == "MM\0+"sv;
    return big_tiff || start == "II*\0"sv || start == "MM\0*"sv;
}

// TGA has no signature, and so comes last. A plain WebP image of any size takes a few bytes.
constexpr auto codecs = std::to_array<Codec>({
    {".png", [](std::string_view bytes) { return bytes.starts_with(detail::png_signature); },
     detail::decode_png},
    {".jpg", [](std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); },
     detail::decode_jpeg},
    {".tiff", is_tiff, detail::decode_tiff},
    {".webp", detail::is_webp, detail::decode_webp, std::uint64_t{4096} * 4096},
    {".bmp", [](std::string_view bytes) { return bytes.starts_with("BM"); }, detail::decode_bmp},
    {".psd", [](std::string_view bytes) { return bytes.starts_with("8BPS"); }, detail::decode_psd},
    {".tga", detail::is_tga, detail::decode_tga},
});

const Codec* codec_of(std::string_view bytes) {
    for (const Codec& codec : codecs) {
        if (codec.recognises(bytes)) return &codec;
    }
    return nullptr;
}

Result<Image> decode_part(std::string_view bytes, detail::Decode part) {
    if (const Codec* codec = codec_of(bytes)) return codec->decode(bytes, part);
    return Error{"not a PNG, JPEG, TGA, WebP, BMP, TIFF or PSD image; save it as one of those"};
}

} // namespace

Result<Image> decode_image(std::string_view bytes) {
    const Result<std::size_t> pixels = detail::measure_image(bytes);
    if (!pixels) return pixels.error();
    if (*pixels > codec_of(bytes)->unchecked_pixels) {
        if (const Status fits = detail::check_file_length(bytes, *pixels); !fits)
            return fits.error();
    }
    return decode_part(bytes, detail::Decode::all);
}

std::span<const std::string_view> image_extensions() {
    static constexpr auto extensions = std::to_array<std::string_view>(
        {".png", ".jpg", ".jpeg", ".tga", ".webp", ".bmp", ".tif", ".tiff", ".psd"});
    return extensions;
}

std::string_view detail::extension_for_image(std::string_view bytes) {
    const Codec* codec = codec_of(bytes);
    return (codec != nullptr ? *codec : codecs.front()).extension;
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

} // namespace motes
