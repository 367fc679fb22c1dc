#include "gpu/shader_writer.hpp"

#include "collide/form.hpp"
#include "collide/swept_paths.hpp"
#include "gpu/layout.hpp"
#include "gpu/shaders/common.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <utility>

namespace motes::detail {
namespace {

// The shaders step through tables of these by twos and thirteens.
static_assert(sizeof(Admission) == 2 * sizeof(Words4) &&
              sizeof(BirthStretch) == 2 * sizeof(Words4));
static_assert(sizeof(GpuBody) == 13 * sizeof(Words4));

constexpr ShaderConstant shader_constants[] = {
    {"tile_rows", tile_rows},
    {"hole_mark", hole_mark},
    {"records_header", records_header},
    {"records_count_word", records_count_word},
    {"litter_vectors", litter_vectors},
    {"sprite_words", sprite_words},
    {"births_children", Births::children},
    {"births_preview", Births::preview},
    {"slot_position", slot::position},
    {"slot_velocity", slot::velocity},
    {"slot_age", slot::age},
    {"slot_size", slot::size},
    {"slot_color", slot::color},
    {"birth_id", birth::id},
    {"birth_rest", birth::rest},
    {"birth_along", birth::along},
    {"birth_progress", birth::progress},
    {"birth_given", birth::given},
    {"birth_key", birth::key},
    {"birth_pose", birth::pose},
    {"birth_lineage", birth::lineage},
    {"stepped_fate", stepped::fate},
    {"stepped_began", stepped::began},
    {"stepped_steps", stepped::steps},
    {"stepped_drift", stepped::drift},
    {"litter_count", litter::count},
    {"litter_velocity_share", litter::velocity_share},
    {"litter_key", litter::key},
    {"litter_size", litter::size},
    {"litter_color", litter::color},
    {"litter_turning", litter::turning},
    {"litter_heading", litter::heading},
    {"event_hit", Trigger::hit},
    {"event_flight", Trigger::flight},
    {"knot_position", knot::position},
    {"knot_axis", knot::axis},
    {"knot_frame", knot::frame},
    {"knot_paint", knot::paint},
    {"knot_age", knot::age},
    {"knot_latest", knot::latest},
    {"knot_period", knot::period},
    {"knot_reach", knot::reach},
    {"knot_places", knot::places},
    {"paint_along", paint::along},
    {"facing_axis", Facing::axis},
    {"facing_flat", Facing::flat},
    {"swept_path_steps", swept_path::steps},
    {"swept_path_anchor", swept_path::anchor},
    {"swept_path_count", swept_path::count},
    {"path_end_anchor", path_end::anchor},
    {"path_end_count", path_end::count},
    {"response_bounce", Response::bounce},
    {"response_stick", Response::stick},
    {"solid_plane", Solid::Kind::plane},
    {"solid_block", Solid::Kind::block},
    {"solid_surface", Solid::Kind::surface},
    {"absent_body", absent_body},
    {"most_bounces", limits::bounces},
    {"last_round", last_round},
};

} // namespace

void ShaderWriter::constant(const ShaderConstant& constant) {
    line("const uint {} = {}u;", constant.name, constant.value);
}

void ShaderWriter::array(std::string_view name, std::size_t size) {
    line("uint {}[{}];", name, std::max<std::size_t>(size, 1));
}

void ShaderWriter::program(const Program& program, const GlslNames& names) {
    GlslFunction function = print_glsl(program, names, words_);
    words_ += function.numbers.size();
    numbers_.parts.push_back({&program, std::move(function.numbers)});
    numbers_.collides = numbers_.collides || find_collision(program) != nullptr;
    add(function.text);
}

ShaderSource ShaderWriter::finish() && {
    numbers_.vectors = std::max<std::size_t>((words_ + 3) / 4, 1);
    const std::string rest = std::exchange(text_, "#version 430 core\n");
    line("#define GROUP_SIZE {}\n#define NUMBER_VECTORS {}", tile_rows, numbers_.vectors);
    for (const ShaderConstant& each : shader_constants) constant(each);
    add(shaders::common);
    add(rest);
    return {std::move(text_), std::move(numbers_)};
}

const Operand* find_collision(const Program& program) {
    const auto found = std::ranges::find(program.each, Op::collide, &Instruction::op);
    return found != program.each.end() ? &program.operands[found->operands] : nullptr;
}

} // namespace motes::detail
