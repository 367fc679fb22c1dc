#pragma once

#include "core/effect/fields.hpp"
#include "core/effect/mesh_shape_fields.hpp"

#include <motes/effect.hpp>
#include <motes/mesh.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

// The tables that join the fields of the file to the members of the public structs. A new field is
// a member, a `Field` and a line here: reading, writing, validation, the schema and the reference
// page follow.
namespace motes::detail {

template <class Struct, class Type>
struct Member {
    constexpr Member(const Field& described, Type Struct::* member)
        : field(&described), pointer(member) {}

    const Field* field;
    Type Struct::* pointer;
};

template <class Struct>
struct Table;

template <>
struct Table<Effect> {
    static constexpr std::string_view noun = "effect";
    static constexpr std::tuple members{
        Member{fields::description, &Effect::description},
        Member{fields::dimensions, &Effect::dimensions},
        Member{fields::parameters, &Effect::parameters},
        Member{fields::colliders, &Effect::colliders},
        Member{fields::emitters, &Effect::emitters},
    };
};

template <>
struct Table<Emitter> {
    static constexpr std::string_view noun = "emitter";
    static constexpr std::tuple members{
        Member{fields::name, &Emitter::name},
        Member{fields::enabled, &Emitter::enabled},
        Member{fields::effect, &Emitter::effect},
        Member{fields::effect_parameters, &Emitter::parameters},
        Member{fields::transform, &Emitter::transform},
        Member{fields::capacity, &Emitter::capacity},
        Member{fields::delay, &Emitter::delay},
        Member{fields::duration, &Emitter::duration},
        Member{fields::loop, &Emitter::loop},
        Member{fields::prewarm, &Emitter::prewarm},
        Member{fields::fade_out, &Emitter::fade_out},
        Member{fields::time_scale, &Emitter::time_scale},
        Member{fields::space, &Emitter::space},
        Member{fields::external_forces, &Emitter::external_forces},
        Member{fields::emit, &Emitter::emit},
        Member{fields::shape, &Emitter::shape},
        Member{fields::start, &Emitter::start},
        Member{fields::update, &Emitter::update},
        Member{fields::over_life, &Emitter::over_life},
        Member{fields::on, &Emitter::on},
        Member{fields::report, &Emitter::report},
        Member{fields::draw, &Emitter::draw},
        Member{fields::head, &Emitter::head},
    };
};

template <>
struct Table<EmitterTransform> {
    static constexpr std::string_view noun = "transform";
    static constexpr std::tuple members{
        Member{fields::transform_position, &EmitterTransform::position},
        Member{fields::transform_rotation, &EmitterTransform::rotation},
        Member{fields::transform_scale, &EmitterTransform::scale},
    };
};

template <>
struct Table<Emit> {
    static constexpr std::string_view noun = "'emit' section";
    static constexpr std::tuple members{
        Member{fields::emit_rate, &Emit::rate},
        Member{fields::emit_per_distance, &Emit::per_distance},
        Member{fields::emit_bursts, &Emit::bursts},
        Member{fields::emit_min_detail, &Emit::min_detail},
    };
};

template <>
struct Table<Burst> {
    static constexpr std::string_view noun = "burst";
    static constexpr std::tuple members{
        Member{fields::burst_time, &Burst::time},
        Member{fields::burst_count, &Burst::count},
        Member{fields::burst_every, &Burst::every},
        Member{fields::burst_times, &Burst::times},
        Member{fields::burst_duration, &Burst::duration},
        Member{fields::burst_jitter, &Burst::jitter},
    };
};

template <>
struct Table<Start> {
    static constexpr std::string_view noun = "'start' section";
    static constexpr std::tuple members{
        Member{fields::start_life, &Start::life},
        Member{fields::start_position, &Start::position},
        Member{fields::start_direction, &Start::direction},
        Member{fields::start_spread, &Start::spread},
        Member{fields::start_vertical_spread, &Start::vertical_spread},
        Member{fields::start_speed, &Start::speed},
        Member{fields::start_velocity, &Start::velocity},
        Member{fields::start_inherit_velocity, &Start::inherit_velocity},
        Member{fields::start_size, &Start::size},
        Member{fields::start_rotation, &Start::rotation},
        Member{fields::start_spin, &Start::spin},
        Member{fields::start_color, &Start::color},
        Member{fields::start_attributes, &Start::attributes},
    };
};

template <>
struct Table<OverLife> {
    static constexpr std::string_view noun = "'over_life' section";
    static constexpr std::tuple members{
        Member{fields::over_life_size, &OverLife::size},
        Member{fields::over_life_color, &OverLife::color},
        Member{fields::over_life_alpha, &OverLife::alpha},
        Member{fields::over_life_spin, &OverLife::spin},
        Member{fields::over_life_rotation, &OverLife::rotation},
    };
};

template <>
struct Table<Rule> {
    static constexpr std::string_view noun = "rule";
    static constexpr std::tuple members{
        Member{fields::rule_event, &Rule::event},
        Member{fields::rule_spawn, &Rule::spawn},
        Member{fields::rule_count, &Rule::count},
        Member{fields::rule_rate, &Rule::rate},
        Member{fields::rule_per_distance, &Rule::per_distance},
        Member{fields::rule_inherit_velocity, &Rule::inherit_velocity},
        Member{fields::rule_inherit_color, &Rule::inherit_color},
        Member{fields::rule_inherit_size, &Rule::inherit_size},
        Member{fields::rule_along_normal, &Rule::along_normal},
        Member{fields::rule_follow, &Rule::follow},
    };
};

template <>
struct Table<Report> {
    static constexpr std::string_view noun = "'report' section";
    static constexpr std::tuple members{
        Member{fields::report_birth, &Report::birth},
        Member{fields::report_death, &Report::death},
    };
};

template <>
struct Table<Draw> {
    static constexpr std::string_view noun = "'draw' section";
    static constexpr std::tuple members{
        Member{fields::draw_type, &Draw::type},
        Member{fields::draw_texture, &Draw::texture},
        Member{fields::draw_filter, &Draw::filter},
        Member{fields::draw_wrap, &Draw::wrap},
        Member{fields::draw_mesh, &Draw::mesh},
        Member{fields::draw_mesh_shape, &Draw::mesh_shape},
        Member{fields::draw_blend, &Draw::blend},
        Member{fields::draw_additive, &Draw::additive},
        Member{fields::draw_size_unit, &Draw::size_unit},
        Member{fields::draw_aspect, &Draw::aspect},
        Member{fields::draw_width, &Draw::width},
        Member{fields::draw_height, &Draw::height},
        Member{fields::draw_depth, &Draw::depth},
        Member{fields::draw_pivot, &Draw::pivot},
        Member{fields::draw_facing, &Draw::facing},
        Member{fields::draw_axis, &Draw::axis},
        Member{fields::draw_angles, &Draw::angles},
        Member{fields::draw_rotation_order, &Draw::rotation_order},
        Member{fields::draw_front, &Draw::front},
        Member{fields::draw_stretch, &Draw::stretch},
        Member{fields::draw_ribbon, &Draw::ribbon},
        Member{fields::draw_flipbook, &Draw::flipbook},
        Member{fields::draw_scroll, &Draw::scroll},
        Member{fields::draw_tiles, &Draw::tiles},
        Member{fields::draw_erosion, &Draw::erosion},
        Member{fields::draw_erosion_edge, &Draw::erosion_edge},
        Member{fields::draw_softness, &Draw::softness},
        Member{fields::draw_lighting, &Draw::lighting},
        Member{fields::draw_distortion, &Draw::distortion},
        Member{fields::draw_solid, &Draw::solid},
        Member{fields::draw_layer, &Draw::layer},
        Member{fields::draw_order, &Draw::order},
        Member{fields::draw_allow_roll, &Draw::allow_roll},
        Member{fields::draw_min_pixels, &Draw::min_pixels},
        Member{fields::draw_max_pixels, &Draw::max_pixels},
        Member{fields::draw_fog, &Draw::fog},
        Member{fields::draw_cull, &Draw::cull},
        Member{fields::draw_beam, &Draw::beam},
        Member{fields::draw_material, &Draw::material},
    };
};

template <>
struct Table<Ribbon> {
    static constexpr std::string_view noun = "'ribbon' section";
    static constexpr std::tuple members{
        Member{fields::ribbon_width, &Ribbon::width},
        Member{fields::ribbon_color, &Ribbon::color},
        Member{fields::ribbon_tile_length, &Ribbon::tile_length},
        Member{fields::ribbon_strand, &Ribbon::strand},
        Member{fields::ribbon_seconds, &Ribbon::seconds},
        Member{fields::ribbon_points, &Ribbon::points},
        Member{fields::ribbon_subdivisions, &Ribbon::subdivisions},
        Member{fields::ribbon_anchor, &Ribbon::anchor},
        Member{fields::ribbon_run_out, &Ribbon::run_out},
    };
};

template <>
struct Table<Beam> {
    static constexpr std::string_view noun = "'beam' section";
    static constexpr std::tuple members{
        Member{fields::beam_from, &Beam::from},
        Member{fields::beam_to, &Beam::to},
        Member{fields::beam_world, &Beam::world},
        Member{fields::beam_segments, &Beam::segments},
        Member{fields::beam_sag, &Beam::sag},
        Member{fields::beam_jitter, &Beam::jitter},
        Member{fields::beam_jitter_rate, &Beam::jitter_rate},
        Member{fields::beam_branches, &Beam::branches},
        Member{fields::beam_branch_length, &Beam::branch_length},
        Member{fields::beam_branch_angle, &Beam::branch_angle},
        Member{fields::beam_branch_width, &Beam::branch_width},
    };
};

template <>
struct Table<DrawMaterial> {
    static constexpr std::string_view noun = "'material' section";
    static constexpr std::tuple members{
        Member{fields::material_textures, &DrawMaterial::textures},
        Member{fields::material_variables, &DrawMaterial::variables},
        Member{fields::material_color, &DrawMaterial::color},
        Member{fields::material_layers, &DrawMaterial::layers},
        Member{fields::material_name, &DrawMaterial::name},
        Member{fields::material_attributes, &DrawMaterial::attributes},
    };
};

template <>
struct Table<MaterialAttribute> {
    static constexpr std::string_view noun = "attribute";
    static constexpr std::tuple members{
        Member{fields::attribute_name, &MaterialAttribute::name},
        Member{fields::attribute_value, &MaterialAttribute::value},
        Member{fields::attribute_kind, &MaterialAttribute::kind},
    };
};

template <>
struct Table<Flipbook> {
    static constexpr std::string_view noun = "flipbook";
    static constexpr std::tuple members{
        Member{fields::flipbook_columns, &Flipbook::columns},
        Member{fields::flipbook_rows, &Flipbook::rows},
        Member{fields::flipbook_frames, &Flipbook::frames},
        Member{fields::flipbook_atlas, &Flipbook::atlas},
        Member{fields::flipbook_play, &Flipbook::play},
        Member{fields::flipbook_rate, &Flipbook::rate},
        Member{fields::flipbook_cycles, &Flipbook::cycles},
        Member{fields::flipbook_start, &Flipbook::start},
        Member{fields::flipbook_loop, &Flipbook::loop},
        Member{fields::flipbook_blend, &Flipbook::blend},
    };
};

template <>
struct Table<TextureRect> {
    static constexpr std::string_view noun = "frame";
    static constexpr std::tuple members{
        Member{fields::frame_x, &TextureRect::x},
        Member{fields::frame_y, &TextureRect::y},
        Member{fields::frame_width, &TextureRect::width},
        Member{fields::frame_height, &TextureRect::height},
    };
};

template <>
struct Table<MeshShape> {
    static constexpr std::string_view noun = "'mesh_shape' section";
    static constexpr std::tuple members{
        Member{fields::mesh_arc, &MeshShape::arc},
        Member{fields::mesh_segments, &MeshShape::segments},
        Member{fields::mesh_inner_radius, &MeshShape::inner_radius},
        Member{fields::mesh_top_radius, &MeshShape::top_radius},
        Member{fields::mesh_bottom_radius, &MeshShape::bottom_radius},
        Member{fields::mesh_edge_fade, &MeshShape::edge_fade},
        Member{fields::mesh_inner_fade, &MeshShape::inner_fade},
        Member{fields::mesh_outer_fade, &MeshShape::outer_fade},
        Member{fields::mesh_top_fade, &MeshShape::top_fade},
        Member{fields::mesh_bottom_fade, &MeshShape::bottom_fade},
        Member{fields::mesh_start_fade, &MeshShape::start_fade},
        Member{fields::mesh_end_fade, &MeshShape::end_fade},
    };
};

template <>
struct Table<Blend> {
    static constexpr std::string_view noun = "blend";
    static constexpr std::tuple members{
        Member{fields::blend_source, &Blend::source},
        Member{fields::blend_destination, &Blend::destination},
        Member{fields::blend_premultiply, &Blend::premultiply},
    };
};

/// The blends of `fields::blends`, in the same order.
inline constexpr std::array<Blend, fields::blends.size()> named_blends{
    blend::alpha, blend::add, blend::multiply, blend::screen};

[[nodiscard]] constexpr std::optional<std::string_view> blend_name(const Blend& blend) {
    for (std::size_t i = 0; i < named_blends.size(); ++i) {
        if (named_blends[i] == blend) return fields::blends[i];
    }
    return std::nullopt;
}

template <class Struct>
concept Tabled = requires { Table<Struct>::members; };

/// What an object of the file holds in the fields that it leaves out.
template <Tabled Struct>
Struct defaults() {
    // Factors that are spelt out mean what they mean in OpenGL, with nothing else done.
    if constexpr (std::is_same_v<Struct, Blend>) return {.premultiply = false};
    // With braces, GCC 12 destroys members that it has not made if one of them throws.
    Struct plain;
    return plain;
}

/// Calls `visit(field, pointer_to_member)` for each field, in the order of the file.
template <Tabled Struct, class Visit>
void for_each_member(Visit visit) {
    std::apply([&](auto... member) { (visit(*member.field, member.pointer), ...); },
               Table<Struct>::members);
}

template <Tabled Struct>
std::vector<std::string_view> member_names() {
    std::vector<std::string_view> names;
    for_each_member<Struct>([&](const Field& field, auto) { names.push_back(field.name); });
    return names;
}

} // namespace motes::detail
