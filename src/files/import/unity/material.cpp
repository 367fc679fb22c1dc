#include "files/import/unity/material.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/unity/shader.hpp"
#include "files/import/unity/system.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::unity {
namespace {

/// The texture of a material that comes with Unity or URP.
std::optional<std::string> stock_material(const Reference& material) {
    if (material.is_builtin())
        return material.id == 10301 || material.id == 10308 ? "builtin:soft" : "builtin:white";
    if (material.guid == "e823cd5b5d27c0f4b8256e7c12ee3e6d") return "builtin:soft";
    const bool is_for_sprites = material.guid == "a97c105638bdf8b4a8650670310a4cd3" ||
                                material.guid == "9dfc825aed78fcd4ba02077103263b40";
    return is_for_sprites ? std::optional<std::string>("builtin:white") : std::nullopt;
}

BlendFactor our_factor(Factor factor) {
    using enum BlendFactor;
    constexpr std::array ours{zero,
                              one,
                              destination_color,
                              source_color,
                              one_minus_destination_color,
                              source_alpha,
                              one_minus_source_color,
                              destination_alpha,
                              one_minus_destination_alpha,
                              source_alpha_saturate,
                              one_minus_source_alpha};
    return ours.at(static_cast<std::size_t>(factor));
}

class MaterialConverter {
public:
    MaterialConverter(const System& system, const Node& material, Draw& draw)
        : system_(system), material_(material), draw_(draw), properties_(material),
          shader_(identify_shader(system.assets, material["m_Shader"].reference(), properties_)) {}

    Surface convert() {
        surface_.takes_particle_color = shader_.takes_particle_color;
        surface_.tint = tinted(color_of(shader_.color),
                               {shader_.gain, shader_.gain, shader_.gain, shader_.gain});
        if (shader_.is_premultiplied) surface_.alpha = Alpha::premultiplied;
        if (shader_.is_lit) draw_.lighting = 1;
        if (shader_.has_options) read_options();
        if (shader_.factors) set_blend(*shader_.factors);
        // A custom shader that blends an opaque picture draws no squares, and so finds an alpha
        // somehow.
        const bool hides = draw_.blend == blend::alpha || draw_.blend == blend::multiply;
        if (!shader_.unknown.empty() && shader_.factors && hides && !draw_.solid &&
            draw_.type != DrawType::mesh)
            surface_.alpha = Alpha::or_brightness;
        const bool is_opaque = set_texture();
        if (!shader_.factors) guess_blend(is_opaque);
        if (shader_.has_options) add_emission();
        if (!shader_.unknown.empty())
            report(material_["m_Shader"],
                   shader_.unknown + " is not one of Unity's particle shaders; it is approximated "
                                     "from its main texture, colour and blend");
        return surface_;
    }

private:
    void report(const Node& at, const std::string& message) const {
        system_.report(
            at.or_else(material_), Topic::looks,
            fmt::format("in the material {}, {}", quote(material_["m_Name"].text), message));
    }

    /// What is brighter than white is linear light in a project with linear colours.
    [[nodiscard]] Color color_of(std::string_view name) const {
        Color color = properties_[name].color();
        const float peak = std::max({color.r, color.g, color.b});
        const bool is_urp = shader_.texture == "_BaseMap";
        if (peak <= 1 ||
            !system_.assets.settings("ProjectSettings")["m_ActiveColorSpace"].flag(is_urp))
            return color;
        for (float* part : {&color.r, &color.g, &color.b})
            *part = tidy(std::pow(std::max<double>(*part, 0), 1 / 2.2));
        return color;
    }

