#include "files/import/unity/color.hpp"

#include "files/import/convert/values.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::unity {
namespace {

bool is_white(const Value& color) {
    return color == Value(Color{});
}

/// `outer` may be any curve, and `inner` runs over the life.
Value color_product(System& system, const Value& outer, const Value& inner) {
    if (is_white(outer) || is_white(inner)) return is_white(outer) ? inner : outer;
    return colors_times(outer, system.in_flight(inner, "fade"));
}

/// The colour over the life, times that by speed.
Value changing_color(System& system, bool ignores_alpha) {
    const auto read = [&](const Node& module) {
        const GradientRange colors = read_colors(module["gradient"]);
        return ignores_alpha ? colors.opaque() : colors;
    };
    const Node& module = system.module("ColorBySpeedModule");
    const Double3 range = system.speed_range(module["range"]);
    GradientRange by_speed = read(module);
    for (Gradient* gradient : {&by_speed.low, &by_speed.high}) {
        for (Gradient::Key& key : gradient->keys)
            key.time = by_speed.is_picked ? key.time
                                          : range.x + key.time * std::max(range.y - range.x, 1e-3);
    }
    return color_product(system, by_speed.to_value("speed"),
                         read(system.module("ColorModule")).to_value());
}

/// Our alpha stops at 1 before it meets the texture's, so an added light takes the rest as colour.
Color tint_of(const DrawSurface& drawn) {
    Color tint = drawn.surface.tint;
    if (drawn.surface.alpha == Alpha::ignored) tint.a = 1;
    if (drawn.draw->blend != blend::add || tint.a <= 1) return tint;
    return {tint.r * tint.a, tint.g * tint.a, tint.b * tint.a, 1};
}

bool needs_expression(const Surface& surface) {
    return surface.color_mode != ColorMode::multiply || surface.cutoff;
}

/// The colour of a pixel whose texel is `albedo`, on a particle of the colour `own`.
std::string joined_color(ColorMode mode) {
    constexpr std::array formulas{"albedo.rgb * own.rgb",
                                  "albedo.rgb + own.rgb",
                                  "max(albedo.rgb - own.rgb, 0)",
                                  "mix(2 * albedo.rgb * own.rgb, 1 - 2 * (1 - albedo.rgb) * (1 - "
                                  "own.rgb), step(0.5, albedo.rgb))",
                                  "own.rgb * max(albedo.r, max(albedo.g, albedo.b)) / max(own.r, "
                                  "max(own.g, max(own.b, 0.001)))",
                                  "abs(albedo.rgb - own.rgb)"};
    return formulas.at(static_cast<std::size_t>(mode));
}

/// Gives the material all of the colour but what the particle is born with.
void color_in_material(const DrawSurface& drawn, const Value& fade) {
    const Surface& surface = drawn.surface;
    DrawMaterial& material = drawn.draw->material;
    const Value tint = color_value(tint_of(drawn));
    const bool is_own = surface.takes_particle_color;
    const bool fades = is_own && !is_white(fade);
    if (fades) material.variables.push_back({"change", fade});
    const std::string albedo = surface.texel + (is_white(tint) ? "" : " * " + term(tint));
    const std::string own = !is_own ? "vec4(1)" : fades ? "color * change" : "color";
    if (!needs_expression(surface)) {
        const std::string color = is_own ? albedo + " * " + own : albedo;
        if (color != "texel * color") material.color = color;
        return;
    }
    material.variables.insert(material.variables.end(), {{"albedo", albedo}, {"own", own}});
    const std::string alpha = surface.cutoff
                                  ? fmt::format("step({}, albedo.a * own.a)", *surface.cutoff)
                                  : "albedo.a * own.a";
    material.color = fmt::format("vec4({}, {})", joined_color(surface.color_mode), alpha);
}

/// `more` is a further colour over the life.
void color_trail(System& system, const DrawSurface& trail, const Value& more, bool inherits) {
    const Node& module = system.module("TrailModule");
    GradientRange along = read_colors(module["colorOverTrail"]).times(tint_of(trail));
    Value own = color_product(system, read_colors(module["colorOverLifetime"]).to_value(), more);
    if (is_constant(own)) {
        along = along.times(
            {own.parts[0].number, own.parts[1].number, own.parts[2].number, own.parts[3].number});
        own = Color{};
    }
    // A strip's own curves know no particle, so a colour that differs between them is the
    // material's.
    DrawMaterial& material = trail.draw->material;
    std::string color = trail.surface.texel;
    if (inherits || is_white(system.emitter.start.color)) color += " * color";
    if (!is_white(own)) {
        material.variables.push_back({"change", std::move(own)});
        color += " * change";
    }
    if (color != "texel * color") material.color = color;
    if (along.is_picked || along.low.to_value() != along.high.to_value()) {
        system.report(module["colorOverTrail"], Topic::looks,
                      "all its trails have the second of their colours");
        along = {along.high, along.high};
    }
    trail.draw->ribbon.color = along.to_value();
}

} // namespace

