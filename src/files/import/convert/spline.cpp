#include "files/import/convert/spline.hpp"

#include <algorithm>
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

Spline Spline::within(double least, double most) const {
    Spline held = *this;
    for (Key& key : held.keys) key.value = std::clamp(key.value, least, most);
    return held;
}

bool Spline::is_flat() const {
    return keys.size() == 1 || coarse(low()) == coarse(high());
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
    // A curve holds its ends by itself.
    std::vector<Key>& kept = split.keys;
    const auto is_held = [&](const Key& from, const Key& to) {
        return coarse(from.value) == coarse(to.value) && ease_of(from, to, height);
    };
    while (kept.size() > 2 && is_held(kept[0], kept[1])) kept.erase(kept.begin());
    while (kept.size() > 2 && is_held(kept.end()[-2], kept.back())) kept.pop_back();
    return curve_through(kept, height, std::move(over));
}

} // namespace motes::detail
