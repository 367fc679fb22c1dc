#include "files/import/godot/curves.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/godot/animation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace motes::detail::godot {
namespace {

/// Each may become two keys, and a gradient gets samples too.
constexpr std::size_t most_points = limits::keys / 4;

bool has_room(const Object& resource, std::size_t points) {
    if (points <= most_points) return resource.reader().spend(64 * points);
    Error error = resource.place();
    error.message = fmt::format("it has {} points, past the limit of {}", points, most_points);
    resource.reader().fail(std::move(error));
    return false;
}

/// Whether it is of that type. If not, it is ignored.
bool check_type(const Object& resource, std::string_view type, const Object& owner,
                std::string_view key, Topic topic) {
    if (resource.type == type && resource.problem.empty() && resource.file.empty()) return true;
    const std::string cause = !resource.problem.empty() ? resource.problem
                              : !resource.file.empty()  ? "its file is no text resource"
                                                        : fmt::format("it is no {}", type);
    owner.reader().file().report(owner.place(key), owner.name, topic,
                                 fmt::format("{} is ignored: {}", quote(key), cause));
    return false;
}

Spline read_curve(const Object& curve) {
    constexpr std::size_t stride = 5;
    const Property* data = curve.find("_data");
    if (data == nullptr || data->value->items.empty()) return {};
    const std::vector<Variant>& items = data->value->items;
    if (!has_room(curve, items.size() / stride)) return {};
    // Godot's editor makes a tangent infinite between two points at one time.
    const auto slope = [](const Variant& tangent) {
        return std::abs(tangent.number) <= largest_number ? tangent.number : 0;
    };
    Spline spline{{}};
    for (std::size_t i = 0; i + stride <= items.size(); i += stride) {
        const std::span<const float> point = curve.numbers_of({&items[i], data->document});
        if (point.size() != 2) break;
        spline.keys.push_back({point[0], point[1], slope(items[i + 1]), slope(items[i + 2])});
    }
    if (spline.keys.size() * stride != items.size()) {
        curve.reader().fail(data->document->at(
            data->value->place,
            "a curve needs a Vector2, two tangents and two modes for each point"));
        return {};
    }
    sort_by_time(spline.keys);
    return spline;
}

/// A Catmull-Rom spline through the keys, as if they were evenly spaced.
Color cubic_at(const Gradient& gradient, double time) {
    const std::vector<Gradient::Key>& keys = gradient.keys;
    const auto next = std::ranges::upper_bound(keys, time, {}, &Gradient::Key::time);
    if (next == keys.begin() || next == keys.end()) return gradient.at(time);
    const auto last = std::prev(next);
    const auto before = last == keys.begin() ? last : std::prev(last);
    const auto after = std::next(next) == keys.end() ? next : std::next(next);
    const auto part = [&](float Color::* of) {
        const Spline piece{{{0, last->color.*of, 0, (next->color.*of - before->color.*of) / 2.0},
                            {1, next->color.*of, (after->color.*of - last->color.*of) / 2.0, 0}}};
        return static_cast<float>(piece.at((time - last->time) / (next->time - last->time)));
    };
    return {part(&Color::r), part(&Color::g), part(&Color::b), part(&Color::a)};
}

Gradient read_gradient(const Object& gradient) {
    constexpr std::array<float, 2> usual_offsets{0, 1};
    constexpr std::array<float, 8> usual_colors{0, 0, 0, 1, 1, 1, 1, 1};
    const std::span<const float> offsets =
        gradient.has("offsets") ? gradient.numbers("offsets") : usual_offsets;
    const std::span<const float> colors =
        gradient.has("colors") ? gradient.numbers("colors") : usual_colors;
    const std::size_t count = gradient.has("colors") ? colors.size() / 4 : offsets.size();
    if (count == 0 || !has_room(gradient, count)) return {{{0, {0, 0, 0, 1}}}};
    Gradient made{{}};
    for (std::size_t i = 0; i < count; ++i) {
        const Color color = i < colors.size() / 4 ? Color{colors[4 * i], colors[4 * i + 1],
                                                          colors[4 * i + 2], colors[4 * i + 3]}
                                                  : Color{0, 0, 0, 1};
        made.keys.push_back({i < offsets.size() ? offsets[i] : 0, color});
    }
    sort_by_time(made.keys);
    const int joining = gradient.choice("interpolation_mode");
    if (joining == 1) made.ease = Ease::step;
    if (gradient.choice("interpolation_color_space") != 0) {
        gradient.reader().file().report(gradient.place("interpolation_color_space"), gradient.name,
                                        Topic::looks, "the gradient is mixed in sRGB");
    }
    return joining == 2 ? resampled(made, [&](double time) { return cubic_at(made, time); }) : made;
}

} // namespace