    void read_options() {
        surface_.color_mode = static_cast<ColorMode>(std::clamp<std::int64_t>(
            shader_.takes_particle_color ? properties_["_ColorMode"].whole() : 0, 0, 5));
        const bool is_urp = shader_.texture == "_BaseMap";
        if (is_urp ? properties_["_AlphaClip"].flag() : properties_["_Mode"].whole() == 1)
            surface_.cutoff = tidy(properties_["_Cutoff"].number(0.5));
        surface_.blends_frames = properties_[is_urp ? "_FlipbookBlending" : "_FlipbookMode"].flag();
        surface_.culls_back = properties_["_Cull"].whole(2) == 2;
        if (properties_["_SoftParticlesEnabled"].flag())
            draw_.softness =
                tidy(std::max(properties_["_SoftParticlesFarFadeDistance"].number(1), 0.0) *
                     system_.unit());
        if (properties_["_CameraFadingEnabled"].flag())
            report(properties_["_CameraFadingEnabled"], "camera fading is not supported");
        if (properties_["_DistortionEnabled"].flag())
            report(properties_["_DistortionEnabled"], "distortion is not supported");
        if (shader_.is_lit && !properties_.texture("_BumpMap").reference().is_null())
            report(properties_["_BumpMap"], "the normal map is left out");
    }

    void set_blend(Factors factors) {
        using enum Factor;
        const auto [source, destination] = factors;
        const bool is_weighed = source == source_alpha || (source == one && shader_.has_options);
        if (shader_.has_options && properties_["_BlendOp"].flag()) {
            draw_.blend = {BlendFactor::zero, BlendFactor::one_minus_source_color};
            report(properties_["_BlendOp"], "subtracting is approximated by darkening");
        } else if (factors == Factors{one, zero}) {
            draw_.solid = true;
            if (!surface_.cutoff) surface_.alpha = Alpha::ignored;
        } else if (destination == one_minus_source_alpha &&
                   (source == one || source == source_alpha)) {
            draw_.blend = blend::alpha;
        } else if (factors == Factors{one, one_minus_source_color} ||
                   factors == Factors{one_minus_destination_color, one}) {
            draw_.blend = blend::screen;
        } else if (source == destination_color || factors == Factors{zero, source_color}) {
            draw_.blend = source == destination_color && destination == one
                              ? Blend{BlendFactor::destination_color, BlendFactor::one}
                              : blend::multiply;
            if (factors == Factors{destination_color, source_color})
                surface_.tint = tinted(surface_.tint, {2, 2, 2, 1});
        } else {
            draw_.blend = {is_weighed ? BlendFactor::one : our_factor(source),
                           our_factor(destination == source_alpha_saturate ? one : destination),
                           true};
            if (source == one && destination == one && !is_weighed) surface_.alpha = Alpha::ignored;
        }
    }

    /// A texture with no alpha was most likely painted on black, to be added.
    void guess_blend(bool is_texture_opaque) {
        if (draw_.type == DrawType::mesh && (is_texture_opaque || shader_.texture.empty()) &&
            !system_.module("ColorModule")) {
            draw_.solid = true;
            draw_.lighting = 1;
        } else if (is_texture_opaque) {
            draw_.blend = blend::add;
        }
    }

    /// Nothing if it has none, or that cannot be read.
    [[nodiscard]] std::optional<Texture> picture_of(const std::string& name, Alpha alpha) const {
        const Node& reference = properties_.texture(name);
        if (reference.reference().is_null()) return std::nullopt;
        Result<Texture> picture = load_unity_texture(system_.assets, reference.reference(), alpha);
        if (picture) return *std::move(picture);
        report(reference, system_.assets.file().stand_in_for("a texture cannot be used: " +
                                                             picture.error().text()));
        return Texture{system_.assets.file().stand_in()};
    }

    /// Unity's coordinates start at the bottom, and ours at the top.
    void set_tiling(const Node& slot) {
        const Double3 scale = slot["m_Scale"].vec3({1, 1, 1});
        const Double3 offset = slot["m_Offset"].vec3();
        const Value tiles{tidy(scale.x), tidy(scale.y)};
        const float top = tidy(1 - scale.y - offset.y);
        const bool is_seamless = surface_.wrap == Wrap::repeat ? top == std::round(top) : top == 0;
        if (offset.x == 0 && is_seamless && scale.x > 0 && scale.y > 0) {
            draw_.tiles = tiles;
        } else if (system_.module("UVModule") &&
                   (draw_.type == DrawType::billboard || draw_.type == DrawType::mesh)) {
            report(slot, "the texture's tiling and offset are not applied to the frames");
        } else {
            surface_.texel = fmt::format("sample(texture, uv * {} + {})", term(tiles),
                                         term(Value(tidy(offset.x), top)));
            draw_.wrap = surface_.wrap;
        }
    }

