#include "core/draw/kernels.hpp"
#include "graphics/gpu/layout.hpp"
#include "graphics/gpu/print_collision.hpp"
#include "graphics/gpu/shader_writer.hpp"
#include "graphics/gpu/shaders/children.hpp"
#include "graphics/gpu/shaders/collide.hpp"
#include "graphics/gpu/shaders/common.hpp"
#include "graphics/gpu/shaders/draw.hpp"
#include "graphics/gpu/shaders/simulate.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

class EmitterShader {
public:
    EmitterShader(const EffectProgram& effect, const EmitterProgram& emitter,
                  const ParticleProgram& particles, const Style& style)
        : effect_(effect), emitter_(emitter), particles_(particles), style_(style) {
        out_.add(shaders::tallies);
        out_.add(shaders::poses);
        out_.add("layout(std430, binding = 5) readonly buffer Tables { uvec4 table_rows[]; };\n");
        add_tile();
    }

    ShaderSource print(Role role) && {
        switch (role) {
        case Role::step: print_step(); break;
        case Role::spawn: print_birth(particles_.spawn, shaders::own_birth); break;
        case Role::child: print_birth(particles_.child, shaders::child_birth); break;
        case Role::draw_now: print_pack(drawing().draw.now); break;
        case Role::draw_ahead: print_pack(drawing().draw.ahead); break;
        case Role::reach_now: print_measure(&Drawing::now); break;
        case Role::reach_ahead: print_measure(&Drawing::ahead); break;
        }
        return std::move(out_).finish();
    }

private:
    [[nodiscard]] bool is_trail() const { return style_.type == DrawType::trail; }

    [[nodiscard]] const DrawPrograms& drawing() const {
        return emitter_.drawing(particles_, style_);
    }

    /// As `place_in_tile` has it.
    void add_tile() {
        const std::uint32_t columns = particles_.layout.columns;
        out_.add("struct Tile {\n");
        for (std::uint32_t i = 0; i < columns; i += width_at(i))
            out_.line("    {} from_{}[GROUP_SIZE];", width_at(i) == 4 ? "uvec4" : "uint", i);
        out_.add("};\n");
        out_.array("column", columns);
    }

    [[nodiscard]] std::uint32_t width_at(std::uint32_t column) const {
        return place_in_tile(column, particles_.layout.columns).stride;
    }

    // The columns are spelled out, so that they stay in registers however many there are.
    void add_loading() {
        out_.add("layout(std430, binding = 2) readonly buffer Source { Tile source[]; };\n"
                 "void load_row(uint row) {\n    uvec4 four;\n");
        for (std::uint32_t i = 0; i < particles_.layout.columns; i += width_at(i)) {
            out_.line("    four = uvec4(source[row / tile_rows].from_{}[row % tile_rows]);", i);
            for (std::uint32_t part = 0; part < width_at(i); ++part)
                out_.line("    column[{}] = four[{}];", i + part, part);
        }
        out_.add("}\n");
    }

    void add_storing() {
        out_.add("layout(std430, binding = 3) writeonly buffer Target { Tile target[]; };\n"
                 "void store_row(uint row) {\n");
        for (std::uint32_t i = 0; i < particles_.layout.columns; i += width_at(i)) {
            out_.line("    target[row / tile_rows].from_{}[row % tile_rows] =", i);
            if (width_at(i) == 1) out_.line("        column[{}];", i);
            if (width_at(i) == 4) {
                out_.line("        uvec4(column[{}], column[{}], column[{}], column[{}]);", i,
                          i + 1, i + 2, i + 3);
            }
        }
        out_.add("}\n");
    }

    /// What a program needs, if it is the one that moves the particles or the only one.
    void add_results_and_collision(const Program& program, bool is_watched) {
        out_.array("result", program.results.size());
        const Operand* inputs = find_collision(program);
        notes_impacts_ = is_watched && inputs != nullptr && emitter_.has_rule_for(Trigger::hit);
        out_.line("#define NOTES_IMPACTS {}", notes_impacts_ ? 1 : 0);
        if (inputs == nullptr) return;
        const auto response = static_cast<Response>(
            static_cast<int>(program.constants[inputs[swept_path::response].index]));
        out_.constant({"response", response});
        out_.add(shaders::collision_state);
        out_.add(print_collision(response));
        out_.add(shaders::collide);
    }

    void add_rule(std::size_t index) {
        const RuleProgram& rule = emitter_.rules[index];
        const std::string name = fmt::format("rule_{}", index);
        out_.program(particles_.rules[index], {name, "parent", "request"});
        out_.line("void follow_{}(Occurrence s) {{\n    {}();", index, name);
        out_.line("    leave_request(Rule({}u, {}u, {}u, {}, {}, {}), s);\n}}", index,
                  static_cast<int>(rule.event), rule.children, rule.inherit_size,
                  rule.placing == Placing::along_normal,
                  effect_.traits[rule.children].is_in_instance_space(particles_.features));
    }

