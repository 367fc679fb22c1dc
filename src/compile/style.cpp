#include "compile/style.hpp"

#include "effect/asset.hpp"
#include "effect/mesh_shape.hpp"
#include "effect/validate_draw.hpp"
#include "program/hashing.hpp"

#include <algorithm>
#include <bit>

namespace motes::detail {
namespace {

/// Whether drawing two particles in either order gives the same picture.
bool commutes(const Blend& blend) {
    const bool own_weight = blend.source <= BlendFactor::one_minus_source_alpha;
    return (own_weight && blend.destination == BlendFactor::one) || blend == blend::multiply ||
           blend == blend::screen;
}

std::string_view texture_of(const Draw& draw) {
    if (draw.texture != Draw{}.texture) return draw.texture;
    if (draw.type == DrawType::disc) return "builtin:disc";
    if (draw.type == DrawType::mesh) return "builtin:white";
    return is_strip(draw.type) ? "builtin:beam" : std::string_view(draw.texture);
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

Material material_of(const Draw& draw) {
    const bool mesh = draw.type == DrawType::mesh;
    const bool ball = !mesh && !is_strip(draw.type) && facing_of(draw) < Facing::flat;
    Material material{
        .disc = draw.type == DrawType::disc,
        .solid = draw.distortion == 0 &&
                 draw.solid.value_or(mesh && draw.blend == blend::alpha && !has_faded_edge(draw)),
        .rounded = draw.lighting > 0 && ball,
        .softness = draw.softness,
        .lighting = draw.lighting,
        .distortion = draw.distortion,
        .erosion_edge = draw.erosion_edge,
        .filter = draw.filter};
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
    if (material.distortion > 0) return Phase::distorting;
    if (draw.order == Order::depth) return Phase::by_depth;
    return material.solid ? Phase::solid : Phase::as_listed;
}

// Added light is the blend `alpha` with an alpha of 0, unless the material needs the alpha.
std::uint64_t batch_key(const Style& style) {
    const Material& m = style.material;
    const bool as_alpha = style.blend == blend::add && !m.solid && m.distortion == 0;
    const Blend blend = as_alpha ? blend::alpha : style.blend;
    std::uint64_t key = combine(style.texture.id, style.mesh.id);
    const auto join = [&](auto... parts) {
        ((key = combine(key, static_cast<std::uint64_t>(parts))), ...);
    };
    join(style.layout, style.size_unit, blend.source, blend.destination, blend.premultiply);
    join(m.disc, m.repeat, m.solid, m.rounded, m.filter, m.mirror, m.clamp_u, m.clamp_v);
    for (const float part : {m.softness, m.lighting, m.distortion, m.erosion_edge})
        join(std::bit_cast<std::uint32_t>(part));
    return key;
}

} // namespace

bool shows_order(const Draw& draw) {
    if (draw.type == DrawType::none) return false;
    return !commutes(draw.blend) || draw.type == DrawType::ribbon ||
           draw.order != Order::oldest_first;
}

Style style_of(const Draw& draw, const std::filesystem::path& folder) {
    Style style{.type = draw.type,
                .facing = facing_of(draw),
                .texture = {asset_source(texture_of(draw), folder)},
                .blend = draw.blend,
                .material = material_of(draw),
                .layer = draw.layer,
                .tile_length = draw.ribbon.tile_length,
                .trail_points = draw.type == DrawType::trail ? draw.ribbon.points : 0};
    style.texture.id = source_id(style.texture.source);
    if (draw.type == DrawType::mesh) style.mesh.source = asset_source(mesh_name(draw), folder);
    style.mesh.id = source_id(style.mesh.source);
    style.layout = layout_of(draw);
    if (style.layout == Layout::billboard && is_centred(draw)) style.size_unit = draw.size_unit;
    style.batch_key = batch_key(style);

    style.phase = phase_of(draw, style.material);
    style.newest_first = draw.order == Order::newest_first;
    return style;
}

} // namespace motes::detail
