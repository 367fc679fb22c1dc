#pragma once

#include <motes/texture.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <ostream>

namespace motes::test {

using Pixel = std::array<int, 4>;

inline constexpr Pixel black{0, 0, 0, 255};
inline constexpr Pixel white{255, 255, 255, 255};
inline constexpr Pixel red{255, 0, 0, 255};
inline constexpr Pixel green{0, 255, 0, 255};
inline constexpr Pixel blue{0, 0, 255, 255};

inline Pixel pixel_at(const Image& image, int x, int y) {
    const std::size_t i = 4 * (static_cast<std::size_t>(y) * image.width + x);
    return {image.pixels.at(i), image.pixels.at(i + 1), image.pixels.at(i + 2),
            image.pixels.at(i + 3)};
}

inline Image image_of(std::uint32_t width, const std::vector<Pixel>& pixels) {
    Image image{width, static_cast<std::uint32_t>(pixels.size() / width)};
    for (const Pixel& pixel : pixels) {
        for (const int part : pixel) image.pixels.push_back(static_cast<std::uint8_t>(part));
    }
    return image;
}

/// Matches a pixel whose parts are within two levels of these, which allows for rounding.
inline auto looks_like(Pixel expected) {
    const auto about = [&](int part) {
        return testing::AllOf(testing::Ge(expected[part] - 2), testing::Le(expected[part] + 2));
    };
    return testing::ElementsAre(about(0), about(1), about(2), about(3));
}

/// Pixels from the top left corner. `right` and `bottom` are just outside it.
struct Box {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }
    bool operator==(const Box&) const = default;
    friend std::ostream& operator<<(std::ostream& out, const Box& box) {
        return out << "x " << box.left << ".." << box.right << ", y " << box.top << ".."
                   << box.bottom;
    }
};

/// The box round the pixels that pass the test; all 0 if none does.
template <class Test>
Box box_where(const Image& image, Test passes) {
    Box box;
    for (int y = 0; y < static_cast<int>(image.height); ++y) {
        for (int x = 0; x < static_cast<int>(image.width); ++x) {
            if (!passes(pixel_at(image, x, y))) continue;
            if (box == Box{}) box = {x, y, x, y};
            box = {std::min(box.left, x), box.top, std::max(box.right, x + 1), y + 1};
        }
    }
    return box;
}

inline Box box_of(const Image& image, Pixel color) {
    return box_where(image, [color](Pixel pixel) { return pixel == color; });
}

} // namespace motes::test
