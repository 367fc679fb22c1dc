#include "core/effect/little_endian.hpp"
#include "files/image/codecs.hpp"
#include "files/image/raster.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

constexpr std::size_t file_header_size = 14;
constexpr std::size_t core_header_size = 12; ///< OS/2's, whose sides are 16 bits.
constexpr std::size_t masks_offset = file_header_size + 40;

enum class BmpCompression : std::uint8_t { none, rle8, rle4, masks, alpha_masks = 6, other };

struct BmpHeader {
    std::size_t size = 0;
    std::size_t pixel_offset = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    bool top_first = false;
    std::uint32_t bits = 0;
    BmpCompression compression = BmpCompression::none;

    [[nodiscard]] bool has_masks() const {
        return compression == BmpCompression::masks || compression == BmpCompression::alpha_masks;
    }
};

Error damaged_bmp(const std::string& cause) {
    return {"the BMP image is damaged: " + cause};
}

BmpHeader read_bmp_header(std::string_view bytes) {
    BmpHeader header{.size = read_u32(bytes, file_header_size),
                     .pixel_offset = read_u32(bytes, 10)};
    const std::string_view info = bytes.substr(file_header_size, header.size);
    if (header.size == core_header_size) {
        header.width = read_u16(info, 4);
        header.height = read_u16(info, 6);
        header.bits = read_u16(info, 10);
        return header;
    }
    const std::uint32_t height = read_u32(info, 8);
    header.width = read_u32(info, 4);
    header.top_first = static_cast<std::int32_t>(height) < 0;
    header.height = header.top_first ? 0 - height : height;
    header.bits = read_u16(info, 14);
    header.compression = static_cast<BmpCompression>(
        std::min(read_u32(info, 16), static_cast<std::uint32_t>(BmpCompression::other)));
    return header;
}

bool is_readable(const BmpHeader& header) {
    const std::uint32_t bits = header.bits;
    if (header.has_masks()) return bits == 16 || bits == 32;
    if (header.compression == BmpCompression::rle8) return bits == 8;
    if (header.compression == BmpCompression::rle4) return bits == 4;
    return header.compression == BmpCompression::none &&
           (bits == 1 || bits == 2 || bits == 4 || (bits % 8 == 0 && bits >= 8 && bits <= 32));
}

ChannelMasks bmp_masks(std::string_view bytes, const BmpHeader& header) {
    if (!header.has_masks()) {
        if (header.bits == 16) return {0x7C00, 0x3E0, 0x1F, 0};
        return {0xFF0000, 0xFF00, 0xFF, header.bits == 32 ? 0xFF000000 : 0};
    }
    const bool has_alpha = header.size >= 56 || header.compression == BmpCompression::alpha_masks;
    return {read_u32(bytes, masks_offset), read_u32(bytes, masks_offset + 4),
            read_u32(bytes, masks_offset + 8), has_alpha ? read_u32(bytes, masks_offset + 12) : 0};
}

/// Writes rows in the order of the file.
class BmpPixels {
public:
    BmpPixels(std::string_view bytes, const BmpHeader& header, Image& image)
        : header_(header), masks_(bmp_masks(bytes, header)), image_(image),
          data_(bytes.substr(header.pixel_offset)) {
        const std::size_t entry = header.size == core_header_size ? 3 : 4;
        for (std::size_t at = file_header_size + header.size;
             at + entry <= header.pixel_offset && palette_.size() < 256; at += entry)
            palette_.push_back(unpack_pixel(read_u32(bytes, at), {0xFF0000, 0xFF00, 0xFF, 0}));
    }

