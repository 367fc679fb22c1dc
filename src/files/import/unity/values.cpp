#include "files/import/unity/values.hpp"

#include "files/import/convert/values.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace motes::detail::unity {
namespace {

using Key = Spline::Key;

/// The lengths of a key's handles, as shares of the way to its neighbours.
struct Weights {
    double in = 1.0 / 3;
    double out = 1.0 / 3;
};

Weights weights_of(const Node& key) {
    const std::int64_t mode = key["weightedMode"].whole();
    Weights weights;
    if (mode == 1 || mode == 3) weights.in = std::clamp(key["inWeight"].number(), 0.0, 1.0);
    if (mode == 2 || mode == 3) weights.out = std::clamp(key["outWeight"].number(), 0.0, 1.0);
    return weights;
}

/// A piece with weights is a Bézier curve in time too. Straight pieces follow it.
void add_weighted_piece(std::vector<Key>& keys, Key to, double out_weight, double in_weight) {
    constexpr int pieces = 12;
    const Key from = keys.back();
    const double span = to.time - from.time;
    for (int i = 1; i <= pieces; ++i) {
        const double u = static_cast<double>(i) / pieces;
        const auto bezier = [&](double first, double last, double out, double in) {
            return first + (last - first) * u * u * (3 - 2 * u) +
                   3 * u * (1 - u) * span * (out * out_weight * (1 - u) - in * in_weight * u);
        };
        Key next{std::max(bezier(from.time, to.time, 1, 1), keys.back().time),
                 bezier(from.value, to.value, from.out, to.in), 0, to.out};
        const double run = next.time - keys.back().time;
        next.in = keys.back().out = run > 0 ? (next.value - keys.back().value) / run : 0;
        keys.push_back(next);
    }
}

/// Plays the keys again after their end, as a loop or back and forth, until the time 1.
void repeat_keys(std::vector<Key>& keys, bool turns_back, std::size_t most_keys) {
    std::vector<Key> pass = keys;
    const double period = keys.back().time - keys.front().time;
    while (period > 0 && keys.back().time < 0.999 && keys.size() < most_keys) {
        const double end = keys.back().time;
        if (turns_back) std::ranges::reverse(pass);
        for (Key& key : pass) {
            key = turns_back ? Key{2 * end - key.time, key.value, -key.out, -key.in}
                             : Key{key.time + period, key.value, key.in, key.out};
            keys.push_back(key);
            keys.back().time = std::max(key.time, keys.end()[-2].time);
        }
    }
}

Spline read_spline(const Node& curve) {
    constexpr std::size_t most_keys = limits::keys / 4;
    std::vector<Key> keys;
    Weights before;
    for (const Node& given : curve["m_Curve"].items()) {
        Key key{given["time"].number(), given["value"].number(), given["inSlope"].slope(),
                given["outSlope"].slope()};
        if (!keys.empty()) key.time = std::max(key.time, keys.back().time);
        const Weights own = weights_of(given);
        const bool is_weighted = std::abs(before.out - 1.0 / 3) + std::abs(own.in - 1.0 / 3) > 0.01;
        if (is_weighted && !keys.empty() && std::isfinite(keys.back().out + key.in)) {
            add_weighted_piece(keys, key, before.out, own.in);
        } else {
            keys.push_back(key);
        }
        before = own;
        if (keys.size() > most_keys)
            throw Refusal{given.error(
                fmt::format("the curve has more than the limit of {} keys", most_keys))};
    }
    if (keys.empty()) return {};
    const std::int64_t after_end = curve["m_PostInfinity"].whole(2);
    if (after_end == 0 || after_end == 1) repeat_keys(keys, after_end == 0, most_keys);
    return {std::move(keys)};
}

/// The colours or the alphas of a gradient, which share its slots and have their own times.
Gradient read_track(const Node& gradient, std::string_view times, const Node& count,
                    bool is_stepped) {
    Gradient track{{}, is_stepped ? Ease::step : Ease::linear};
    double last = 0;
    for (std::int64_t i = 0; i < std::clamp<std::int64_t>(count.whole(2), 1, 8); ++i) {
        const double time =
            std::clamp(gradient[fmt::format("{}{}", times, i)].number() / 65535, last, 1.0);
        // A step shows the colour of the key that it ends at.
        track.keys.push_back({is_stepped ? last : time, gradient[fmt::format("key{}", i)].color()});
        last = time;
    }
    return track;
}

Gradient read_gradient(const Node& gradient) {
    const bool is_stepped = gradient["m_Mode"].whole() == 1;
    const Gradient colors = read_track(gradient, "ctime", gradient["m_NumColorKeys"], is_stepped);
    const Gradient alphas = read_track(gradient, "atime", gradient["m_NumAlphaKeys"], is_stepped);
    std::set<double> times;
    const auto add_times = [&](const Gradient& track, auto part) {
        const auto differs = [&](const Gradient::Key& key) {
            return part(key.color) != part(track.keys[0].color);
        };
        if (std::ranges::none_of(track.keys, differs)) return;
        for (std::size_t i = 0; i < track.keys.size(); ++i) {
            const double time = track.keys[i].time;
            // Two keys at one time are a jump.
            if (i > 0 && !is_stepped && time == track.keys[i - 1].time) times.insert(time - 1e-4);
            times.insert(time);
        }
    };
    add_times(colors, [](Color it) { return std::array{it.r, it.g, it.b}; });
    add_times(alphas, [](Color it) { return it.a; });
    if (times.empty()) times.insert(0);
    Gradient merged{{}, colors.ease};
    for (const double time : times) {
        Color color = colors.at(time);
        color.a = alphas.at(time).a;
        merged.keys.push_back({time, color});
    }
    return merged;
}

} // namespace

