#include "core/compile/compile.hpp"

#include "core/compile/compile_colliders.hpp"
#include "core/compile/compile_emission.hpp"
#include "core/compile/compile_particles.hpp"
#include "core/compile/detail.hpp"
#include "core/compile/expand.hpp"
#include "core/compile/identify.hpp"
#include "core/compile/module_tables.hpp"
#include "core/compile/prewarm_cost.hpp"
#include "core/compile/step_groups.hpp"
#include "core/compile/trace_birth_order.hpp"
#include "core/compile/trace_given_frame.hpp"
#include "core/compile/trace_start.hpp"
#include "core/compile/traits.hpp"
#include "core/compile/warnings.hpp"
#include "core/effect/draw_sections.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/validate.hpp"
#include "core/effect/validate_rules.hpp"
#include "core/material/layer.hpp"
#include "core/modules/module.hpp"
#include "core/modules/shape.hpp"
#include "core/program/float_mode.hpp"
#include "core/program/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace motes {
namespace detail {
namespace {

template <class Range, class Pick>
auto collect(const Range& range, Pick pick) {
    std::vector<decltype(pick(range[0]))> picked;
    picked.reserve(std::size(range));
    for (const auto& element : range) picked.push_back(pick(element));
    return picked;
}

std::optional<Fault> declare_parameters(EffectProgram& effect) {
    effect.parameter_values.resize(effect.source.parameters.size() * parameter_size);
    for (const auto& [name, value] : effect.source.parameters) {
        const std::size_t parts = value.form == Value::Form::vector ? value.parts.size() : 1;
        effect.parameters.push_back({name, parts == 2 ? 3 : parts});
        const Status assigned = effect.assign(name, value, effect.parameter_values);
        if (!assigned) return Fault{"parameters." + name, assigned.error().message};
    }
    return std::nullopt;
}

std::optional<Fault> declare_attributes(EmitterSource& source) {
    source.attributes.assign(builtin_attributes().begin(), builtin_attributes().end());
    std::size_t next = slot::custom;
    for (const NamedValue& own : source.emitter.start.attributes) {
        const bool built_in = std::ranges::count(source.attributes, own.name, &Attribute::name) ||
                              own.name == "age" || own.name == "id";
        if (built_in || source.has_parameter(own.name)) {
            return Fault{fmt::format("{}.start.attributes.{}", source.place.path, own.name),
                         fmt::format("{} is already {}; choose another name", quote(own.name),
                                     built_in ? "an attribute of every particle" : "a parameter")};
        }
        source.attributes.push_back({own.name, next, 1, &fields::start_velocity});
        next += 4;
    }
    return std::nullopt;
}

/// Joins the emitter to those that it gives birth in, and to those that give birth in it.
void link_rules(EmitterSource& source, EmitterProgram& program) {
    const Effect& effect = source.effect.expanded;
    for (const Rule& rule : source.emitter.on) {
        const std::size_t children = source.children_of(rule);
        program.rules.push_back(
            {rule.event, children, rule.inherit_size && !scales_frame(source, rule),
             source.traits.spawns ? Placing::emitted
             : rule.along_normal  ? Placing::along_normal
                                  : Placing::at_event,
             source.effect.traits[children].attachment != Attachment::instance, rule.follow});
        program.is_followed = program.is_followed || rule.follow;
    }
    for (const Emitter& parent : effect.emitters) {
        for (const Rule& rule : parent.on) {
            if (rule.spawn != program.name) continue;
            source.is_child = true;
            source.inherits_size = source.inherits_size || rule.inherit_size;
            source.inherits_color = source.inherits_color || rule.inherit_color;
        }
    }
}

std::optional<Fault> add_tables(EffectProgram& effect, EmitterSource& source,
                                const Loaders* loaders) {
    Trace trace(source);
    const auto add = [&](std::span<const TableRow> rows, std::string_view field, RowTable& table) {
        if (rows.empty()) return;
        const std::optional<RowTable> added = add_table(effect.tables, rows);
        table = added.value_or(table);
        if (added) return;
        trace.fail(source.place.inner(field),
                   fmt::format("with this the effect emits from more than the limit of {} "
                               "triangles, where a pixel or an atlas's frame counts as a third",
                               limits::emitting_triangles));
    };
    add(tabulate_shape(trace, {loaders, effect.source.folder}), ".shape", source.shape_table);
    for_each_section(source.emitter, [&](const Draw& draw, Section section) {
        if (!draw.flipbook) return;
        add(collect(draw.flipbook->atlas,
                    [](const TextureRect& r) { return TableRow{r.x, r.y, r.width, r.height}; }),
            std::string(name_of(section)) + ".flipbook.atlas",
            source.atlases[static_cast<std::size_t>(section)]);
    });
    if (trace.fault()) return trace.fault();
    return add_module_tables(effect, source, {loaders, effect.source.folder});
}

bool is_surely_a_number(const Value& value) {
    return value.form != Value::Form::vector && value.form != Value::Form::text &&
           std::ranges::all_of(value.parts, is_surely_a_number);
}

/// Gives particles that turn out of the picture's plane a record that can show it.
void allow_for_tumbling(const EmitterSource& source, Draw& draw) {
    const Start& start = source.emitter.start;
    if (is_surely_a_number(start.rotation) && is_surely_a_number(start.spin)) return;
    Trace trace(source);
    const std::vector<Real> slots = trace_start(trace, Origin::emitter).slots;
    const bool tumbles = std::any_of(&slots[slot::angles], &slots[slot::frame],
                                     [](Real part) { return !part.is(0); });
    if (tumbles && draw.angles == Draw().angles) draw.angles = "vec3(0)";
}

std::optional<Fault> add_emitter(EffectProgram& effect, Emitter& emitter, const Loaders* loaders,
                                 std::size_t& operations) {
    const std::size_t index = effect.emitters.size();
    EmitterProgram program{.name = emitter.name,
                           .capacity =
                               emitter.capacity.value_or(std::numeric_limits<std::uint32_t>::max()),
                           .local = emitter.space == Space::local,
                           .keeps_order = shows_order(emitter),
                           .spreads_bursts = spreads_bursts(emitter.shape),
                           .report = emitter.report};

    EmitterSource source{effect, emitter, {fmt::format("emitters[{}]", index)}, &operations, {}};
    source.traits = effect.traits[index];
    program.takes_external_forces = source.traits.external_forces > 0;
    program.is_flat = source.flat();
    program.time_scale = source.traits.time_scale;
    program.follows = rules_followed_by(effect, index);
    program.first_collider = effect.nests[source.traits.nest].first_collider;
    program.collider_count = effect.nests[source.traits.nest].collider_count;
    program.meets_spawned_colliders = has_module(emitter, "collide") &&
                                      program.collider_count != 0 &&
                                      effect.colliders[program.first_collider].root;
    link_rules(source, program);
    if (auto fault = declare_attributes(source)) return fault;
    if (auto fault = add_tables(effect, source, loaders)) return fault;
    allow_for_tumbling(source, emitter.draw);
    if (auto fault = compile_emission(source, program.emission)) return fault;
    if (auto fault = compile_particles(source, program)) return fault;
    source.effect_operations = nullptr;
    program.source = std::make_shared<const EmitterSource>(std::move(source));
    program.variants = std::make_shared<Variants>();
    effect.collides = effect.collides || program.collides;
    effect.measures_ribbons = effect.measures_ribbons || program.style.measures_ribbons;
    effect.emitters.push_back(std::move(program));
    return std::nullopt;
}

void choose_takers_of_host_mesh(EffectProgram& effect) {
    const std::vector<Emitter>& emitters = effect.expanded.emitters;
    const auto is_mesh = [](const Emitter& emitter) { return emitter.shape.type == "mesh"; };
    const bool any_is_mesh = std::ranges::any_of(emitters, is_mesh);
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        EmitterProgram& program = effect.emitters[i];
        program.takes_host_mesh = any_is_mesh ? is_mesh(emitters[i]) : program.emission.emits();
    }
}

std::optional<Fault> compile_source(EffectProgram& effect, const Loaders* loaders) {
    if (auto fault = expand(effect, loaders)) return fault;
    if (auto fault = derive_traits(effect)) return fault;
    choose_least_detail(effect);
    if (auto fault = declare_parameters(effect)) return fault;
    std::size_t operations = 0;
    if (auto fault = compile_colliders(effect, operations)) return fault;
    for (Emitter& emitter : effect.expanded.emitters) {
        if (auto fault = add_emitter(effect, emitter, loaders, operations)) return fault;
    }
    choose_takers_of_host_mesh(effect);
    choose_step_groups(effect);
    return check_prewarm(effect);
}

} // namespace

