#include "core/render/pixels.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace motes::detail {
namespace {

std::uint8_t rounded_quotient(unsigned dividend, unsigned divisor) {
    return static_cast<std::uint8_t>((dividend + divisor / 2) / divisor);
}

/// Calls `add(index, weight)` for each of `from` pixels that lies under pixel `index` of `to`.
template <class Add>
void for_each_covered(std::size_t index, std::size_t to, std::size_t from, Add add) {
    // Lengths are in parts of which a pixel has `to` before, and `from` after.
    const std::size_t start = index * from;
    const std::size_t end = start + from;
    for (std::size_t i = start / to; i * to < end; ++i) {
        const std::size_t overlap = std::min(end, (i + 1) * to) - std::max(start, i * to);
        add(i, static_cast<float>(overlap) / static_cast<float>(from));
    }
}

/// Shrinks an image. Each pixel is the mean of the very area that it covers, and takes nothing from
/// outside that.
Image box_filter(const Image& image, std::uint32_t width, std::uint32_t height) {
    Image result{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    std::uint8_t* out = result.pixels.data();
    std::vector<float> row(std::size_t{4} * image.width);
    for (std::size_t y = 0; y < height; ++y) {
        std::ranges::fill(row, 0.0F);
        for_each_covered(y, height, image.height, [&](std::size_t source, float weight) {
            const std::uint8_t* parts = &image.pixels[source * row.size()];
            for (float& sum : row) sum += weight * static_cast<float>(*parts++);
        });
        for (std::size_t x = 0; x < width; ++x) {
            std::array rounded{0.5F, 0.5F, 0.5F, 0.5F};
            for_each_covered(x, width, image.width, [&](std::size_t source, float weight) {
                for (std::size_t c = 0; c < 4; ++c) rounded[c] += weight * row[4 * source + c];
            });
            for (const float part : rounded)
                *out++ = static_cast<std::uint8_t>(std::min(part, 255.0F));
        }
    }
    return result;
}

} // namespace

void premultiply(Image& image) {
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        std::uint8_t* pixel = &image.pixels[i];
        for (int c = 0; c < 3; ++c) pixel[c] = rounded_quotient(pixel[c] * pixel[3], 255);
    }
}

Image straight_image(std::vector<std::uint8_t> bytes, Viewport size) {
    for (std::size_t i = 0; i < bytes.size(); i += 4) {
        std::uint8_t* pixel = &bytes[i];
        pixel[3] = *std::max_element(pixel, pixel + 4);
        if (pixel[3] == 0) continue;
        for (int c = 0; c < 3; ++c) pixel[c] = rounded_quotient(pixel[c] * 255U, pixel[3]);
    }
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height),
            std::move(bytes)};
}

Image straight_image(std::span<const float> parts, Viewport size) {
    std::vector<std::uint8_t> bytes(parts.size());
    std::ranges::transform(parts, bytes.begin(), [](float part) {
        return static_cast<std::uint8_t>(part > 0 ? std::lround(255 * std::min(part, 1.0F)) : 0);
    });
    return straight_image(std::move(bytes), size);
}

std::vector<float> to_floats(std::span<const std::uint8_t> bytes) {
    std::vector<float> parts(bytes.begin(), bytes.end());
    for (float& part : parts) part /= 255;
    return parts;
}

Error picture_error(Viewport size, std::string_view cause) {
    return {
        fmt::format("cannot make a picture of {}x{} pixels: {}", size.width, size.height, cause)};
}

Status check_picture_size(Viewport size, std::size_t max_side) {
    const auto longest = static_cast<int>(std::min(max_side, limits::image_side));
    if (std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= longest)
        return {};
    return picture_error(size, fmt::format("each side must be from 1 to {}", longest));
}

// The shader keeps to a frame by knowing what each texel covers, which a driver's own mipmaps leave
// open. So a level is made from the last only if it covers whole texels of that.
std::vector<Image> mipmap_levels(Image image) {
    std::vector<Image> levels;
    levels.push_back(std::move(image));
    while (levels.back().width > 1 || levels.back().height > 1) {
        const Image& last = levels.back();
        const std::uint32_t width = std::max(last.width / 2, 1U);
        const std::uint32_t height = std::max(last.height / 2, 1U);
        const bool divides = last.width % width == 0 && last.height % height == 0;
        levels.push_back(box_filter(divides ? last : levels.front(), width, height));
    }
    return levels;
}

Image shrink_to_fit(Image image, std::uint32_t max_side) {
    if (image.width <= max_side && image.height <= max_side) return image;
    const auto fitted = [max_side](std::uint32_t side) {
        while (side > max_side) side = (side + 1) / 2;
        return side;
    };
    return box_filter(image, fitted(image.width), fitted(image.height));
}

} // namespace motes::detail