std::optional<Spline> curve_in(const Object& owner, std::string_view key, std::size_t axis) {
    constexpr std::array axes{"curve_x", "curve_y", "curve_z"};
    std::optional<Object> curve = owner.resource(key);
    if (!curve) return std::nullopt;
    if (curve->is({"CurveTexture", "CurveXYZTexture"})) {
        const bool has_only_red = curve->choice("texture_mode") == 1;
        if (has_only_red && axis > 0) return Spline{};
        curve = curve->resource(curve->type == "CurveTexture" ? "curve" : axes.at(axis));
        // Godot gives a texture that has no curve a level one.
        if (!curve) return Spline::steady(1);
    }
    const bool is_of_looks = key.starts_with("scale") || key.starts_with("alpha") ||
                             key.starts_with("hue") || key.starts_with("anim");
    if (!check_type(*curve, "Curve", owner, key, is_of_looks ? Topic::looks : Topic::motion))
        return std::nullopt;
    return read_curve(*curve);
}

std::optional<Gradient> gradient_in(const Object& owner, std::string_view key) {
    std::optional<Object> gradient = owner.resource(key);
    if (gradient && gradient->type.starts_with("GradientTexture"))
        gradient = gradient->resource("gradient");
    if (!gradient || !check_type(*gradient, "Gradient", owner, key, Topic::looks))
        return std::nullopt;
    return read_gradient(*gradient);
}

Gradient resampled(const Gradient& keyed, const std::function<Color(double)>& color) {
    constexpr int even_samples = 20;
    std::set<double> times;
    for (int i = 0; i <= even_samples; ++i) times.insert(1.0 * i / even_samples);
    double last = 0;
    for (const Gradient::Key& key : keyed.keys) {
        if (key.time <= 0 || key.time > 1 || times.size() > 2 * most_points) continue;
        // Two keys at one time are a step too.
        const bool is_step = keyed.ease == Ease::step || key.time == last;
        times.insert({last = key.time, is_step ? std::max(key.time - 1e-3, 0.0) : key.time});
    }
    Gradient sampled{{}};
    for (const double time : times) sampled.keys.push_back({time, color(time)});
    return sampled.simplified(0.025);
}

// With w a cubic in t, w + t w' is one too, and its slope is 2 w' + t w''.
Spline slope_of_product(const Spline& curve) {
    const std::vector<Spline::Key>& keys = curve.keys;
    Spline made{{}};
    const auto add = [&](Spline::Key key) {
        Spline::Key* last = made.keys.empty() ? nullptr : &made.keys.back();
        if (last != nullptr && last->time == key.time && std::abs(last->value - key.value) < 1e-6) {
            last->out = key.out;
        } else {
            made.keys.push_back(key);
        }
    };
    if (keys.front().time > 0) add({keys.front().time, keys.front().value});
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const Spline::Key& a = keys[i];
        const Spline::Key& b = keys[i + 1];
        const double span = b.time - a.time;
        if (span < 1e-4) continue;
        const double chord = (b.value - a.value) / span;
        const double bend_a = (6 * chord - 4 * a.out - 2 * b.in) / span;
        const double bend_b = (2 * a.out + 4 * b.in - 6 * chord) / span;
        add({a.time, a.value + a.time * a.out, 0, 2 * a.out + a.time * bend_a});
        add({b.time, b.value + b.time * b.in, 2 * b.in + b.time * bend_b, 0});
    }
    if (keys.back().time < 1 || made.keys.empty()) add({keys.back().time, keys.back().value});
    return made;
}

} // namespace motes::detail::godot
