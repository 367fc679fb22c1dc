#include "files/image/codecs.hpp"
#include "files/image/raster.hpp"

#include <algorithm>

// A Photoshop file ends with its layers merged into one picture, and only that is read. stb_image
// takes any fourth channel for transparency, which spoils the colours under an alpha channel that
// an artist painted, and it reads no grey files.
namespace motes::detail {
namespace {

/// Reads big-endian numbers. Past the end it gives zeros.
class PsdReader {
public:
    explicit PsdReader(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(std::uint64_t count) {
        is_short_ = is_short_ || count > rest_.size();
        const std::string_view taken =
            rest_.substr(0, is_short_ ? 0 : static_cast<std::size_t>(count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::uint64_t number(std::size_t bytes) {
        std::uint64_t value = 0;
        for (const char byte : take(bytes)) value = value << 8U | static_cast<std::uint8_t>(byte);
        return value;
    }

    [[nodiscard]] bool is_short() const { return is_short_; }

private:
    std::string_view rest_;
    bool is_short_ = false;
};

struct PsdHeader {
    std::size_t length_bytes = 4; ///< 8 in a large document, a .psb.
    std::size_t channels = 0;
    std::size_t sample_bytes = 1;
    std::size_t colors = 3;
};

Error damaged_psd() {
    return {"the PSD image is damaged or cut short"};
}

Result<PsdHeader> read_psd_header(PsdReader& reader, Image& image) {
    constexpr std::uint64_t grey = 1;
    constexpr std::uint64_t rgb = 3;
    PsdHeader header;
    reader.take(4);
    header.length_bytes = reader.number(2) == 2 ? 8 : 4;
    reader.take(6);
    header.channels = static_cast<std::size_t>(reader.number(2));
    image.height = static_cast<std::uint32_t>(reader.number(4));
    image.width = static_cast<std::uint32_t>(reader.number(4));
    const std::uint64_t bits = reader.number(2);
    const std::uint64_t mode = reader.number(2);
    if (reader.is_short()) return damaged_psd();
    if ((mode != grey && mode != rgb) || (bits != 8 && bits != 16))
        return Error{"the PSD image must be RGB or greyscale, with 8 or 16 bits a channel"};
    header.sample_bytes = bits == 8 ? 1 : 2;
    header.colors = mode == grey ? 1 : 3;
    if (header.channels < header.colors) return damaged_psd();
    return header;
}

/// Whether the channel after the colours is the layers' transparency, and no alpha channel.
bool has_merged_transparency(std::string_view layers, const PsdHeader& header) {
    PsdReader reader(layers);
    if (reader.number(header.length_bytes) != 0) return reader.number(2) >= 0x8000;
    return layers.find("8BIMMt16") != std::string_view::npos;
}

bool unpack_bits(std::string_view packed, std::size_t size, std::string& row) {
    row.clear();
    for (PsdReader reader(packed); row.size() < size && !reader.is_short();) {
        const auto code = static_cast<std::size_t>(reader.number(1));
        if (code < 128) row += reader.take(code + 1);
        if (code > 128) row.append(257 - code, static_cast<char>(reader.number(1)));
        if (reader.is_short()) return false;
    }
    return true;
}

/// Each channel is whole before the next starts.
Status read_psd_channels(PsdReader& reader, const PsdHeader& header, Image& image) {
    const std::uint64_t compression = reader.number(2);
    if (compression > 1) return Error{"the PSD image's merged picture is compressed with ZIP"};
    const std::size_t count_bytes = header.length_bytes / 2;
    PsdReader counts(reader.take(compression * count_bytes * header.channels * image.height));
    const std::size_t row_bytes = image.width * header.sample_bytes;
    std::string row;
    for (std::size_t channel = 0; channel < std::min(header.channels, header.colors + 1);
         ++channel) {
        const std::size_t first = channel == header.colors ? 3 : channel;
        const std::size_t parts = channel == 0 ? 4 - header.colors : 1;
        for (std::uint32_t y = 0; y < image.height; ++y) {
            if (compression == 0) {
                row = reader.take(row_bytes);
            } else if (!unpack_bits(reader.take(counts.number(count_bytes)), row_bytes, row)) {
                return damaged_psd();
            }
            if (reader.is_short()) return damaged_psd();
            std::uint8_t* pixels = channel == 0 ? grow_to_row(image, y)
                                                : &image.pixels[std::size_t{4} * image.width * y];
            for (std::size_t x = 0; x < image.width; ++x)
                std::fill_n(pixels + 4 * x + first, parts, row[x * header.sample_bytes]);
        }
    }
    return {};
}

/// Photoshop merges transparent layers over white.
void remove_white_matte(Image& image) {
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        const int alpha = image.pixels[i + 3];
        for (std::size_t part = i; part < i + 3 && alpha != 0; ++part) {
            const int darkness = ((255 - image.pixels[part]) * 255 + alpha / 2) / alpha;
            image.pixels[part] = static_cast<std::uint8_t>(std::max(255 - darkness, 0));
        }
    }
}

} // namespace

Result<Image> decode_psd(std::string_view bytes, Decode part) {
    PsdReader reader(bytes);
    Image image;
    const Result<PsdHeader> header = read_psd_header(reader, image);
    if (!header) return header.error();
    if (const Status size = check_image_size(image.width, image.height); !size) return size.error();
    if (part == Decode::size) return image;

    reader.take(reader.number(4)); // The palette.
    reader.take(reader.number(4)); // The resources.
    const std::string_view layers = reader.take(reader.number(header->length_bytes));
    if (const Status read = read_psd_channels(reader, *header, image); !read) return read.error();
    if (header->channels == header->colors) {
        make_opaque(image);
    } else if (has_merged_transparency(layers, *header)) {
        remove_white_matte(image);
    }
    return image;
}

} // namespace motes::detail
