#include "graphics/gpu/shader_writer.hpp"

#include "core/collide/form.hpp"
#include "core/collide/swept_paths.hpp"
#include "graphics/gpu/layout.hpp"
#include "graphics/gpu/shaders/common.hpp"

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
    {"request_vectors", request_vectors},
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
    {"birth_burst_index", birth::burst_index},
    {"birth_burst_size", birth::burst_size},
    {"birth_placing", birth::placing},
    {"stepped_offset", stepped::offset},
    {"stepped_fate", stepped::life_left},
    {"stepped_began", stepped::began},
    {"stepped_steps", stepped::steps},
    {"stepped_drift", stepped::drift},
    {"request_count", rule_result::count},
    {"request_velocity_share", rule_result::velocity_share},
    {"request_key", rule_result::key},
    {"request_size", rule_result::size},
    {"request_color", rule_result::color},
    {"request_turning", rule_result::turning},
    {"request_heading", rule_result::heading},
    {"event_hit", Trigger::hit},
    {"event_flight", Trigger::flight},
    {"control_point_position", control_point::position},
    {"control_point_axis", control_point::axis},
    {"control_point_frame", control_point::frame},
    {"control_point_shading", control_point::shading},
    {"control_point_age", control_point::age},
    {"control_point_latest", control_point::latest},
    {"control_point_period", control_point::period},
    {"control_point_reach", control_point::reach},
    {"control_point_places", control_point::places},
    {"strip_point_along", strip_point::along},
    {"facing_axis", Facing::axis},
    {"facing_flat", Facing::flat},
    {"swept_path_steps", swept_path::steps},
    {"swept_path_anchor", swept_path::anchor},
    {"swept_path_count", swept_path::count},
    {"path_end_anchor", path_end::anchor},
    {"path_end_heading", path_end::heading},
    {"swept_path_heading", swept_path::heading},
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
