#include "core/effect/validate_draw.hpp"

#include "core/effect/condition.hpp"
#include "core/effect/draw_sections.hpp"
#include "core/effect/members.hpp"
#include "core/effect/mesh_shape.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/validate_text.hpp"

#include <fmt/format.h>

namespace motes::detail {
namespace {

Finding refuse_idle(std::string_view field, std::string_view needs) {
    return refuse_name(field, fmt::format("{} needs {}", quote(field), needs));
}

/// The first field of a `Draw`, or of a section in it, that is changed and does nothing.
template <Tabled Struct>
Finding first_idle(const Struct& section, const Draw& draw) {
    static const auto plain = defaults<Struct>();
    Finding found;
    for_each_member<Struct>([&](const Field& field, auto member) {
        if (found || section.*member == plain.*member) return;
        std::string_view needs;
        if constexpr (std::is_same_v<Struct, Draw>) needs = need_of_type(draw.type, field);
        const Condition* condition = field.when;
        if (needs.empty() && condition != nullptr && condition->enforced &&
            !condition->holds({.draw = &draw}))
            needs = condition->needs;
        if (!needs.empty()) found = refuse_idle(field.name, needs);
    });
    return found;
}

Finding validate_flipbook(const Flipbook& book, const Draw& draw) {
    const bool grid = book.atlas.empty();
    const std::size_t cells = grid ? std::size_t{book.columns} * book.rows : book.atlas.size();
    if (book.frames <= cells) return first_idle(book, draw);
    return within("frames", refuse(fmt::format("'frames' is {}, and the {} has only {}",
                                               *book.frames, grid ? "grid" : "atlas", cells)));
}

/// The fields of which only some values need others.
Finding validate_combinations(const Draw& draw) {
    const Facing facing = facing_of(draw);
    if (is_strip(draw.type) && (facing == Facing::velocity || facing == Facing::fixed))
        return refuse_idle("facing", "to be 'camera', 'axis' or 'flat' for a ribbon or a trail");
    if (draw.flipbook && draw.ribbon.tile_length > 0 &&
        (draw.flipbook->columns != 1 || !draw.flipbook->atlas.empty())) {
        return refuse_idle("flipbook",
                           "a grid of one column, for its frames to repeat at a 'tile_length'");
    }
    if (draw.wrap.value_or(Wrap::clamp) != Wrap::clamp && !when::may_wrap.holds({.draw = &draw}))
        return refuse_idle("wrap", when::may_wrap.needs);
    return {};
}

Finding validate_sections(const Draw& draw) {
    if (auto found = validate_mesh_shape(draw)) return found;
    const DrawMaterial& material = draw.material;
    if (auto found = validate_line(material.name, "name", limits::name_bytes))
        return within("material.name", std::move(found));
    if (auto found = within("material", first_idle(material, draw))) return found;
    if (auto found = within("beam", first_idle(draw.beam, draw))) return found;
    return within("ribbon", first_idle(draw.ribbon, draw));
}

} // namespace

Facing facing_of(const Draw& draw) {
    return draw.facing.value_or(draw.type == DrawType::mesh ? Facing::fixed : Facing::camera);
}

std::string_view need_of_type(DrawType type, const Field& field) {
    if (&field == &fields::draw_type) return {};
    if (type == DrawType::none) return "another type than 'none'";
    const bool suits_light = &field == &fields::draw_width || &field == &fields::draw_layer;
    return type != DrawType::light || suits_light ? "" : "another type than 'light'";
}

std::uint32_t frame_count(const Flipbook& flipbook) {
    const auto listed = static_cast<std::uint32_t>(flipbook.atlas.size());
    return flipbook.frames.value_or(listed != 0 ? listed : flipbook.columns * flipbook.rows);
}

Finding validate_draw(const Draw& draw) {
    Finding of_textures;
    for_each_texture(draw, [&](const std::string& name, const std::string& path) {
        if (!of_textures) of_textures = within(path, validate_texture(name));
    });
    if (of_textures) return of_textures;
    if (draw.type == DrawType::mesh || !draw.mesh.empty()) {
        if (auto found = within("mesh", validate_mesh(draw.mesh))) return found;
    }
    if (draw.flipbook) {
        if (auto found = within("flipbook", validate_flipbook(*draw.flipbook, draw))) return found;
    }
    // An emitter is hidden by changing its type alone.
    if (draw.type == DrawType::none) return {};
    if (auto found = first_idle(draw, draw)) return found;
    if (auto found = validate_combinations(draw)) return found;
    return validate_sections(draw);
}

Finding validate_head(const Emitter& emitter) {
    if (!emitter.head || !is_strip(emitter.head->type)) return {};
    return within("head.type", refuse("a 'head' cannot be a strip; put the strip in 'draw', and "
                                      "what is at its front in 'head'"));
}

} // namespace motes::detail
