#include "files/import/spline.hpp"

#include "files/import/varied.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::detail {
namespace {

bool is_step(const Spline::Key& from, const Spline::Key& to) {
    return std::isinf(from.out) || std::isinf(to.in);
}

/// What a piece of a spline is, to a thousandth of `height`. Nothing if it needs its tangents.
std::optional<Ease> ease_of(const Spline::Key& from, const Spline::Key& to, double height) {
    if (is_step(from, to)) return Ease::step;
    const double span = to.time - from.time;
    const double rise = to.value - from.value;
    // A tangent moves the curve by at most 4/27 of its rise over the piece.
    const auto fits = [&](double out, double in) {
        return std::abs(from.out * span - out) + std::abs(to.in * span - in) <= height * 0.005;
    };
    if (span <= 0 || fits(rise, rise)) return Ease::linear;
    if (fits(0, 0)) return Ease::smooth;
    return std::nullopt;
}

/// To four digits: an editor's handles are dragged, and give more than anyone meant.
float coarse(double number) {
    if (std::abs(number) < 1e-6) return 0;
    double unit = 1;
    while (std::abs(number) * unit < 1000) unit *= 10;
    return tidy(std::round(number * unit) / unit);
}

Value curve_through(const std::vector<Spline::Key>& keys, double height, std::string over) {
    std::vector<std::optional<Ease>> eases;
    std::vector<std::pair<float, Value>> points;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        points.emplace_back(coarse(keys[i].time), coarse(keys[i].value));
        if (i + 1 < keys.size()) eases.push_back(ease_of(keys[i], keys[i + 1], height));
    }
    // A level piece is the same with any ease.
    const auto is_level = [&](std::size_t i) {
        return eases[i] && points[i].second == points[i + 1].second;
    };
    const auto fitting = [&](Ease ease) {
        std::size_t count = 0;
        for (std::size_t i = 0; i < eases.size(); ++i) count += !is_level(i) && eases[i] == ease;
        return count;
    };
    const Ease usual = std::ranges::max({Ease::linear, Ease::smooth, Ease::step}, {}, fitting);
    std::vector<KeyShape> shapes(keys.size());
    for (std::size_t i = 0; i < eases.size(); ++i) {
        if (is_level(i) || eases[i] == usual) continue;
        const bool has_tangent = !shapes[i].in.empty();
        if (eases[i] == Ease::step || (eases[i] && !has_tangent)) {
            shapes[i] = {.ease = eases[i]};
            continue;
        }
        shapes[i].out = {coarse(keys[i].out)};
        shapes[i + 1].in = {coarse(keys[i + 1].in)};
    }
    Value curve = Value::curve(std::move(points), usual, std::move(over));
    const auto has_tangents = [](const KeyShape& shape) { return !shape.out.empty(); };
    if (usual == Ease::step && std::ranges::any_of(shapes, has_tangents)) {
        curve.ease = Ease::linear;
        for (std::size_t i = 0; i < eases.size(); ++i) {
            if (eases[i] == Ease::step) shapes[i] = {.ease = Ease::step};
        }
    }
    while (!shapes.empty() && shapes.back() == KeyShape{}) shapes.pop_back();
    curve.key_shapes = std::move(shapes);
    return curve;
}

} // namespace

double Spline::at(double time) const {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    if (next == keys.begin()) return next->value;
    const Key& last = *std::prev(next);
    if (next == keys.end() || is_step(last, *next)) return last.value;
    const double span = next->time - last.time;
    const double t = (time - last.time) / span;
    return last.value + (next->value - last.value) * t * t * (3 - 2 * t) +
           span * t * (1 - t) * (last.out * (1 - t) - next->in * t);
}

Spline Spline::times(double factor) const {
    if (factor == 0) return {};
    Spline product = *this;
    for (Key& key : product.keys)
        key = {key.time, key.value * factor, key.in * factor, key.out * factor};
    return product;
}

Spline Spline::plus(double amount) const {
    Spline sum = *this;
    for (Key& key : sum.keys) key.value += amount;
    return sum;
}

Spline Spline::at_least(double least) const {
    Spline raised = *this;
    for (Key& key : raised.keys) key.value = std::max(key.value, least);
    return raised;
}

bool Spline::is_flat() const {
    return coarse(low()) == coarse(high());
}

double Spline::low() const {
    constexpr int samples = 8;
    double least = keys.back().value;
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const double span = keys[i + 1].time - keys[i].time;
        least = std::min(least, keys[i].value);
        for (int k = 1; k < samples; ++k)
            least = std::min(least, at(keys[i].time + span * k / samples));
    }
    return least;
}

Value Spline::to_value(std::string over) const {
    if (is_flat()) return tidy(keys[0].value);
    const double height = high() - low();
    // A key has an ease or tangents, so one between a curved piece and a step is written twice.
    Spline split{{}};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i > 0 && i + 1 < keys.size() && is_step(keys[i], keys[i + 1]) &&
            !ease_of(keys[i - 1], keys[i], height))
            split.keys.push_back({keys[i].time, keys[i].value, keys[i].in, 0});
        split.keys.push_back(keys[i]);
        if (split.keys.size() > 1 && split.keys.end()[-2].time == keys[i].time)
            split.keys.back().in = 0;
    }
    return curve_through(split.keys, height, std::move(over));
}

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

Value Gradient::to_value(std::string over) const {
    if (is_flat()) return color_value(keys[0].color);
    std::vector<std::pair<float, Value>> points;
    points.reserve(keys.size());
    for (const Key& key : keys) points.emplace_back(coarse(key.time), color_value(key.color));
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

} // namespace motes::detail