    /// Gives whether it has no alpha.
    bool set_texture() {
        const std::optional<Texture> picture = picture_of(shader_.texture, surface_.alpha);
        // A custom shader with no texture computes a shape of its own.
        if (!picture && shader_.unknown.empty()) draw_.texture = "builtin:white";
        if (!picture) return false;
        draw_.texture = picture->image.texture;
        draw_.filter = picture->filter;
        surface_.wrap = picture->wrap;
        if (picture->slices && !system_.module("UVModule") && draw_.type == DrawType::billboard) {
            draw_.flipbook = picture->slices;
        } else {
            set_tiling(properties_[shader_.texture]);
        }
        return picture->image.opaque;
    }

    void add_emission() {
        Color color = color_of("_EmissionColor");
        color.a = 1;
        if (!properties_.has_keyword("_EMISSION") || std::max({color.r, color.g, color.b}) <= 0)
            return;
        MaterialLayer layer{"emission"};
        put(layer.settings, "color", color_value(color), Color{});
        if (const std::optional<Texture> picture = picture_of("_EmissionMap", Alpha::ignored))
            layer.settings.insert(layer.settings.end(),
                                  {{"texture", picture->image.texture}, {"aligned", true}});
        draw_.material.layers.push_back(std::move(layer));
    }

    const System& system_;
    const Node& material_;
    Draw& draw_;
    Properties properties_;
    Shader shader_;
    Surface surface_;
};

Result<Node> read_material(Assets& assets, const Reference& reference) {
    if (reference.is_null()) return Error{"none is named"};
    const Result<std::string> path = assets.path_of(reference);
    return path ? assets.object(*path, reference.id) : path.error();
}

/// A variant has only what it changes of its parent.
Result<Node> with_inherited(Assets& assets, Node material) {
    Node parent = material;
    for (std::size_t depth = 0; !parent["m_Parent"].reference().is_null(); ++depth) {
        if (depth == limits::effect_depth)
            return parent["m_Parent"].error("the material is its own parent, or has too many");
        Result<Node> next = read_material(assets, parent["m_Parent"].reference());
        if (!next) return next;
        parent = *std::move(next);
        const std::span<const Node> inherited = parent["m_SavedProperties"].items();
        for (Node& member : material.change_items()) {
            if (member.key == "m_SavedProperties")
                member.change_items().insert(member.change_items().end(), inherited.begin(),
                                             inherited.end());
        }
    }
    return material;
}

} // namespace

Surface apply_material(const System& system, std::size_t index, Draw& draw) {
    const Node& list = system.renderer["m_Materials"];
    const Node& reference = index < list.items().size() ? list.items()[index] : list;
    if (auto texture = stock_material(reference.reference())) {
        draw.texture = *std::move(texture);
        draw.keeps_soft_texture =
            draw.type != DrawType::billboard && draw.texture == "builtin:soft";
        return {};
    }
    Result<Node> material = read_material(system.assets, reference.reference());
    if (material) material = with_inherited(system.assets, *material);
    if (material) return MaterialConverter(system, *material, draw).convert();
    const SourceFile& file = system.assets.file();
    system.report(reference.or_else(system.renderer), Topic::looks,
                  file.stand_in_for("the material cannot be used: " + material.error().text()));
    draw.texture = file.stand_in().texture;
    return {};
}

void set_wrap(const Surface& surface, Draw& draw) {
    if (draw.tiles != Value(1, 1) && surface.wrap != Wrap::repeat) draw.wrap = surface.wrap;
    if (draw.type == DrawType::mesh && !draw.flipbook && surface.wrap == Wrap::mirror)
        draw.wrap = surface.wrap;
}

} // namespace motes::detail::unity
