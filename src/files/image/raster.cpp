#include "files/image/raster.hpp"

#include <algorithm>
#include <bit>

namespace motes::detail {

Rgba unpack_pixel(std::uint32_t bits, const ChannelMasks& masks) {
    Rgba pixel{0, 0, 0, 255};
    for (std::size_t i = 0; i < masks.size(); ++i) {
        if (masks[i] == 0) continue;
        const int shift = std::countr_zero(masks[i]);
        const std::uint64_t most = masks[i] >> shift;
        const std::uint64_t part = (bits & masks[i]) >> shift;
        pixel[i] = static_cast<std::uint8_t>(most == 255 ? part : (255 * part + most / 2) / most);
    }
    return pixel;
}

std::uint8_t* grow_to_row(Image& image, std::uint32_t row) {
    const std::size_t stride = std::size_t{4} * image.width;
    const std::size_t start = stride * row;
    if (image.pixels.size() < start + stride) image.pixels.resize(start + stride);
    return &image.pixels[start];
}

void flip_top_to_bottom(Image& image) {
    const std::size_t stride = std::size_t{4} * image.width;
    for (std::uint32_t row = 0; row < image.height / 2; ++row) {
        std::uint8_t* upper = &image.pixels[stride * row];
        std::swap_ranges(upper, upper + stride, &image.pixels[stride * (image.height - 1 - row)]);
    }
}

void flip_left_to_right(Image& image) {
    for (std::size_t row = 0; row < image.height; ++row) {
        std::uint8_t* left = &image.pixels[4 * row * image.width];
        std::uint8_t* right = left + std::size_t{4} * (image.width - 1);
        for (; left < right; left += 4, right -= 4) std::swap_ranges(left, left + 4, right);
    }
}

bool is_all_clear(const Image& image) {
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) {
        if (image.pixels[i] != 0) return false;
    }
    return true;
}

void make_opaque(Image& image) {
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) image.pixels[i] = 255;
}

void make_alpha_straight(Image& image) {
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const std::uint32_t alpha = image.pixels[i | 3U];
        if (i % 4 == 3 || alpha == 0) continue;
        const std::uint32_t part = (255U * image.pixels[i] + alpha / 2) / alpha;
        image.pixels[i] = static_cast<std::uint8_t>(std::min(part, 255U));
    }
}

} // namespace motes::detail
