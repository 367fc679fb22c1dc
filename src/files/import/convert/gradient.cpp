#include "files/import/convert/gradient.hpp"

#include "files/import/convert/simplify.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {

Color tinted(Color color, Color tint) {
    return {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a};
}

Color Gradient::at(double time) const {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    if (next == keys.begin()) return next->color;
    const Key& last = *std::prev(next);
    if (next == keys.end() || ease == Ease::step) return last.color;
    const auto share = static_cast<float>((time - last.time) / (next->time - last.time));
    const auto mixed = [&](float Color::* part) {
        return last.color.*part + (next->color.*part - last.color.*part) * share;
    };
    return {mixed(&Color::r), mixed(&Color::g), mixed(&Color::b), mixed(&Color::a)};
}

Gradient Gradient::times(Color tint) const {
    Gradient product = *this;
    for (Key& key : product.keys) key.color = tinted(key.color, tint);
    return product;
}

bool Gradient::is_flat() const {
    const Value first = color_value(keys[0].color);
    return std::ranges::all_of(keys,
                               [&](const Key& key) { return color_value(key.color) == first; });
}

Gradient Gradient::simplified(double share) const {
    std::vector<CurveSample> samples;
    samples.reserve(keys.size());
    for (const auto& [time, c] : keys) samples.push_back({time, {c.r, c.g, c.b, c.a}});
    // However bright the colours get, the alpha is still followed.
    const double tolerance = share * std::min(greatest_change(samples), 1.0);
    Gradient simple{{}};
    for (const auto& [time, parts] : detail::simplified(samples, tolerance)) {
        const auto part = [&all = parts](std::size_t i) { return static_cast<float>(all[i]); };
        simple.keys.push_back({time, {part(0), part(1), part(2), part(3)}});
    }
    return simple;
}

Value Gradient::to_value(std::string over) const {
    if (is_flat()) return color_value(keys[0].color);
    std::vector<std::pair<float, Value>> points;
    points.reserve(keys.size());
    const Gradient needed = ease == Ease::linear ? simplified(0.5 / 255) : *this;
    for (const Key& key : needed.keys)
        points.emplace_back(coarse(key.time), color_value(key.color));
    drop_held_ends(points);
    return Value::curve(std::move(points), ease, std::move(over));
}

Value color_value(Color color) {
    std::array parts{color.r, color.g, color.b, color.a};
    for (float& part : parts) part = part > 0 ? std::min(part, 1e6F) : 0;
    const auto level = [](float part) { return std::round(part * 255) / 255; };
    const bool fits = std::ranges::all_of(parts, [](float part) { return part <= 1.001F; }) &&
                      std::abs(level(parts[3]) - parts[3]) <= parts[3] * 0.05F;
    for (float& part : parts) part = fits ? level(part) : coarse(part);
    return Color{parts[0], parts[1], parts[2], parts[3]};
}

Value color_of(const std::array<double, 3>& channels) {
    const auto channel = [&](std::size_t index) {
        const double level = std::clamp(channels[index], 0.0, 1.0) * 255;
        return static_cast<float>(std::round(level)) / 255;
    };
    return Color{channel(0), channel(1), channel(2), 1};
}

} // namespace motes::detail
