#include <motes/draw_list.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes {
namespace {

std::array<float, 4> unpack_halves(const std::array<std::uint16_t, 4>& halves) {
    std::array<float, 4> floats{};
    std::ranges::transform(halves, floats.begin(), unpack_half);
    return floats;
}

/// Rounds to the nearest, and stays finite.
std::uint16_t nearest_half(float value) {
    if (!(value > 0)) return 0;
    if (value < 0x1p-14F) return static_cast<std::uint16_t>(std::lround(value * 0x1p24F));
    const auto bits = std::bit_cast<std::uint32_t>(std::min(value, 65504.0F));
    return static_cast<std::uint16_t>((bits - ((127U - 15U) << 23U) + 0x1000U) >> 13U);
}

} // namespace

std::array<std::uint16_t, 4> pack_color(Color color) {
    const float alpha = color.a > 0 ? std::min(color.a, 1.0F) : 0;
    return {nearest_half(color.r * alpha), nearest_half(color.g * alpha),
            nearest_half(color.b * alpha), nearest_half(alpha)};
}

float unpack_half(std::uint16_t half) {
    const std::uint32_t magnitude = half & 0x7fffU;
    const float value = magnitude < 0x400U
                            ? static_cast<float>(magnitude) * 0x1p-24F
                            : std::bit_cast<float>((magnitude << 13U) + ((127U - 15U) << 23U));
    return magnitude == half ? value : -value;
}

std::array<float, 4> unpack_color(const Billboard& billboard) {
    return unpack_halves(billboard.color);
}

std::array<float, 4> unpack_color(const Sprite& sprite) {
    return unpack_halves(sprite.color);
}

std::array<float, 4> unpack_color(const RibbonVertex& vertex) {
    return unpack_halves(vertex.color);
}

std::array<float, 4> unpack_color(const RibbonPoint& point) {
    return unpack_halves(point.color);
}

} // namespace motes
