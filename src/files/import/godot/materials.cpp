#include "files/import/godot/materials.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail::godot {
namespace {

Blend blend_of(int mode, const Object& material, const System& system) {
    if (mode == 1) return blend::add;
    if (mode == 3) return blend::multiply;
    if (mode == 2) {
        system.report(material.place(), Topic::looks, "subtraction is approximated by darkening");
        return {BlendFactor::zero, BlendFactor::one_minus_source_color, true};
    }
    return mode == 4 ? Blend{BlendFactor::one, BlendFactor::one_minus_source_alpha, false}
                     : blend::alpha;
}

std::optional<Flipbook> sheet_of(const Object& owner, std::string_view across,
                                 std::string_view down, bool loops) {
    const auto cells = [&](std::string_view key) {
        return static_cast<std::uint32_t>(std::clamp(owner.number(key, 1), 1.0, 1024.0));
    };
    const Flipbook sheet{.columns = cells(across), .rows = cells(down), .loop = loops};
    return sheet.columns * sheet.rows > 1 ? std::optional(sheet) : std::nullopt;
}

std::optional<Flipbook> sheet_of(const Object& material) {
    return sheet_of(material, "particles_anim_h_frames", "particles_anim_v_frames",
                    material.flag("particles_anim_loop"));
}

/// The text of a shader. A visual one keeps its modes as properties.
std::string code_of(const std::optional<Object>& shader) {
    if (!shader) return {};
    if (!shader->file.empty()) {
        const Result<std::string> code = shader->reader().file().read(shader->file);
        return code ? *code : "";
    }
    constexpr std::array blends{"", "blend_add ", "blend_sub ", "blend_mul "};
    const std::string code = shader->text("code");
    return shader->reader().spend(code.size())
               ? blends.at(std::clamp(shader->choice("modes/blend"), 0, 3)) + code
               : "";
}

/// The parameter that is most likely its main texture.
std::string_view main_texture_of(const Object& material) {
    std::pair<int, std::string_view> best{-1, {}};
    for (const auto& [key, property] : material.properties()) {
        if (!key.starts_with("shader_param") || !property.value->text.ends_with("Resource"))
            continue;
        const std::string name = lower_case(key);
        const bool is_data = contains_any(name, {"nois", "norm", "ramp", "curve", "grad", "distort",
                                                 "flow", "rough", "metal", "dissol"});
        const int rank = contains_any(name, {"albedo", "main", "diffuse", "base"}) ? 1 : 0;
        if (!is_data && rank > best.first) best = {rank, key};
    }
    return best.second;
}

/// Also for a material that cannot be read, of which nothing is known.
MaterialInfo read_shader_material(const System& system, const Object& material, Draw& draw) {
    const bool is_shader =
        material.type == "ShaderMaterial" && material.problem.empty() && material.file.empty();
    const std::string code = code_of(material.resource("shader"));
    system.report(
        material.place(), Topic::looks,
        is_shader
            ? "its shader is not run, and is approximated from its main texture, colour and blend"
            : fmt::format("its material {} is left out: {}",
                          quote(material.spelled.empty() ? material.type : material.spelled),
                          material.problem.empty() ? "it is no material that is saved as text"
                                                   : material.problem));
    const int mode = contains(code, "blend_add")   ? 1
                     : contains(code, "blend_sub") ? 2
                     : contains(code, "blend_mul") ? 3
                                                   : 0;
    draw.blend = blend_of(mode, material, system);
    MaterialInfo info;
    if (code.empty() || contains_any(code, {"MODELVIEW_MATRIX =", "MODELVIEW_MATRIX="}))
        info.billboard = MaterialInfo::Billboard::particles;
    const std::string_view texture = main_texture_of(material);
    if (!texture.empty() && !(system.is_2d && system.object.has("texture")))
        info.texture = texture_in(material, texture, system.emitter.name);
    if (!info.texture && !system.is_2d) info.texture = Texture{system.reader().file().stand_in()};
    for (const auto& [key, property] : material.properties()) {
        const std::string name = lower_case(key.substr(key.find('/') + 1));
        if (property.value->text == "Color" &&
            (name == "color" || name == "albedo" || name == "tint" || name == "albedo_color" ||
             name == "main_color"))
            info.shading.tint = material.color(key);
    }
    const auto frames = [&](std::string_view name) {
        return fmt::format("{}/particles_anim_{}_frames",
                           material.is_4() ? "shader_parameter" : "shader_param", name);
    };
    info.sheet = sheet_of(material, frames("h"), frames("v"), false);
    return info;
}

bool is_readable(const Object& material, std::initializer_list<std::string_view> types) {
    return material.is(types) && material.problem.empty() && material.file.empty();
}

bool is_nearest_2d(const System& system) {
    for (const Node* at = &system.node; at != nullptr && system.reader().spend(1);
         at = at->parent) {
        if (const int filter = at->object.choice("texture_filter"); filter > 0)
            return filter % 2 == 1;
    }
    return system.reader().settings().nearest_2d;
}

void add_emission(const System& system, const Object& material, Draw& draw) {
    const Color color = material.color("emission", {0, 0, 0, 1});
    const double energy =
        material.number(material.either("emission_energy", "emission_energy_multiplier"), 1);
    const std::optional<Texture> picture =
        texture_in(material, "emission_texture", system.emitter.name);
    const bool multiplies = material.choice("emission_operator") == 1;
    const auto add = [&](Color light, const std::optional<Texture>& texture) {
        if (light.r + light.g + light.b <= 0 || energy <= 0) return;
        light.a = 1;
        MaterialLayer& layer = draw.material.layers.emplace_back(
            MaterialLayer{"emission", {{"color", color_value(light)}}});
        // Energy multiplies linear light.
        if (energy != 1)
            layer.settings.push_back(
                {"strength", tidy(std::round(std::pow(energy, 0.45) * 100) / 100)});
        if (texture)
            layer.settings.insert(layer.settings.end(),
                                  {{"texture", texture->image.texture}, {"aligned", true}});
    };
    if (!multiplies) add(color, std::nullopt);
    if (picture) add(multiplies ? color : Color{}, picture);
}

void set_transparency(const Object& material, MaterialInfo& info, Draw& draw) {
    const int mode = material.is_4() ? material.choice("transparency")
                     : material.flag("params_use_alpha_scissor")
                         ? 2
                         : static_cast<int>(material.flag("flags_transparent"));
    const bool fades_near =
        material.flag(material.either("proximity_fade_enable", "proximity_fade_enabled"));
    const double threshold =
        material.share(material.either("params_alpha_scissor_threshold", "alpha_scissor_threshold"),
                       material.is_4() ? 0.5 : 0.98);
    if (mode == 2) {
        draw.erosion = tidy(threshold);
        draw.erosion_edge = 0.01F;
    }
    if (fades_near)
        draw.softness = tidy(std::abs(material.number("proximity_fade_distance", 1)) *
                             material.reader().file().scale);
    info.shading.is_opaque = mode == 0 && !fades_near;
    if (info.shading.is_opaque) info.shading.tint.a = 1;
    if (info.shading.is_opaque && info.texture && !info.texture->image.opaque &&
        draw.blend == blend::alpha)
        draw.material.color = "vec4(texel.rgb * color.rgb, 1)";
    draw.solid = (info.shading.is_opaque || mode == 2) && draw.blend == blend::alpha;
}

MaterialInfo read_standard_material(const System& system, const Object& material, Draw& draw) {
    constexpr auto ignored = std::to_array<std::string_view>(
        {"emission", "normal_", "proximity_", "uv2_", "stencil_", "params_grow_amount",
         "grow_amount", "params_line_width", "use_particle_trails", "texture_repeat",
         "disable_receive_shadows", "flags_do_not_receive_shadows", "uv1_triplanar_sharpness"});
    const auto named = [&](std::string_view name, std::string_view prefix) {
        return std::string(material.is_4() ? "" : prefix).append(name);
    };
    const int billboard = material.choice(named("billboard_mode", "params_"));
    const bool keeps_scale = material.flag(named("billboard_keep_scale", "params_"));
    const int cull = material.choice(named("cull_mode", "params_"));
    const bool is_srgb = material.flag("vertex_color_is_srgb");
    MaterialInfo info{
        .shading = {material.color("albedo_color"), material.flag("vertex_color_use_as_albedo"),
                    !is_srgb && system.reader().settings().linear_3d},
        .billboard = static_cast<MaterialInfo::Billboard>(std::clamp(billboard, 0, 3)),
        .keeps_scale = keeps_scale || billboard <= 0 || (billboard == 3 && !system.is_4),
        .texture = texture_in(material, "albedo_texture", system.emitter.name),
        .sheet = sheet_of(material),
        .shows_vertices = material.flag(named("use_point_size", "flags_")),
        .point_size = material.number(named("point_size", "params_"), 1),
        .cull = cull == 0   ? Cull::back
                : cull == 1 ? Cull::front
                            : Cull::none};
    if (billboard != 3) info.sheet.reset();
    if (material.choice("texture_filter", 1) % 2 == 0) draw.filter = Filter::nearest;
    if (material.flag("disable_fog")) draw.fog = 0;
    draw.blend = blend_of(material.choice(named("blend_mode", "params_")), material, system);
    set_transparency(material, info, draw);
    if (const Double3 tiles = material.vector("uv1_scale", {1, 1, 1}); info.texture && !info.sheet)
        draw.tiles = {tidy(tiles.x), tidy(tiles.y)};
    const bool is_lit = material.choice("shading_mode", 1) != 0 && !material.flag("flags_unshaded");
    draw.lighting = is_lit ? 1 : 0;
    if (material.flag("emission_enabled") && is_lit) add_emission(system, material, draw);
    if (const auto normals = material.flag("normal_enabled") && is_lit
                                 ? texture_in(material, "normal_texture", system.emitter.name)
                                 : std::nullopt) {
        draw.material.layers.push_back({"normal_map",
                                        {{"texture", normals->image.texture},
                                         {"strength", tidy(material.number("normal_scale", 1))}}});
    }
    // Without light, what says how it reflects does nothing.
    std::vector<std::string_view> unused(ignored.begin(), ignored.end());
    if (!is_lit)
        unused.insert(unused.end(), {"metallic", "roughness", "rim", "backlight", "diffuse_",
                                     "specular_", "params_diffuse", "params_specular"});
    system.report_unread(material, Topic::looks, unused);
    return info;
}

} // namespace