CurveRange read_curve(const Node& node, double fallback) {
    const double scalar = node["scalar"].number(node.number(fallback));
    const auto curve = [&](std::string_view name) { return read_spline(node[name]).times(scalar); };
    switch (node["minMaxState"].whole()) {
    case 1: return {curve("maxCurve"), curve("maxCurve")};
    case 2: return {curve("minCurve"), curve("maxCurve")};
    case 3:
        if (node["minScalar"])
            return {Spline::steady(node["minScalar"].number()), Spline::steady(scalar)};
        return {Spline::steady(curve("minCurve").keys[0].value),
                Spline::steady(curve("maxCurve").keys[0].value)};
    default: return CurveRange::steady(scalar);
    }
}

std::array<CurveRange, 3> read_axes(const Node& module, std::array<std::string_view, 3> names,
                                    double fallback) {
    return {read_curve(module[names[0]], fallback), read_curve(module[names[1]], fallback),
            read_curve(module[names[2]], fallback)};
}

bool are_all(std::span<const CurveRange> parts, double value) {
    return std::ranges::all_of(parts, [&](const CurveRange& part) { return part.is(value); });
}

GradientRange GradientRange::opaque() const {
    GradientRange solid = *this;
    for (Gradient* gradient : {&solid.low, &solid.high}) {
        for (Gradient::Key& key : gradient->keys) key.color.a = 1;
    }
    return solid;
}

Value GradientRange::to_value(const std::string& over) const {
    Value first = low.to_value(is_picked ? "random()" : over);
    if (is_picked) return first;
    Value second = high.to_value(over);
    return first == second ? first : Value::range(std::move(first), std::move(second));
}

GradientRange read_colors(const Node& node) {
    const auto plain = [&](std::string_view name) { return Gradient{{{0, node[name].color()}}}; };
    const std::int64_t state = node["minMaxState"].whole();
    if (state == 2) return {plain("minColor"), plain("maxColor")};
    if (state < 1 || state > 4) return {plain("maxColor"), plain("maxColor")};
    const Gradient high = read_gradient(node["maxGradient"]);
    return {state == 3 ? read_gradient(node["minGradient"]) : high, high, state == 4};
}

Value colors_times(Value colors, const std::string& factor) {
    if (colors == Value(Color{})) return factor;
    if (is_constant(colors)) return fmt::format("{} * {}", factor, term(colors));
    for (Value& part : colors.parts) part = colors_times(std::move(part), factor);
    return colors;
}

} // namespace motes::detail::unity
