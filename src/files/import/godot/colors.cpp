#include "files/import/convert/values.hpp"
#include "files/import/godot/parts.hpp"
#include "files/mesh/srgb.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace motes::detail::godot {
namespace {

/// Godot's turn of hue by an angle is `fixed` + `cosine` × its cosine + `sine` × its sine. It uses
/// the transpose of the usual matrix, so that even white takes a colour.
struct HueTurn {
    explicit HueTurn(Color c)
        : fixed(Double3{0.299, 0.587, 0.114} * (double{c.r} + c.g + c.b)),
          cosine(Double3{c.r, c.g, c.b} - fixed),
          sine(Double3{0.168, 0.330, -0.497} * c.r + Double3{-0.328, 0.035, 0.292} * c.g +
               Double3{1.250, -1.050, -0.203} * c.b),
          alpha(c.a) {}

    Double3 fixed;
    Double3 cosine;
    Double3 sine;
    float alpha;

    [[nodiscard]] Color by(double radians) const {
        const Double3 rgb = fixed + cosine * std::cos(radians) + sine * std::sin(radians);
        return {static_cast<float>(rgb.x), static_cast<float>(rgb.y), static_cast<float>(rgb.z),
                alpha};
    }
};

/// What becomes of a particle's own colour on its way to the picture.
struct Display {
    float brightest; ///< Godot 3 keeps the colours of a CPU node in bytes.
    bool is_linear;
    bool is_opaque;

    [[nodiscard]] Color show(Color c) const {
        const auto part = [&](float level) {
            level = std::clamp(level, 0.0F, brightest);
            return is_linear ? srgb_from_linear(level) : level;
        };
        return {part(c.r), part(c.g), part(c.b), is_opaque ? 1 : std::clamp(c.a, 0.0F, 1.0F)};
    }

    /// By its keys alone, if the picture is near enough to that between them.
    [[nodiscard]] Gradient show(const Gradient& gradient) const {
        Gradient keyed = gradient;
        for (Gradient::Key& key : keyed.keys) key.color = show(key.color);
        for (std::size_t i = 0; i + 1 < keyed.keys.size(); ++i) {
            const double middle = (keyed.keys[i].time + keyed.keys[i + 1].time) / 2;
            const Color a = keyed.at(middle);
            const Color b = show(gradient.at(middle));
            if (Double3{a.r - b.r, a.g - b.g, a.b - b.b}.length() > 0.04)
                return resampled(gradient, [&](double time) { return show(gradient.at(time)); });
        }
        return keyed;
    }
};

Double3 to_thousandths(Double3 v) {
    return Double3{std::round(v.x * 1000), std::round(v.y * 1000), std::round(v.z * 1000)} * 0.001;
}

/// For a hue that is drawn for each particle and a colour that changes too.
Value turned_over_life(const Gradient& colors, const Spline& hue, const Display& display) {
    Gradient keyed = colors;
    constexpr int pieces = 8;
    for (int i = 0; i <= pieces && !hue.is_flat(); ++i)
        keyed.keys.push_back({1.0 * i / pieces, colors.at(1.0 * i / pieces)});
    sort_by_time(keyed.keys);
    std::vector<std::pair<float, Value>> keys;
    for (const auto& [time, color] : keyed.keys) {
        const HueTurn turn(color);
        const std::string angle = "(hue * " + term(hue.at(time)) + ")";
        std::string rgb = fmt::format(
            "{0} + {1} * {3} + {2} * {4}", term(to_thousandths(turn.fixed)),
            term(to_thousandths(turn.cosine)), term(to_thousandths(turn.sine)),
            hue.is_flat() ? "hue_cos" : "cos" + angle, hue.is_flat() ? "hue_sin" : "sin" + angle);
        if (display.brightest == 1) rgb = fmt::format("min({}, 1)", rgb);
        if (display.is_linear) rgb = fmt::format("pow(max({}, 0), 0.45)", rgb);
        const Color shown = display.show(color);
        keys.emplace_back(tidy(time), turn.fixed == Double3{}
                                          ? color_value(shown)
                                          : fmt::format("vec4({}, {})", rgb, term(shown.a)));
    }
    return Value::curve(std::move(keys), colors.ease);
}

/// Multiplies a colour that a track changes into whichever field is free.
void add_changing_tint(System& system, const Animated& tint) {
    Emitter& emitter = system.emitter;
    const auto over_time = [&](const Animated& motion) {
        return value_over_time(motion, system.time_scale, system.reader());
    };
    const auto rgb = [&](double seconds) {
        std::vector<double> parts = tint.at(seconds);
        parts[3] = 1;
        return parts;
    };
    const Value color = over_time({tint.tracks, rgb});
    const Value alpha =
        over_time({tint.tracks, [&](double seconds) { return std::vector{tint.at(seconds)[3]}; }});
    const bool color_is_free = emitter.over_life.color == OverLife().color;
    if (color == OverLife().color && emitter.over_life.alpha == Value(1)) {
        emitter.over_life.alpha = alpha;
    } else if (color_is_free) {
        emitter.over_life.color = over_time(tint);
    } else {
        DrawMaterial& material = emitter.draw.material;
        material.variables.push_back({"modulate", over_time(tint)});
        material.color = (material.color ? material.color->text : "texel * color") + " * modulate";
    }
}

/// The colour over life, times the material's own and `emission_curve`.
Gradient life_colors(const System& system) {
    const Object& from = system.process();
    Gradient colors =
        gradient_in(from, "color_ramp").value_or(Gradient{}).times(from.color("color"));
    const std::optional<Spline> glow = curve_in(from, "emission_curve");
    if (!glow) return colors;
    return resampled(colors, [&](double time) {
        const auto factor = static_cast<float>(1 + glow->at(time));
        return tinted(colors.at(time), {factor, factor, factor, 1});
    });
}

} // namespace

