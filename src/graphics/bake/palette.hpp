#pragma once

#include <motes/texture.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace motes::bake {

using Rgb = std::array<std::uint8_t, 3>;

/// From 1 to `most` colours that are near those of the images' pixels, each counted by its alpha.
[[nodiscard]] std::vector<Rgb> choose_palette(std::span<const Image> images, std::size_t most);

/// Turns images into indices of a palette. The pattern that mixes two entries is fixed to the
/// picture, so what stands still does not flicker.
class Dither {
public:
    explicit Dither(std::vector<Rgb> palette) : palette_(std::move(palette)) {}

    /// With `clear_first`, 0 is a clear pixel and the palette starts at 1.
    [[nodiscard]] std::vector<std::uint8_t> apply(const Image& image, bool clear_first);

private:
    struct Mix {
        std::uint8_t darker = 0;
        std::uint8_t lighter = 0;
        std::uint8_t share = 0; ///< Of the lighter, out of 255.
    };

    [[nodiscard]] Mix mix_for(const std::uint8_t* pixel);

    std::vector<Rgb> palette_;
    std::unordered_map<std::uint32_t, Mix> known_;
};

} // namespace motes::bake