const Catalog& catalog() {
    static const auto shapes = collect(shape_types(), [](auto* type) { return &type->kind; });
    static const auto modules = collect(module_types(), [](auto* type) { return &type->kind; });
    static const auto terms = collect(functions(), [](const Function& f) { return f.term; });
    static const auto colliders = collect(collider_types(), [](auto* type) { return &type->kind; });
    static const auto layers = collect(layer_types(), [](auto* type) { return &type->kind; });
    static const Catalog all{shapes,    modules, variable_terms(), terms,
                             colliders, layers,  pixel_terms()};
    return all;
}

Result<CompiledEffect> compile_or_error(Effect effect, const Loaders* loaders,
                                        const SourceText* from) {
    const StandardFloatMode mode;
    const SourceText text = from != nullptr ? *from : SourceText{};
    auto program = std::make_shared<EffectProgram>();
    program->source = std::move(effect);
    if (auto fault = validate(program->source, catalog())) return text.locate(*fault);
    if (auto fault = compile_source(*program, loaders)) return locate(*program, *fault, text);
    for (Fault& warning : find_warnings(*program, text))
        program->warnings.push_back(locate(*program, std::move(warning), text));
    identify(*program);
    return EffectProgram::share(std::move(program));
}

} // namespace detail

Result<CompiledEffect> compile(Effect effect, const Loaders& loaders) {
    return detail::compile_or_error(std::move(effect), &loaders);
}

} // namespace motes
