#include "graphics/bake/picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::bake {
namespace {

float clipped(float part) {
    return part > 0 ? std::min(part, 1.0F) : 0;
}

std::uint8_t to_byte(float part) {
    return static_cast<std::uint8_t>(std::lround(255 * clipped(part)));
}

Image blank_image(Viewport size) {
    Image image{static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
    image.pixels.resize(std::size_t{4} * image.width * image.height);
    return image;
}

/// Gives a pixel the mean colour of those round it, weighted by their alpha.
void take_neighbours_color(Image& image, std::size_t x, std::size_t y) {
    std::array<unsigned, 4> sum{};
    for (std::size_t row = y > 0 ? y - 1 : 0; row <= y + 1 && row < image.height; ++row) {
        for (std::size_t at = x > 0 ? x - 1 : 0; at <= x + 1 && at < image.width; ++at) {
            const std::uint8_t* pixel = &image.pixels[4 * (row * image.width + at)];
            for (int c = 0; c < 3; ++c) sum[c] += unsigned{pixel[c]} * pixel[3];
            sum[3] += pixel[3];
        }
    }
    for (std::size_t c = 0; c < 3 && sum[3] > 0; ++c) {
        image.pixels[4 * (y * image.width + x) + c] = static_cast<std::uint8_t>(sum[c] / sum[3]);
    }
}

} // namespace

Picture resolve(std::span<const float> samples, Viewport size, int supersample) {
    const std::size_t side = supersample;
    const std::size_t width = size.width;
    Picture picture{size, std::vector<float>(4 * width * size.height)};
    const float* sample = samples.data();
    for (std::size_t y = 0; y < side * size.height; ++y) {
        for (std::size_t x = 0; x < side * width; ++x) {
            float* pixel = &picture.parts[4 * (y / side * width + x / side)];
            for (int c = 0; c < 4; ++c) pixel[c] += clipped(*sample++);
        }
    }
    for (float& part : picture.parts) part /= static_cast<float>(side * side);
    return picture;
}

void mix(Picture& picture, const Picture& other, float share) {
    for (std::size_t i = 0; i < picture.parts.size(); ++i) {
        picture.parts[i] += share * (other.parts[i] - picture.parts[i]);
    }
}

void fade_edges(Picture& picture, float margin) {
    const auto kept = [margin](int at, int side) {
        const auto inside = static_cast<float>(std::min(at, side - 1 - at));
        const float t = clipped(inside / (margin * static_cast<float>(side)));
        return t * (2 - t);
    };
    const auto [width, height] = picture.size;
    float* part = picture.parts.data();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const float share = kept(x, width) * kept(y, height);
            for (int c = 0; c < 4; ++c) *part++ *= share;
        }
    }
}

bool is_flat(const Picture& picture) {
    return std::equal(picture.parts.begin() + 4, picture.parts.end(), picture.parts.begin());
}

Image premultiplied_image(const Picture& picture) {
    Image image = blank_image(picture.size);
    std::ranges::transform(picture.parts, image.pixels.begin(), to_byte);
    return image;
}

Image straight_image(const Picture& picture) {
    Image image = blank_image(picture.size);
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        const float* pixel = &picture.parts[i];
        const float alpha = *std::max_element(pixel, pixel + 4);
        image.pixels[i + 3] = to_byte(alpha);
        if (image.pixels[i + 3] == 0) continue;
        for (int c = 0; c < 3; ++c) image.pixels[i + c] = to_byte(pixel[c] / alpha);
    }
    for (std::size_t i = 0; i < image.pixels.size() / 4; ++i) {
        if (image.pixels[4 * i + 3] == 0)
            take_neighbours_color(image, i % image.width, i / image.width);
    }
    return image;
}

} // namespace motes::bake
