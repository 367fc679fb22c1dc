#include "core/effect/conditions.hpp"

#include "core/effect/condition.hpp"
#include "core/effect/mesh_shape.hpp"
#include "core/effect/validate_draw.hpp"

#include <algorithm>

namespace motes::detail {

bool Surroundings::gives(std::string_view setting) const {
    return std::ranges::count(settings, setting, &NamedValue::name) != 0;
}

bool Surroundings::has(std::string_view setting, const Value& value) const {
    const auto found = std::ranges::find(settings, setting, &NamedValue::name);
    return found != settings.end() && found->value == value;
}

namespace when {
namespace {

using At = const Surroundings&;

bool has_whole_texture(At at) {
    return at.draw->type != DrawType::disc && !at.draw->flipbook;
}

bool shows_both_sides(At at) {
    const Draw& draw = *at.draw;
    return !is_strip(draw.type) && (draw.type == DrawType::mesh || facing_of(draw) > Facing::axis ||
                                    draw.angles != Value(0, 0, 0));
}

constexpr std::string_view a_whole_texture = "a whole texture, and so no flipbook and no disc";
constexpr bool enforced = true;

} // namespace

const Condition in_3d{[](At at) { return at.effect->dimensions == 3; }, "a 3D effect"};
const Condition entry{[](At at) { return !at.emitter->effect.empty(); }, "an 'effect'"};
const Condition emitter{[](At at) { return at.emitter->effect.empty(); },
                        "an emitter, and this entry stands for an 'effect'"};
const Condition world_space{[](At at) { return at.emitter->space == Space::world; },
                            R"("space": "world")"};
const Condition spinning{
    [](At at) { return at.emitter->start.spin != Value(0) || !at.emitter->update.empty(); },
    "a 'spin' in 'start'"};
const Condition repeating{[](At at) { return at.burst->every.has_value(); }, "'every'"};
const Condition single_burst{[](At at) { return !at.burst->every; }, "no 'every'"};
const Condition lasting_burst{[](At at) { return at.burst->duration > 0; }, "a 'duration'"};

const Condition in_flight{[](At at) { return at.rule->event == Trigger::flight; },
                          "the event 'flight'"};
const Condition at_event{[](At at) { return at.rule->event != Trigger::flight; },
                         "another event than 'flight'"};

const Condition textured{[](At at) { return at.draw->type != DrawType::disc; },
                         "another type than 'disc'", enforced};
const Condition whole_texture{has_whole_texture, a_whole_texture, enforced};
const Condition may_wrap{has_whole_texture, a_whole_texture};
const Condition mesh{[](At at) { return at.draw->type == DrawType::mesh; }, R"("type": "mesh")",
                     enforced};
const Condition no_strip{[](At at) { return !is_strip(at.draw->type); },
                         "a billboard, a disc or a mesh", enforced};
const Condition strip{[](At at) { return is_strip(at.draw->type); }, "the type 'ribbon' or 'trail'",
                      enforced};
const Condition beam{[](At at) { return at.draw->type == DrawType::beam; }, R"("type": "beam")",
                     enforced};

const Condition facing_camera{
    [](At at) { return facing_of(*at.draw) == Facing::camera && !is_strip(at.draw->type); },
    R"(a particle with "facing": "camera")", enforced};
const Condition facing_velocity{[](At at) { return facing_of(*at.draw) == Facing::velocity; },
                                R"("facing": "velocity")", enforced};
const Condition facing_axis{[](At at) { return facing_of(*at.draw) > Facing::velocity; },
                            "the 'facing' 'axis', 'flat' or 'fixed'", enforced};
const Condition has_sides{shows_both_sides, "a mesh, 'angles', or the 'facing' 'flat' or 'fixed'",
                          enforced};

const Condition alpha_blend{[](At at) { return at.draw->blend == blend::alpha; },
                            "the blend 'alpha'", enforced};
const Condition eroding{[](At at) { return at.draw->erosion != Value(0); }, "an 'erosion'"};
const Condition material_reads{
    [](At at) { return at.draw->material.color || !at.draw->material.layers.empty(); },
    "a 'color' or 'layers' to read them", enforced};

const Condition grid{[](At at) { return at.draw->flipbook->atlas.empty(); },
                     "a grid, and this flipbook has an 'atlas'", enforced};
const Condition playing{[](At at) { return at.draw->flipbook->play != Playback::random; },
                        R"("play": "life" or "rate")"};
const Condition at_rate{[](At at) { return at.draw->flipbook->play == Playback::rate; },
                        R"("play": "rate")", enforced};
const Condition over_life{[](At at) { return at.draw->flipbook->play == Playback::life; },
                          R"("play": "life")", enforced};

const Condition ribbon{[](At at) { return at.draw->type == DrawType::ribbon; }, "the type 'ribbon'",
                       enforced};
const Condition trail{[](At at) { return at.draw->type == DrawType::trail; }, "the type 'trail'",
                      enforced};
const Condition tiled_strip{
    [](At at) { return at.draw->ribbon.tile_length > 0 && at.draw->type != DrawType::beam; },
    "a 'tile_length', on a ribbon or a trail", enforced};
const Condition changing_beam{
    [](At at) { return at.draw->beam.jitter != Value(0) || at.draw->beam.branches > 0; },
    "a 'jitter' or 'branches'", enforced};
const Condition forked{[](At at) { return at.draw->beam.branches > 0; }, "'branches'", enforced};

const Condition round_mesh{[](At at) { return round_kind(at.draw->mesh).has_value(); },
                           "the mesh 'builtin:ring', 'builtin:cylinder' or 'builtin:dome'",
                           enforced};
const Condition ring_mesh{[](At at) { return round_kind(at.draw->mesh) == RoundMesh::Kind::ring; },
                          "the mesh 'builtin:ring'", enforced};
const Condition tall_mesh{[](At at) { return round_kind(at.draw->mesh) != RoundMesh::Kind::ring; },
                          "the mesh 'builtin:cylinder' or 'builtin:dome'", enforced};
const Condition open_arc{[](At at) { return at.draw->mesh_shape.arc < 360; }, "an 'arc' below 360"};

} // namespace when
} // namespace motes::detail