MaterialInfo read_canvas_material(const System& system, Draw& draw) {
    constexpr auto ignored = std::to_array<std::string_view>({"particles_anim", "light_mode"});
    const Node* holder = &system.node;
    while (holder->object.flag("use_parent_material") && holder->parent != nullptr &&
           system.reader().spend(1))
        holder = holder->parent;
    const std::optional<Object> material = holder->object.resource("material");
    MaterialInfo info;
    if (material && is_readable(*material, {"CanvasItemMaterial"})) {
        draw.blend = blend_of(material->choice("blend_mode"), *material, system);
        if (material->flag("particles_animation")) info.sheet = sheet_of(*material);
        system.report_unread(*material, Topic::looks, ignored);
    } else if (material) {
        info = read_shader_material(system, *material, draw);
    }
    // Godot 3.0 has the grid in the node.
    if (auto sheet =
            sheet_of(system.object, "h_frames", "v_frames", system.process().flag("anim_loop")))
        info.sheet = std::move(sheet);
    if (!info.texture) info.texture = texture_in(system.object, "texture", system.emitter.name);
    if (system.is_material_alone()) info.texture = Texture{system.reader().file().stand_in()};
    if (system.is_4 && is_nearest_2d(system)) draw.filter = Filter::nearest;
    return info;
}

MaterialInfo read_spatial_material(const System& system, const std::optional<Object>& material,
                                   Draw& draw) {
    if (!material) {
        draw.lighting = 1;
        draw.solid = true;
        return {.shading = {{0.8F, 0.8F, 0.8F, 1}, false, false, true}, .cull = Cull::back};
    }
    return is_readable(*material, {"SpatialMaterial", "StandardMaterial3D", "ORMMaterial3D"})
               ? read_standard_material(system, *material, draw)
               : read_shader_material(system, *material, draw);
}

} // namespace motes::detail::godot