    void add_occurrences(bool at_birth) {
        const std::vector<RuleProgram>& rules = emitter_.rules;
        out_.add("void see_move(bool dies) {\n");
        for (std::size_t i = 0, due = stepped::flight_rules; i < rules.size(); ++i) {
            if (rules[i].event == Trigger::death) {
                out_.line("    if (dies) follow_{}(as_stored(end_of_flight()));", i);
            } else if (rules[i].event == Trigger::hit && notes_impacts_) {
                out_.line("    for (uint i = 0u; i < impact_count; ++i) "
                          "follow_{}(at_impact(impacts[i]));",
                          i);
            } else if (rules[i].event == Trigger::flight) {
                out_.line("    if (number(result[{1}]) >= 1.0) follow_{0}(in_flight(VECTOR(result, "
                          "{4}u), number(result[{1}]), number(result[{2}]), number(result[{3}])));",
                          i, due, due + 1, due + 2, stepped::from);
                due += 3;
            }
        }
        out_.add("}\nvoid see_birth() {\n");
        for (std::size_t i = 0; i < rules.size() && at_birth; ++i) {
            if (rules[i].event == Trigger::birth)
                out_.line("    follow_{}(as_stored(span - number(birth[birth_rest])));", i);
        }
        out_.add("}\n");
    }

    /// All that follows a move: the rules, and storing the particle.
    void add_aftermath(bool at_birth) {
        if (!emitter_.rules.empty()) {
            out_.line("const bool is_local = {};", particles_.local);
            out_.line("const bool is_in_world_space = {};", !emitter_.local);
            out_.array("parent", particles_.layout.columns);
            out_.array("request", rule_result::results);
            out_.add(shaders::events);
        }
        for (std::size_t i = 0; i < emitter_.rules.size(); ++i) {
            if (at_birth || emitter_.rules[i].event != Trigger::birth) add_rule(i);
        }
        add_occurrences(at_birth);
        add_storing();
        out_.add(shaders::settle);
    }

    void print_step() {
        out_.add(shaders::spawn_queue);
        add_results_and_collision(particles_.step, true);
        out_.program(particles_.step, {"run"});
        add_aftermath(false);
        add_loading();
        out_.add(shaders::step);
    }

    void print_birth(const Program& program, std::string_view description) {
        const bool pauses = emitter_.pauses_at_birth();
        out_.line("#define PAUSES_AT_BIRTH {}", pauses ? 1 : 0);
        out_.add(shaders::spawn_queue);
        out_.array("birth", birth::count);
        add_results_and_collision(pauses ? particles_.first_move : program, true);
        out_.program(program, {"run"});
        if (pauses) out_.program(particles_.first_move, {"first_move"});
        add_aftermath(true);
        out_.add(description);
        out_.add(shaders::give_birth);
    }

    void add_drawing(const Program& program) {
        add_results_and_collision(program, false);
        out_.array("record", record_words);
        out_.program(program, {"run"});
        add_loading();
        out_.add(shaders::pieces);
        if (!is_trail()) return;
        out_.constant({"trail_points", style_.trail_points});
        out_.constant({"extra_values", style_.extras->values});
        out_.constant({"first_extra_value", style_.control_values()});
        out_.constant({"first_extra_exchange", strip_point::extras});
        out_.array("exchange", strip_point::extras + style_.extras->values);
        out_.array("shaded", style_.strip.results.size());
        out_.program(style_.strip, {.function = "shade", .results = "shaded"});
        out_.add(shaders::polyline);
    }

    void print_pack(const Program& program) {
        const Style& style = style_;
        add_drawing(program);
        out_.constant({"facing", style.facing});
        out_.line("const bool is_sorted = {};", style.phase == Phase::by_depth);
        out_.line("const bool is_reversed = {};", style.newest_first);
        const auto word = [&](std::optional<std::size_t> index) {
            return index.value_or(style.words());
        };
        out_.constant({"extra_words", style.extra_words});
        out_.constant({"across_word", word(style.extras->across_word)});
        out_.constant({"previous_word", word(style.extras->previous_word)});
        out_.add(shaders::pack);
        out_.add(is_trail()                          ? shaders::strip
                 : style.layout == Layout::billboard ? shaders::billboard
                                                     : shaders::sprite);
    }

    void print_measure(Program Drawing::* when) {
        add_drawing((is_trail() ? drawing().draw : drawing().reach).*when);
        out_.line("#define IS_TRAIL {}", is_trail() ? 1 : 0);
        out_.line("const float strip_reach = {:.8e};", strip_reach);
        out_.add(shaders::measure);
    }

    const EffectProgram& effect_;
    const EmitterProgram& emitter_;
    const ParticleProgram& particles_;
    const Style& style_; ///< The one that is drawn or measured.
    ShaderWriter out_;
    bool notes_impacts_ = false;
};

} // namespace

ShaderSource print_shader(const EffectProgram& effect, const EmitterProgram& emitter,
                          const ParticleProgram& particles, Role role, const Style& style) {
    return EmitterShader(effect, emitter, particles, style).print(role);
}

} // namespace motes::detail
