#include <motes/draw_list.hpp>

#include <algorithm>
#include <bit>

namespace motes {
namespace {

std::array<float, 4> unpack_halves(const std::array<std::uint16_t, 4>& halves) {
    std::array<float, 4> floats{};
    std::ranges::transform(halves, floats.begin(), unpack_half);
    return floats;
}

} // namespace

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

} // namespace motes