void convert_color(System& system, const Shading& shading) {
    const Object& from = system.process();
    Emitter& emitter = system.emitter;
    const Animated modulate = tint_of(system.node);
    const bool changes = value_over_time(modulate, 1, system.reader()).form == Value::Form::curve;
    const std::vector<double> first = changes ? std::vector<double>(4, 1) : modulate.at(0);
    const Color tint =
        tinted(shading.tint, {tidy(first[0]), tidy(first[1]), tidy(first[2]), tidy(first[3])});
    const Display display{system.is_4 || system.on_gpu ? 1e6F : 1, shading.is_linear,
                          shading.is_opaque};

    Gradient colors = life_colors(system);
    Gradient initial = display.show(gradient_in(from, "color_initial_ramp").value_or(Gradient{}));
    const std::optional<Spline> alpha = curve_in(from, "alpha_curve");
    Setting hue = system.setting("hue_variation").times(2 * std::numbers::pi);
    if (hue.curve.is_flat()) hue = {hue.range.times(hue.curve.at(0))};
    // A CPU node of Godot 4 turns no hue without a curve.
    if (system.is_4 && !system.on_gpu && !from.has("hue_variation_curve")) hue = {};
    if (!shading.uses_particle_color) colors = initial = {}, hue = {};

    if (!hue.range.varies()) {
        const auto turned = [&](double time) {
            return HueTurn(colors.at(time)).by(hue.range.min * hue.curve.at(time));
        };
        if (!hue.is_zero()) colors = resampled(colors, turned);
        colors = display.show(colors);
    } else if (colors.is_flat() && initial.is_flat() && hue.curve.is_flat()) {
        const HueTurn turn(tinted(colors.at(0), initial.at(0)));
        initial = resampled({}, [&](double draw) {
            return display.show(turn.by(hue.range.min + (hue.range.max - hue.range.min) * draw));
        });
        colors = {};
    } else {
        system.define("hue", range_value(hue.range));
        if (hue.curve.is_flat()) {
            system.define("hue_cos", "cos(hue)");
            system.define("hue_sin", "sin(hue)");
        }
        emitter.over_life.color = turned_over_life(colors, hue.curve, display);
        colors = {};
    }
    if (!colors.is_flat()) emitter.over_life.color = colors.to_value();
    emitter.start.color =
        initial.times(tinted(tint, colors.is_flat() ? colors.at(0) : Color{})).to_value("random()");
    if (alpha && shading.uses_particle_color && !shading.is_opaque)
        emitter.over_life.alpha = alpha->within(0).to_value();
    if (changes) add_changing_tint(system, modulate);
}

} // namespace motes::detail::godot
