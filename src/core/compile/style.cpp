#include "core/compile/style.hpp"

#include "core/compile/inputs.hpp"
#include "core/effect/asset.hpp"
#include "core/effect/draw_sections.hpp"
#include "core/effect/mesh_shape.hpp"
#include "core/effect/validate_draw.hpp"
#include "core/material/layer.hpp"
#include "core/program/hashing.hpp"

#include <algorithm>
#include <bit>

namespace motes::detail {
namespace {

bool has_layer_that(bool LayerType::* property, const Draw& draw) {
    return std::ranges::any_of(draw.material.layers, [&](const MaterialLayer& layer) {
        return layer.enabled && layer_type(layer.type).*property;
    });
}

/// Whether one part of a pair is sure to stay between 0 and `most`.
bool stays_within(const Value& pair, std::size_t axis, float most) {
    if (pair.form == Value::Form::number) return pair.number >= 0 && pair.number <= most;
    if (pair.form == Value::Form::vector) return stays_within(pair.parts.at(axis), axis, most);
    return !pair.parts.empty() && !pair.has_tangents() &&
           std::ranges::all_of(pair.parts,
                               [&](const Value& part) { return stays_within(part, axis, most); });
}

bool moves_texture(const Draw& draw) {
    const Draw plain;
    return draw.scroll != plain.scroll || draw.tiles != plain.tiles;
}

void set_wrap(Material& material, const Draw& draw) {
    const bool tiled_strip = draw.ribbon.tile_length > 0;
    const bool may_tile = tiled_strip || (draw.type == DrawType::mesh && !draw.flipbook);
    material.repeat = draw.wrap ? draw.wrap != Wrap::clamp : moves_texture(draw) || may_tile;
    material.mirror = draw.wrap == Wrap::mirror;
    if (draw.wrap || !material.repeat) return;
    const auto stays = [&](std::size_t axis) {
        return stays_within(draw.scroll, axis, 0) && stays_within(draw.tiles, axis, 1);
    };
    material.clamp_u = stays(0) && !tiled_strip;
    material.clamp_v = stays(1);
}

Material material_of(const Draw& draw, const CompiledMaterial* layers) {
    const bool mesh = draw.type == DrawType::mesh;
    const bool ball = !mesh && !is_strip(draw.type) && facing_of(draw) < Facing::flat;
    const bool tube = is_strip(draw.type) && layers != nullptr && facing_of(draw) == Facing::camera;
    const bool is_opaque = draw.blend == blend::alpha && draw.additive == Value(0) &&
                           !has_faded_edge(draw) && (layers == nullptr || !layers->translucent);
    const float lighting =
        draw.lighting == 0 && has_layer_that(&LayerType::needs_light, draw) ? 1 : draw.lighting;
    Material material{.disc = draw.type == DrawType::disc,
                      .solid = draw.distortion == 0 && draw.solid.value_or(mesh && is_opaque),
                      .rounded = tube || (ball && (lighting > 0 || layers != nullptr)),
                      .softness = draw.softness,
                      .lighting = lighting,
                      .distortion = draw.distortion,
                      .erosion_edge = draw.erosion_edge,
                      .filter = draw.filter,
                      .cull = draw.cull,
                      .fog = draw.fog};
    set_wrap(material, draw);
    return material;
}

/// The smallest that holds what the particles need.
Layout layout_of(const Draw& draw) {
    if (draw.type == DrawType::mesh) return Layout::mesh;
    if (is_strip(draw.type)) return Layout::ribbon;
    const Draw plain;
    const bool in_view_plane = facing_of(draw) <= Facing::velocity && draw.angles == plain.angles;
    const bool still = !draw.flipbook && !moves_texture(draw) && draw.erosion == plain.erosion;
    return in_view_plane && still ? Layout::billboard : Layout::sprite;
}

Phase phase_of(const Draw& draw, const Material& material) {
    if (draw.type == DrawType::light) return Phase::lights;
    if (material.distortion > 0) return Phase::distorting;
    if (draw.order == Order::depth) return Phase::by_depth;
    return material.solid ? Phase::solid : Phase::as_listed;
}

// Added light is the blend `alpha` with an alpha of 0, unless the material needs the alpha.
std::uint64_t batch_key(const Style& style, const Draw& draw, const CompiledMaterial* layers) {
    const Material& m = style.material;
    const bool as_alpha = style.blend == blend::add && !m.solid && m.distortion == 0 &&
                          (layers == nullptr || !layers->own_tint) && draw.material.name.empty();
    const Blend blend = as_alpha ? blend::alpha : style.blend;
    std::uint64_t key = combine(style.texture.id, style.mesh.id);
    const auto join = [&](auto... parts) {
        ((key = combine(key, static_cast<std::uint64_t>(parts))), ...);
    };
    join(style.layout, style.size_unit, blend.source, blend.destination, blend.premultiply);
    join(m.disc, m.repeat, m.solid, m.rounded, m.filter, m.mirror, m.clamp_u, m.clamp_v, m.cull);
    for (const float part : {m.softness, m.lighting, m.distortion, m.erosion_edge, m.fog})
        join(std::bit_cast<std::uint32_t>(part));
    if (layers == nullptr) return key;
    join(layers->code_id);
    for (const auto& [texture, s] : layers->textures)
        join(texture.id, s.repeat, s.mirror, s.clamp_u, s.clamp_v);
    return key;
}

} // namespace

bool commutes(const Blend& blend) {
    const bool own_weight = blend.source <= BlendFactor::one_minus_source_alpha;
    return (own_weight && blend.destination == BlendFactor::one) || blend == blend::multiply ||
           blend == blend::screen;
}

bool shows_order(const Emitter& emitter) {
    bool shows = false;
    for_each_section(emitter, [&](const Draw& draw, Section /*section*/) {
        shows = shows || draw.type == DrawType::ribbon || draw.order != Order::oldest_first ||
                (draw.type != DrawType::light && !commutes(draw.blend));
    });
    return shows && emitter.draw.type != DrawType::none;
}

std::string_view default_texture(const Draw& draw) {
    if (draw.type == DrawType::disc) return "builtin:disc";
    if (draw.type == DrawType::mesh || has_layer_that(&LayerType::has_outline, draw))
        return "builtin:white";
    return is_strip(draw.type) ? "builtin:beam" : "builtin:soft";
}

std::string_view texture_of(const Draw& draw) {
    const bool is_named =
        draw.texture != Draw{}.texture || (draw.keeps_soft_texture && draw.type != DrawType::disc);
    return is_named ? draw.texture : default_texture(draw);
}

void Style::set_extras(std::shared_ptr<const Extras> planned) {
    extras = std::move(planned);
    extra_words = extras->words;
    batch_key = combine(batch_key, extras->host_material);
    for (const VertexAttribute& each : extras->attributes) {
        batch_key = combine(combine(batch_key, each.name),
                            static_cast<std::uint64_t>(each.kind) << 8U | each.parts);
    }
}

std::size_t Style::control_values() const {
    if (type == DrawType::trail) return control_point::places + std::size_t{3} * trail_points;
    return type == DrawType::beam ? control_point::beam_count : control_point::ribbon_count;
}

Style style_of(const Draw& draw, const std::filesystem::path& folder,
               const CompiledMaterial* material) {
    Style style{.type = draw.type,
                .facing = facing_of(draw),
                .texture = {asset_source(texture_of(draw), folder)},
                .blend = draw.blend,
                .material = material_of(draw, material),
                .layer = draw.layer,
                .tile_length = draw.ribbon.tile_length,
                .trail_points = draw.type == DrawType::trail ? draw.ribbon.points : 0,
                .subdivisions = draw.ribbon.subdivisions,
                .segments = draw.beam.segments,
                .branches = draw.beam.branches,
                .measures_ribbons =
                    draw.type == DrawType::ribbon && draw.ribbon.anchor == TextureAnchor::ground,
                .runs_out = runs_out(draw)};
    style.texture.id = source_id(style.texture.source);
    if (draw.type == DrawType::mesh) style.mesh.source = asset_source(mesh_name(draw), folder);
    style.mesh.id = source_id(style.mesh.source);
    style.layout = layout_of(draw);
    if (style.layout == Layout::billboard && is_centred(draw)) style.size_unit = draw.size_unit;
    style.batch_key = batch_key(style, draw, material);

    style.phase = phase_of(draw, style.material);
    style.newest_first = draw.order == Order::newest_first;
    return style;
}

} // namespace motes::detail
