#include "image/sample_files.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

#include <jpeglib.h>
#define ZLIB_CONST
#include <zlib.h>

namespace motes::test {
namespace {

std::string deflated(std::string_view bytes, int window_bits) {
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY);
    std::string out(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    deflate(&stream, Z_FINISH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return out;
}

} // namespace

Image sample_image() {
    return {2, 2, {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 64, 200, 100, 50, 3}};
}

std::string big_endian(std::uint64_t value, int bytes) {
    std::string out;
    while (bytes-- > 0) out += static_cast<char>(value >> (8 * bytes));
    return out;
}

std::string low_byte_first(std::uint64_t value, int bytes) {
    const std::string reversed = big_endian(value, bytes);
    return {reversed.rbegin(), reversed.rend()};
}

std::string zlib_stream(std::string_view bytes) {
    return deflated(bytes, MAX_WBITS);
}

std::string gzip_stream(std::string_view bytes) {
    return deflated(bytes, MAX_WBITS + 16);
}

std::string png_chunk(std::string_view type, std::string_view data) {
    const std::string body = std::string(type).append(data);
    const uLong check = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
    return big_endian(data.size(), 4) + body + big_endian(check, 4);
}

std::string png_file(const PngParts& parts) {
    const std::string header = big_endian(parts.width, 4) + big_endian(parts.height, 4) +
                               big_endian(parts.bits, 1) + big_endian(parts.color_type, 1) +
                               big_endian(parts.interlaced ? 1 : 0, 3);
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + parts.chunks +
           png_chunk("IDAT", zlib_stream(parts.rows)) + png_chunk("IEND", "");
}

std::string tiff_file(const Image& image, bool premultiplied) {
    constexpr std::size_t fields = 9;
    const auto field = [](int tag, std::size_t value) {
        constexpr int type_short = 3;
        return big_endian(tag, 2) + big_endian(type_short, 2) + big_endian(1, 4) +
               big_endian(value << 16U, 4);
    };
    return "MM" + big_endian(42, 2) + big_endian(8, 4) + big_endian(fields, 2) +
           field(256, image.width) + field(257, image.height) + field(258, 8) + // Bits a sample.
           field(259, 1) +                                                      // Uncompressed.
           field(262, 2) +                                                      // RGB.
           field(273, 14 + 12 * fields) + // Where the pixels are.
           field(277, 4) +                // Samples a pixel.
           field(279, image.pixels.size()) + field(338, premultiplied ? 1 : 2) + big_endian(0, 4) +
           std::string(image.pixels.begin(), image.pixels.end());
}

std::string jpeg_file() {
    constexpr std::size_t side = 16;
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = side;
    jpeg.image_height = side;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (std::size_t y = 0; y < side; ++y) {
        std::array<JSAMPLE, 3 * side> row{};
        for (std::size_t x = 0; x < side; ++x) row[3 * x + (y < side / 2 ? 0 : 2)] = 255;
        JSAMPROW rows = row.data();
        jpeg_write_scanlines(&jpeg, &rows, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string file(bytes, bytes + size);
    std::free(bytes);
    return file;
}

} // namespace motes::test
