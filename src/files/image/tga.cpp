#include "core/effect/little_endian.hpp"
#include "files/image/codecs.hpp"
#include "files/image/raster.hpp"

#include <algorithm>
#include <optional>

namespace motes::detail {
namespace {

enum class TgaKind : std::uint8_t { mapped = 1, color = 2, grey = 3 };

struct TgaHeader {
    static constexpr std::size_t size = 18;

    explicit TgaHeader(std::string_view file) : bytes(file) {}

    [[nodiscard]] std::size_t map_offset() const { return size + read_u8(bytes, 0); }
    [[nodiscard]] std::size_t entry_bytes() const { return (entry_bits + 7) / 8; }
    [[nodiscard]] std::size_t pixel_bytes() const { return (pixel_bits + 7) / 8; }
    [[nodiscard]] std::size_t pixel_offset() const {
        return map_offset() + entry_count * entry_bytes();
    }

    std::string_view bytes;
    std::uint32_t map_type = read_u8(bytes, 1);
    TgaKind kind = static_cast<TgaKind>(read_u8(bytes, 2) & ~8U);
    bool run_length = (read_u8(bytes, 2) & 8U) != 0;
    std::uint32_t first_entry = read_u16(bytes, 3);
    std::uint32_t entry_count = map_type != 0 ? read_u16(bytes, 5) : 0;
    std::uint32_t entry_bits = read_u8(bytes, 7);
    std::uint32_t width = read_u16(bytes, 12);
    std::uint32_t height = read_u16(bytes, 14);
    std::uint32_t pixel_bits = read_u8(bytes, 16);
    std::uint32_t alpha_bits = read_u8(bytes, 17) & 15U;
    bool right_first = (read_u8(bytes, 17) & 16U) != 0;
    bool top_first = (read_u8(bytes, 17) & 32U) != 0;
    bool interleaved = read_u8(bytes, 17) >= 64;
};

bool is_color_depth(std::uint32_t bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

/// Of a pixel, or of an entry of the colour map.
ChannelMasks tga_masks(const TgaHeader& header) {
    const std::uint32_t bits =
        header.kind == TgaKind::mapped ? header.entry_bits : header.pixel_bits;
    if (header.kind == TgaKind::grey) return {0xFF, 0xFF, 0xFF, bits == 16 ? 0xFF00U : 0};
    if (bits > 16) return {0xFF0000, 0xFF00, 0xFF, bits == 32 ? 0xFF000000 : 0};
    return {0x7C00, 0x3E0, 0x1F, bits == 16 && header.alpha_bits == 1 ? 0x8000U : 0};
}

/// Reads pixels in the order of the file. A run may go on into the next row.
class TgaPixels {
public:
    explicit TgaPixels(const TgaHeader& header) : header_(header) {}

    /// Null, or why there is no such pixel.
    const char* next(std::uint8_t* out) {
        const bool starts_packet = header_.run_length && left_in_packet_ == 0;
        if (starts_packet) {
            const std::uint32_t packet = read_u8(header_.bytes, offset_++);
            left_in_packet_ = (packet & 127U) + 1;
            repeats_ = packet >= 128;
        }
        if (header_.run_length) --left_in_packet_;
        if (starts_packet || !repeats_) {
            if (const char* fault = read_pixel()) return fault;
        }
        std::ranges::copy(pixel_, out);
        return nullptr;
    }

private:
    const char* read_pixel() {
        if (!has_bytes(header_.bytes, offset_, header_.pixel_bytes())) return "it is cut short";
        std::uint64_t bits = little_endian(header_.bytes, offset_, header_.pixel_bytes());
        offset_ += header_.pixel_bytes();
        if (header_.kind == TgaKind::mapped) {
            const std::uint64_t entry = bits - header_.first_entry;
            if (entry >= header_.entry_count) return "a pixel is not in its palette";
            bits =
                little_endian(header_.bytes, header_.map_offset() + entry * header_.entry_bytes(),
                              header_.entry_bytes());
        }
        pixel_ = unpack_pixel(static_cast<std::uint32_t>(bits), masks_);
        return nullptr;
    }

    const TgaHeader& header_;
    ChannelMasks masks_ = tga_masks(header_);
    std::size_t offset_ = header_.pixel_offset();
    std::uint32_t left_in_packet_ = 0;
    bool repeats_ = false;
    Rgba pixel_{};
};

/// What the extension area of a version 2 file says of alpha.
std::optional<std::uint32_t> attributes_type(std::string_view bytes) {
    constexpr std::size_t footer_size = 26;
    constexpr std::size_t area_size = 495;
    if (bytes.size() < footer_size || !bytes.ends_with({"TRUEVISION-XFILE.\0", 18})) return {};
    const std::size_t area = read_u32(bytes, bytes.size() - footer_size);
    if (area == 0 || !has_bytes(bytes, area, area_size)) return {};
    return read_u8(bytes, area + area_size - 1);
}

/// Tools save real alpha without declaring it, and zeros that they do not mean. So alpha counts
/// unless it is all 0 and in doubt, or the file denies it twice.
void settle_tga_alpha(const TgaHeader& header, Image& image) {
    constexpr std::uint32_t straight = 3;
    constexpr std::uint32_t premultiplied = 4;
    const std::uint32_t type = attributes_type(header.bytes).value_or(straight);
    const bool in_doubt = header.alpha_bits < 8 || type < straight;
    if ((header.alpha_bits == 0 && type < straight) || (in_doubt && is_all_clear(image)))
        make_opaque(image);
    if (type == premultiplied) make_alpha_straight(image);
}

} // namespace

bool is_tga(std::string_view bytes) {
    const TgaHeader header(bytes);
    if (bytes.size() < TgaHeader::size || header.map_type > 1 || header.interleaved) return false;
    const bool narrow = header.pixel_bits == 8 || header.pixel_bits == 16;
    switch (header.kind) {
    case TgaKind::mapped:
        return narrow && header.map_type == 1 && is_color_depth(header.entry_bits);
    case TgaKind::color: return is_color_depth(header.pixel_bits);
    case TgaKind::grey: return narrow;
    }
    return false;
}

Result<Image> decode_tga(std::string_view bytes, Decode part) {
    const TgaHeader header(bytes);
    Image image{header.width, header.height};
    if (const Status size = check_image_size(image.width, image.height); !size) return size.error();
    if (part == Decode::size) return image;

    TgaPixels pixels(header);
    for (std::uint32_t y = 0; y < image.height; ++y) {
        std::uint8_t* row = grow_to_row(image, y);
        for (std::size_t x = 0; x < image.width; ++x) {
            if (const char* fault = pixels.next(row + 4 * x))
                return Error{std::string("the TGA image is damaged: ") + fault};
        }
    }
    if (!header.top_first) flip_top_to_bottom(image);
    if (header.right_first) flip_left_to_right(image);
    settle_tga_alpha(header, image);
    return image;
}

} // namespace motes::detail
