#include "effect/validate_draw.hpp"

#include "effect/mesh_shape.hpp"
#include "effect/suggest.hpp"
#include "effect/validate_text.hpp"

#include <fmt/format.h>

#include <initializer_list>

namespace motes::detail {
namespace {

/// A field that has an effect only with others.
struct Need {
    std::string_view field;
    bool given;
    bool met;
    std::string_view what;
};

Finding first_unmet(std::initializer_list<Need> needs) {
    for (const Need& need : needs) {
        if (!need.given || need.met) continue;
        return refuse_name(need.field, fmt::format("{} needs {}", quote(need.field), need.what));
    }
    return {};
}

Finding validate_flipbook(const Flipbook& book) {
    const Flipbook plain;
    const bool grid = book.atlas.empty();
    const std::size_t cells = grid ? std::size_t{book.columns} * book.rows : book.atlas.size();
    if (book.frames > cells) {
        return within("frames", refuse(fmt::format("'frames' is {}, and the {} has only {}",
                                                   *book.frames, grid ? "grid" : "atlas", cells)));
    }
    return first_unmet({
        {"columns", book.columns != 1, grid, "a grid, and this flipbook has an 'atlas'"},
        {"rows", book.rows != 1, grid, "a grid, and this flipbook has an 'atlas'"},
        {"rate", book.rate != plain.rate, book.play == Playback::rate, R"("play": "rate")"},
        {"cycles", book.cycles != plain.cycles, book.play == Playback::life, R"("play": "life")"},
    });
}

Finding validate_ribbon(const Ribbon& ribbon, DrawType type) {
    const Ribbon plain;
    return first_unmet({
        {"strand", ribbon.strand != plain.strand, type == DrawType::ribbon, "the type 'ribbon'"},
        {"seconds", ribbon.seconds != plain.seconds, type == DrawType::trail, "the type 'trail'"},
        {"points", ribbon.points != plain.points, type == DrawType::trail, "the type 'trail'"},
    });
}

Finding validate_needs(const Draw& draw) {
    const Draw plain;
    const Facing facing = facing_of(draw);
    const bool strip = is_strip(draw.type);
    const bool mesh = draw.type == DrawType::mesh;
    const bool textured = draw.type != DrawType::disc;
    const bool whole = textured && !draw.flipbook;
    constexpr std::string_view no_strip = "a billboard, a disc or a mesh";
    constexpr std::string_view whole_texture = "a whole texture, and so no flipbook and no disc";
    return first_unmet({
        {"texture", draw.texture != plain.texture, textured, "another type than 'disc'"},
        {"mesh", !draw.mesh.empty(), mesh, R"("type": "mesh")"},
        {"depth", draw.depth != plain.depth, mesh, R"("type": "mesh")"},
        {"ribbon", draw.ribbon != plain.ribbon, strip, "the type 'ribbon' or 'trail'"},
        {"aspect", draw.aspect != plain.aspect, !strip, no_strip},
        {"height", draw.height != plain.height, !strip, no_strip},
        {"pivot", draw.pivot != plain.pivot, !strip, no_strip},
        {"angles", draw.angles != plain.angles, !strip, no_strip},
        {"facing", facing == Facing::velocity || facing == Facing::fixed, !strip,
         "to be 'camera', 'axis' or 'flat' for a ribbon or a trail"},
        {"stretch", draw.stretch != plain.stretch, facing == Facing::velocity,
         R"("facing": "velocity")"},
        {"axis", draw.axis != plain.axis, facing > Facing::velocity,
         "the 'facing' 'axis', 'flat' or 'fixed'"},
        {"flipbook", draw.flipbook.has_value(), textured && !strip, "a billboard or a mesh"},
        {"scroll", draw.scroll != plain.scroll, whole, whole_texture},
        {"tiles", draw.tiles != plain.tiles, whole, whole_texture},
        {"filter", draw.filter != plain.filter, textured, "another type than 'disc'"},
        {"wrap", draw.wrap.value_or(Wrap::clamp) != Wrap::clamp, whole, whole_texture},
        {"additive", draw.additive != plain.additive, draw.blend == blend::alpha,
         "the blend 'alpha'"},
    });
}

} // namespace

Facing facing_of(const Draw& draw) {
    return draw.facing.value_or(draw.type == DrawType::mesh ? Facing::fixed : Facing::camera);
}

std::uint32_t frame_count(const Flipbook& flipbook) {
    const auto listed = static_cast<std::uint32_t>(flipbook.atlas.size());
    return flipbook.frames.value_or(listed != 0 ? listed : flipbook.columns * flipbook.rows);
}

Finding validate_draw(const Draw& draw) {
    if (auto found = within("texture", validate_texture(draw.texture))) return found;
    if (draw.type == DrawType::mesh || !draw.mesh.empty()) {
        if (auto found = within("mesh", validate_mesh(draw.mesh))) return found;
    }
    if (draw.flipbook) {
        if (auto found = within("flipbook", validate_flipbook(*draw.flipbook))) return found;
    }
    // An emitter is hidden by changing its type alone.
    if (draw.type == DrawType::none) return {};
    if (auto found = validate_needs(draw)) return found;
    if (auto found = validate_mesh_shape(draw)) return found;
    return within("ribbon", validate_ribbon(draw.ribbon, draw.type));
}

} // namespace motes::detail
