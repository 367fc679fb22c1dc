#include "files/image/raster.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace motes::detail {
namespace {

bool has_only_alpha(const Image& image, std::uint8_t alpha) {
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) {
        if (image.pixels[i] != alpha) return false;
    }
    return true;
}

} // namespace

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
    return has_only_alpha(image, 0);
}

bool is_opaque(const Image& image) {
    return has_only_alpha(image, 255);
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

bool undo_premultiplication(Image& image) {
    bool is_exact = true;
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        const std::uint8_t alpha = std::ranges::max(std::span(image.pixels).subspan(i, 4));
        is_exact = std::exchange(image.pixels[i + 3], alpha) == alpha && is_exact;
    }
    make_alpha_straight(image);
    return is_exact;
}

Image cropped(const Image& image, std::uint32_t left, std::uint32_t top, std::uint32_t width,
              std::uint32_t height) {
    Image part{width, height};
    for (std::size_t y = top; y < top + height; ++y) {
        const auto row =
            std::span(image.pixels).subspan(4 * (y * image.width + left), std::size_t{4} * width);
        part.pixels.insert(part.pixels.end(), row.begin(), row.end());
    }
    return part;
}

} // namespace motes::detail
