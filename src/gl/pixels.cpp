#include "gl/pixels.hpp"

#include <algorithm>
#include <cstddef>

namespace motes::gl::detail {
namespace {

std::uint8_t rounded_quotient(unsigned dividend, unsigned divisor) {
    return static_cast<std::uint8_t>((dividend + divisor / 2) / divisor);
}

/// Averages pairs of pixels, side by side if `across` and otherwise one above the other.
Image halve(const Image& image, bool across) {
    Image half{.width = across ? (image.width + 1) / 2 : image.width,
               .height = across ? image.height : (image.height + 1) / 2};
    half.pixels.reserve(std::size_t{4} * half.width * half.height);
    const auto pixel = [&](std::uint32_t x, std::uint32_t y) {
        const std::size_t row = std::min(y, image.height - 1);
        return &image.pixels[4 * (row * image.width + std::min(x, image.width - 1))];
    };
    for (std::uint32_t y = 0; y < half.height; ++y) {
        for (std::uint32_t x = 0; x < half.width; ++x) {
            const std::uint8_t* first = across ? pixel(2 * x, y) : pixel(x, 2 * y);
            const std::uint8_t* second = across ? pixel(2 * x + 1, y) : pixel(x, 2 * y + 1);
            for (int c = 0; c < 4; ++c) {
                half.pixels.push_back(rounded_quotient(first[c] + second[c], 2));
            }
        }
    }
    return half;
}

} // namespace

void premultiply(Image& image) {
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        std::uint8_t* pixel = &image.pixels[i];
        for (int c = 0; c < 3; ++c) pixel[c] = rounded_quotient(pixel[c] * pixel[3], 255);
    }
}

void unpremultiply(Image& image) {
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        std::uint8_t* pixel = &image.pixels[i];
        pixel[3] = *std::max_element(pixel, pixel + 4);
        if (pixel[3] == 0) continue;
        for (int c = 0; c < 3; ++c) pixel[c] = rounded_quotient(pixel[c] * 255U, pixel[3]);
    }
}

Image shrink_to_fit(Image image, std::uint32_t max_side) {
    while (image.width > max_side) image = halve(image, true);
    while (image.height > max_side) image = halve(image, false);
    return image;
}

} // namespace motes::gl::detail
