#include "effect/validate_draw.hpp"

#include "effect/draw_sections.hpp"
#include "effect/members.hpp"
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
        {"run_out", ribbon.run_out, type == DrawType::trail, "the type 'trail'"},
        {"anchor", ribbon.anchor != plain.anchor, ribbon.tile_length > 0 && type != DrawType::beam,
         "a 'tile_length', on a ribbon or a trail"},
    });
}

Finding validate_beam(const Beam& beam) {
    const Beam plain;
    const bool forks = beam.branches > 0;
    return first_unmet({
        {"jitter_rate", beam.jitter_rate != plain.jitter_rate, beam.jitter != plain.jitter || forks,
         "a 'jitter' or 'branches'"},
        {"branch_length", beam.branch_length != plain.branch_length, forks, "'branches'"},
        {"branch_angle", beam.branch_angle != plain.branch_angle, forks, "'branches'"},
        {"branch_width", beam.branch_width != plain.branch_width, forks, "'branches'"},
    });
}

Finding validate_material(const DrawMaterial& material) {
    if (auto found = within("name", validate_line(material.name, "name", limits::name_bytes)))
        return found;
    const bool has_reader = material.color || !material.layers.empty();
    constexpr std::string_view reader = "a 'color' or 'layers' to read them";
    return first_unmet({
        {"textures", !material.textures.empty(), has_reader, reader},
        {"variables", !material.variables.empty(), has_reader, reader},
    });
}

/// A light has only a size and a colour.
Finding validate_light(const Draw& draw) {
    Finding found;
    const Draw plain{.type = DrawType::light, .width = draw.width, .layer = draw.layer};
    for_each_member<Draw>([&](const Field& field, auto member) {
        if (!found)
            found = first_unmet(
                {{field.name, draw.*member != plain.*member, false, "another type than 'light'"}});
    });
    return found;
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
        {"flipbook", draw.flipbook.has_value(), textured, "another type than 'disc'"},
        {"flipbook", draw.flipbook && draw.ribbon.tile_length > 0,
         draw.flipbook && draw.flipbook->columns == 1 && draw.flipbook->atlas.empty(),
         "a grid of one column, for its frames to repeat at a 'tile_length'"},
        {"beam", draw.beam != plain.beam, draw.type == DrawType::beam, R"("type": "beam")"},
        {"allow_roll", !draw.allow_roll, facing == Facing::camera && !strip,
         R"(a particle with "facing": "camera")"},
        {"cull", draw.cull != plain.cull,
         !strip && (mesh || facing > Facing::axis || draw.angles != plain.angles),
         "a mesh, 'angles', or the 'facing' 'flat' or 'fixed'"},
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
    Finding of_textures;
    for_each_texture(draw, [&](const std::string& name, const std::string& path) {
        if (!of_textures) of_textures = within(path, validate_texture(name));
    });
    if (of_textures) return of_textures;
    if (draw.type == DrawType::mesh || !draw.mesh.empty()) {
        if (auto found = within("mesh", validate_mesh(draw.mesh))) return found;
    }
    if (draw.flipbook) {
        if (auto found = within("flipbook", validate_flipbook(*draw.flipbook))) return found;
    }
    // An emitter is hidden by changing its type alone.
    if (draw.type == DrawType::none) return {};
    if (draw.type == DrawType::light) return validate_light(draw);
    if (auto found = validate_needs(draw)) return found;
    if (auto found = validate_mesh_shape(draw)) return found;
    if (auto found = within("material", validate_material(draw.material))) return found;
    if (auto found = within("beam", validate_beam(draw.beam))) return found;
    return within("ribbon", validate_ribbon(draw.ribbon, draw.type));
}

Finding validate_head(const Emitter& emitter) {
    if (!emitter.head || !is_strip(emitter.head->type)) return {};
    return within("head.type", refuse("a 'head' cannot be a strip; put the strip in 'draw', and "
                                      "what is at its front in 'head'"));
}

} // namespace motes::detail
