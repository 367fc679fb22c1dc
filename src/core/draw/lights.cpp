#include "core/draw/lights.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace motes::detail {
namespace {

/// In proportion to the light that it gives: sRGB is close to the square root of that.
float brightness_of(Color color, ColorSpace space) {
    if (space == ColorSpace::srgb)
        color = {color.r * color.r, color.g * color.g, color.b * color.b};
    return 0.2126F * color.r + 0.7152F * color.g + 0.0722F * color.b;
}

/// For one that is not negative. A half's bits, shifted, are those of a float 2^112 times as small.
float widened(std::uint16_t half) {
    return std::bit_cast<float>(std::uint32_t{half} << 13U) * 0x1p112F;
}

} // namespace

void LightList::add(std::span<const Billboard> records) {
    sort_.reserve(count_ + records.size());
    at_least(count_ + records.size(), spare_);
    PointLight* const first = at_least(count_ + records.size(), lights_);
    PointLight* next = first + count_;
    for (const Billboard& record : records) {
        const auto [r, g, b, a] = record.color;
        *next = {record.position, record.width / 2, {widened(r), widened(g), widened(b), 1}};
        next += next->range > 0 && (r | g | b) != 0 ? 1 : 0;
    }
    count_ = static_cast<std::size_t>(next - first);
}

/// The greatest first. Equal ones keep their order.
void LightList::sort_by(auto number) {
    sort_.clear();
    sort_.add(count_, [&, lights = lights_.data()](std::size_t i) {
        return ~sort_key(number(lights[i]) + 0.0F);
    });
    PointLight* next = spare_.data();
    for (const std::uint32_t i : sort_.order()) *next++ = lights_[i];
    lights_.swap(spare_);
}

// Lights that tie are in the order of their places, so that none changes rank from frame to frame.
void LightList::sort(ColorSpace color_space) {
    if (count_ == 0) return;
    const auto brightness = [=](const PointLight& it) {
        return brightness_of(it.color, color_space);
    };
    sort_by([](const PointLight& it) { return it.position.x; });
    sort_by([](const PointLight& it) { return it.range; });
    sort_by(brightness);
    const std::span lights(lights_.data(), count_);
    for (auto first = lights.begin(), end = first; first != lights.end(); first = end) {
        end = std::find_if(first + 1, lights.end(), [&](const PointLight& it) {
            return it.position.x != first->position.x || it.range != first->range ||
                   brightness(it) != brightness(*first);
        });
        if (end - first == 1) continue;
        std::ranges::sort(first, end, std::ranges::greater(), [](const PointLight& it) {
            return std::tuple(it.position.y, it.position.z);
        });
    }
}

} // namespace motes::detail