void set_colors(System& system, const DrawSurface& particle, const DrawSurface& trail) {
    Emitter& emitter = system.emitter;
    const bool is_alone = particle.draw != nullptr && trail.draw == nullptr &&
                          !system.module("LightsModule") &&
                          std::ranges::none_of(read_sub_emitters(system), [](const SubEmitter& it) {
                              return (it.inherits & SubEmitter::color) != 0;
                          });
    const bool ignores_alpha = is_alone && particle.surface.alpha == Alpha::ignored;
    GradientRange start = read_colors(system.initial["startColor"]);
    if (start.is_curve()) system.keep_cycle();
    if (ignores_alpha) start = start.opaque();
    if (is_alone && !needs_expression(particle.surface)) {
        const bool is_own = particle.surface.takes_particle_color;
        emitter.start.color =
            (is_own ? start : GradientRange{}).times(tint_of(particle)).to_value();
        if (is_own) emitter.over_life.color = changing_color(system, ignores_alpha);
        if (particle.surface.texel != "texel")
            particle.draw->material.color = particle.surface.texel + " * color";
        return;
    }
    emitter.start.color = start.to_value();
    const Value fade = changing_color(system, ignores_alpha);
    const bool trail_inherits = system.module("TrailModule")["inheritParticleColor"].flag(true);
    // `over_life` multiplies all that the emitter draws, after its materials.
    const bool is_shared = (trail.draw == nullptr || trail_inherits) &&
                           (particle.draw == nullptr || (!needs_expression(particle.surface) &&
                                                         particle.surface.takes_particle_color));
    if (is_shared) emitter.over_life.color = fade;
    const Value left = is_shared ? Value(Color{}) : fade;
    if (particle.draw != nullptr) color_in_material(particle, left);
    if (trail.draw != nullptr)
        color_trail(system, trail, trail_inherits ? left : Value(Color{}), trail_inherits);
}

void add_custom_data(System& system, Draw& draw) {
    const Node& module = system.module("CustomDataModule");
    for (int i = 0; i < 2 && system.renderer["m_UseCustomVertexStreams"].flag(); ++i) {
        const auto member = [&](std::string_view name) -> const Node& {
            return module[fmt::format("{}{}", name, i)];
        };
        if (!member("mode").flag()) continue;
        Value value = read_colors(member("color")).to_value();
        const std::int64_t count =
            std::clamp<std::int64_t>(member("vectorComponentCount").whole(4), 0, 4);
        const auto part = [&](int k) {
            return k < count ? read_curve(module[fmt::format("vector{}_{}", i, k)]).to_value()
                             : Value(0);
        };
        if (member("mode").whole() == 1) value = {part(0), part(1), part(2), part(3)};
        if (value != Value(0, 0, 0, 0))
            draw.material.attributes.push_back({fmt::format("custom{}", i + 1), std::move(value)});
    }
}

} // namespace motes::detail::unity
