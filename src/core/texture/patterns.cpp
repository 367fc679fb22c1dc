#include "core/texture/designs.hpp"
#include "core/texture/value_noise.hpp"

#include <numbers>

namespace motes::detail::design {
namespace {

float fraction(float x) {
    return x - std::floor(x);
}

float bump_height(float x, float y) {
    const Cells found = tiling_cells(x, y, 6);
    return 0.6F * ramp(0, 0.7F, found.second - found.nearest) + 0.4F * tiling_noise(x, y, 8, 3);
}

/// How far a point is from a stroke between two of the nine corners of a glyph's grid.
float from_stroke(float x, float y, std::uint32_t from, std::uint32_t to) {
    const auto corner = [](std::uint32_t i) {
        const std::uint32_t row = i / 3;
        return std::pair(0.5F * (static_cast<float>(i % 3) - 1),
                         0.72F * (static_cast<float>(row) - 1));
    };
    const auto [ax, ay] = corner(from);
    const auto [bx, by] = corner(to);
    const float dx = bx - ax;
    const float dy = by - ay;
    const float t = std::clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0.0F, 1.0F);
    return std::hypot(x - ax - t * dx, y - ay - t * dy);
}

} // namespace

// The sum of octaves is about normal, and this is that distribution's own curve. So each level
// covers as much as any other, and a dissolve goes at an even pace.
float noise(float x, float y) {
    return 0.5F + 0.5F * std::tanh(7.2F * (tiling_noise(x, y, 4, 0) - 0.5F));
}

float cells(float x, float y) {
    const Cells found = tiling_cells(x, y, 6);
    return std::pow(1 - ramp(-0.1F, 0.75F, found.second - found.nearest), 2.0F);
}

float hex(float x, float y) {
    // Seven across and eight rows down are regular to within 1%.
    constexpr float row_pair = std::numbers::sqrt3_v<float>;
    const auto from_edge = [&](float shift) {
        const float across = std::abs(fraction(3.5F * x + shift) - 0.5F);
        const float up = std::abs(fraction(2 * y + shift) - 0.5F) * row_pair;
        return 0.5F - std::max(across, (across + up * row_pair) / 2);
    };
    const float inside = std::max(from_edge(0), from_edge(0.5F));
    return std::min(ramp(0.055F, 0.02F, inside) + 0.4F * std::exp(-9 * inside), 1.0F);
}

float gradient(float x, float /*y*/) {
    return (1 - x / (1 - texel / 2)) / 2;
}

float glyphs(float x, float y) {
    // Each has four strokes, a byte for each: the corners at its two ends.
    constexpr std::uint32_t strokes[] = {0x17757313, 0x06684548, 0x17383515, 0x28641724};
    const float place = 2 * (x + 1);
    float nearest = 1;
    for (std::uint32_t rest = strokes[static_cast<int>(place) % 4]; rest != 0; rest >>= 8U)
        nearest = std::min(nearest,
                           from_stroke(2 * fraction(place) - 1, y, rest >> 4U & 15U, rest & 15U));
    return std::min(ramp(0.11F, 0.06F, nearest) + 0.3F * bell(nearest, 0.18F), 1.0F) *
           ramp(1, 0.9F, std::abs(y));
}

Slope flow(float x, float y) {
    return {3.2F * (tiling_noise(x, y, 3, 1) - 0.5F), 3.2F * (tiling_noise(x, y, 3, 2) - 0.5F)};
}

Slope bumps(float x, float y) {
    constexpr float reach = texel / 2;
    constexpr float height = 0.1F / (2 * reach);
    return {height * (bump_height(x - reach, y) - bump_height(x + reach, y)),
            height * (bump_height(x, y - reach) - bump_height(x, y + reach))};
}

} // namespace motes::detail::design
