#pragma once

#include <motes/image.hpp>

#include <gmock/gmock.h>

namespace motes::test {

inline std::vector<std::uint8_t> pixels_of(const std::string& file) {
    const Result<Image> image = decode_image(file);
    if (image) return image->pixels;
    ADD_FAILURE() << image.error().text();
    return {};
}

inline std::string error_of(const Result<Image>& image) {
    return image ? "no error" : image.error().text();
}

/// One channel of each pixel: 0 for red, and 3 for alpha.
inline std::vector<int> channel_of(const std::string& file, std::size_t channel) {
    const std::vector<std::uint8_t> pixels = pixels_of(file);
    std::vector<int> parts;
    for (std::size_t i = channel; i < pixels.size(); i += 4) parts.push_back(pixels[i]);
    return parts;
}

} // namespace motes::test
