#pragma once

#include <motes/camera.hpp>
#include <motes/texture.hpp>

#include <span>
#include <vector>

namespace motes::bake {

/// Premultiplied red, green, blue and alpha from 0 to 1, with the top row first.
struct Picture {
    Viewport size{};
    std::vector<float> parts{};
};

/// Averages each square of samples. They are clipped first, as a screen would clip them, or the
/// edge of a very bright thing would stay jagged.
[[nodiscard]] Picture resolve(std::span<const float> samples, Viewport size, int supersample);

/// Moves the picture this share of the way to another of its size.
void mix(Picture& picture, const Picture& other, float share);

/// Fades it to nothing toward its edges, over this share of each side.
void fade_edges(Picture& picture, float margin);

[[nodiscard]] bool is_flat(const Picture& picture);

[[nodiscard]] Image premultiplied_image(const Picture& picture);

/// Added light gets the least alpha that can carry it. A clear pixel has the colour of those beside
/// it, so that filtering does not draw black into an edge.
[[nodiscard]] Image straight_image(const Picture& picture);

} // namespace motes::bake