    Status read() {
        const bool has_runs = header_.compression == BmpCompression::rle8 ||
                              header_.compression == BmpCompression::rle4;
        if (!(has_runs ? read_runs() : read_rows())) return damaged_bmp("it is cut short");
        if (left_palette_) return damaged_bmp("a pixel is not in its palette");
        return {};
    }

private:
    /// Pixel `index` of those that start at `offset`. In a byte, the first has the highest bits.
    [[nodiscard]] std::uint32_t bits_at(std::size_t offset, std::size_t index) const {
        const std::size_t bit = index * header_.bits;
        if (header_.bits >= 8)
            return static_cast<std::uint32_t>(
                little_endian(data_, offset + bit / 8, header_.bits / 8));
        return read_u8(data_, offset + bit / 8) >> (8 - header_.bits - bit % 8) &
               ((1U << header_.bits) - 1);
    }

    /// Some encoders' runs cover a row's padding, which is dropped.
    void put(std::uint32_t bits) {
        const std::size_t x = x_++;
        if (x >= image_.width) return;
        const bool mapped = header_.bits <= 8;
        if (mapped && bits >= palette_.size()) {
            left_palette_ = true;
            return;
        }
        std::ranges::copy(mapped ? palette_[bits] : unpack_pixel(bits, masks_),
                          grow_to_row(image_, y_) + 4 * x);
    }

    bool read_rows() {
        const std::size_t row_bytes = (std::size_t{image_.width} * header_.bits + 7) / 8;
        const std::size_t stride = (row_bytes + 3) / 4 * 4;
        if (data_.size() < stride * (image_.height - 1) + row_bytes) return false;
        for (; y_ < image_.height; ++y_) {
            for (x_ = 0; x_ < image_.width;) put(bits_at(stride * y_, x_));
        }
        return true;
    }

    /// The pixels that the runs skip stay clear.
    bool read_runs() {
        enum Escape : std::uint8_t { end_of_row, end_of_image, skip };
        for (std::size_t at = 0; y_ < image_.height;) {
            if (!has_bytes(data_, at, 2)) return false;
            const std::uint32_t count = read_u8(data_, at);
            const std::uint32_t code = read_u8(data_, at + 1);
            at += 2;
            if (count > 0) {
                for (std::size_t i = 0; i < count; ++i)
                    put(bits_at(at - 1, i % (8 / header_.bits)));
            } else if (code == end_of_row) {
                x_ = 0;
                ++y_;
            } else if (code == end_of_image) {
                break;
            } else if (code == skip) {
                if (!has_bytes(data_, at, 2)) return false;
                x_ += read_u8(data_, at++);
                y_ += read_u8(data_, at++);
            } else {
                for (std::size_t i = 0; i < code; ++i) put(bits_at(at, i));
                at += (std::size_t{code} * header_.bits + 15) / 16 * 2;
            }
        }
        image_.pixels.resize(std::size_t{4} * image_.width * image_.height);
        return true;
    }

    const BmpHeader& header_;
    ChannelMasks masks_;
    Image& image_;
    std::string_view data_;
    std::vector<Rgba> palette_;
    std::size_t x_ = 0;
    std::uint32_t y_ = 0;
    bool left_palette_ = false;
};

} // namespace

Result<Image> decode_bmp(std::string_view bytes, Decode part) {
    if (!has_bytes(bytes, file_header_size, core_header_size))
        return damaged_bmp("it is cut short");
    const BmpHeader header = read_bmp_header(bytes);
    if (header.size < core_header_size || header.pixel_offset < file_header_size + header.size)
        return damaged_bmp("its header is malformed");
    if (header.pixel_offset > bytes.size()) return damaged_bmp("it is cut short");
    if (!is_readable(header))
        return Error{"cannot read this kind of BMP image; save it uncompressed, in 24 or 32 bits"};
    Image image{header.width, header.height};
    if (const Status size = check_image_size(image.width, image.height); !size) return size.error();
    if (part == Decode::size) return image;

    if (const Status read = BmpPixels(bytes, header, image).read(); !read) return read.error();
    if (!header.top_first) flip_top_to_bottom(image);
    // With no masks the fourth byte is reserved: some tools keep alpha in it, and the others 0.
    if (header.bits == 32 && !header.has_masks() && is_all_clear(image)) make_opaque(image);
    return image;
}

} // namespace motes::detail
