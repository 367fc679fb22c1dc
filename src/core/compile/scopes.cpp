#include "core/compile/scopes.hpp"

#include "core/effect/fields.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/validate_rules.hpp"
#include "core/modules/module.hpp"
#include "core/program/hashing.hpp"
#include "core/program/trace_value.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

constexpr Attribute builtins[] = {
    {"position", slot::position, 3, &fields::start_position},
    {"velocity", slot::velocity, 3, &fields::start_velocity},
    {"life", slot::life, 1, &fields::start_life},
    {"size", slot::size, 1, &fields::start_size},
    {"rotation", slot::rotation, 1, &fields::start_rotation},
    {"spin", slot::spin, 1, &fields::start_spin},
    {"color", slot::color, 4, &fields::start_color},
};

constexpr Term terms[] = {
    {"age", "The particle's age in seconds."},
    {"life", "The age at which it dies."},
    {"position", "Its position, in the emitter's `space`."},
    {"velocity",
     "Its velocity, in the emitter's `space`. In `update` it is the particle's own velocity; in "
     "`draw`, `over_life` and rules it is the total, with the motion that modules add."},
    {"speed", "The length of `velocity`. In `start`, the field `speed`."},
    {"size", "Before `over_life`."},
    {"rotation", "In degrees, before `over_life`."},
    {"spin", "In degrees a second, before `over_life`."},
    {"color", "Before `over_life`."},
    {"id", "The particle's number in its emitter, from 0. Dropped particles count too. It wraps at "
           "16,777,216."},
    {"outward", "In `start`: the unit vector that points away from the shape."},
    {"shape_point",
     "In `start`: the particle's point on the shape, before the instance places it."},
    {"instance_velocity", "How fast the game is moving the emitter, along the world's axes."},
    {"time", "The instance's age in seconds, or in a nested effect the time since that began. It "
             "is negative during `prewarm`."},
    {"dt", "The length of the step in seconds; for a new particle, the rest of the step."},
    {"detail", "The level of detail that the game sets, from 0 to 1."},
    {"along", "In a ribbon's `width` and `color`: the position along it, from 0 at the head to 1 "
              "at the tail."},
    {"pi", "3.14159…"},
};

} // namespace

std::span<const Attribute> builtin_attributes() {
    return builtins;
}

std::span<const Term> variable_terms() {
    return terms;
}

const Value* find_value(std::span<const NamedValue> values, std::string_view name) {
    const auto found = std::ranges::find(values, name, &NamedValue::name);
    return found != values.end() ? &found->value : nullptr;
}

std::size_t EmitterSource::children_of(const Rule& rule) const {
    return index_of(effect.expanded, rule.spawn);
}

Place place_of_nest(const EffectProgram& effect, std::size_t nest) {
    return {fmt::format("nests[{}]", nest), combine(1, effect.nests[nest].entry.name)};
}

Place shared_place(const EffectProgram& effect, std::size_t emitter) {
    return {fmt::format("emitters[{}]", emitter),
            combine(0, effect.expanded.emitters[emitter].name)};
}

Real Trace::thinning(const EmitterTraits& traits) {
    return traits.least_detail == 1 ? Real(1) : max(input(input::detail), traits.least_detail);
}

Real Trace::presence() {
    if (!source_.emitter.fade_out) return 1.0F;
    const Real passed = input(input::stopped_for);
    const Real steps = *source_.emitter.fade_out * input(input::step_rate);
    const Real left =
        if_less(passed + static_cast<float>(step_tolerance), steps, 1.0F - passed / steps, 0.0F);
    return if_less_equal(passed, 0.0F, 1.0F, left);
}

Place Trace::place(std::string_view section, const Field& field) const {
    return source_.place.inner(std::string(section).append(".").append(field.name));
}

std::optional<Parts> InstanceScope::parameter(std::string_view name) {
    const EffectProgram& effect = trace_.source().effect;
    if (nest_ == 0) {
        const std::optional<std::size_t> index = effect.find_parameter(name);
        if (!index) return std::nullopt;
        Parts value;
        value.size = effect.parameters[*index].size;
        for (std::size_t i = 0; i < value.size; ++i)
            value.at[i] = trace_.graph().read(Bank::parameter, *index * parameter_size + i);
        return value;
    }
    const Value* declared = find_value(effect.effect_of(nest_).parameters, name);
    if (declared == nullptr) return std::nullopt;
    const std::size_t parts = declared->parts.size();
    const Field field{.name = name,
                      .type = parts == 0   ? FieldType::number
                              : parts == 4 ? FieldType::color
                                           : FieldType::vector};
    const Nest& nest = effect.nests[nest_];
    const Value* given = find_value(nest.entry.parameters, name);
    SharedScope outer =
        SharedScope::of_entry(trace_, nest_, trace_.time_outside(nest_, time_ / time_scale_));
    if (effect.effect_of(nest_).dimensions == 2) trace_.set_flat(true); // Two parts do for either.
    const Place place = place_of_nest(effect, nest_).inner(".parameters." + std::string(name));
    return trace_value(given != nullptr ? *given : *declared, field, place, outer);
}

std::optional<Parts> InstanceScope::variable(std::string_view name) {
    if (const std::optional<Parts> value = parameter(name)) {
        if (!aims_at_world_ || value->size != 3) return value;
        return trace_.authored().inverse().point(trace_.to_world(value->vector()));
    }
    if (const std::optional<Parts> value = particle_variable(name))
        return as_authored(trace_.authored(), name, *value);
    if (name == "time") return time_;
    if (name == "dt") return dt_;
    if (name == "detail") return trace_.input(input::detail);
    if (name == "pi") return Real(pi);
    return std::nullopt;
}

std::vector<std::string_view> InstanceScope::known_names() const {
    const EmitterSource& source = trace_.source();
    std::vector<std::string_view> known;
    for (const Term& term : terms) known.push_back(term.usage);
    for (const NamedValue& own : source.emitter.start.attributes) known.push_back(own.name);
    for (const NamedValue& each : source.effect.effect_of(nest_).parameters)
        known.push_back(each.name);
    return known;
}

std::optional<std::string> InstanceScope::why_unknown(std::string_view name) const {
    if (name == "outward" || name == "shape_point")
        return quote(name) + " is known only in 'start'; keep it in an attribute";
    if (name == "along") return "'along' is known only in the 'width' and 'color' of a 'ribbon'";
    if (std::ranges::count(known_names(), name) == 0) return std::nullopt;
    return fmt::format(
        "{} belongs to a particle, and there is none here; use 'time' or a parameter", quote(name));
}

Real InstanceScope::curve_time() {
    return trace_.input(input::progress);
}

Real InstanceScope::key() {
    return hash(key_, trace_.input(input::seed));
}

Parts InstanceScope::field(std::string_view section, const Field& field, const Value& value) {
    // Most fields are plain numbers, which need no place since they have no faults and no draws.
    if (value.form == Value::Form::number && field.type == FieldType::number)
        return Real(value.number);
    return trace_value(value, field, trace_.place(section, field), *this);
}

std::optional<Parts> InstanceScope::particle_variable(std::string_view /*name*/) {
    return std::nullopt;
}

SharedScope::SharedScope(Trace& trace, std::size_t nest, Real time, float time_scale,
                         const Play& play)
    : InstanceScope(trace, time,
                    trace.raw_input(input::step_seconds) *
                        (trace.source().effect.nests[nest].time_scale * time_scale),
                    integer(0), nest, time_scale),
      play_(play), was_flat_(trace.flat()) {
    trace.set_flat(trace.source().effect.effect_of(nest).dimensions == 2);
}

SharedScope SharedScope::of_entry(Trace& trace, std::size_t nest, Real outer_time) {
    return {trace, trace.source().effect.nests[nest].outer, outer_time, 1, trace.play_of(nest)};
}

Real SharedScope::key() {
    const Real play = play_.key.is(0) ? play_.epoch : hash(play_.epoch, play_.key);
    return hash(hash(play, trace().raw_input(input::instance_seed)), salt);
}

Real ParticleScope::curve_time() {
    return apply<Op::life_share>(particle_.slots[slot::age], particle_.slots[slot::life],
                                 trace().input(input::step_rate))[0];
}

std::optional<Parts> ParticleScope::particle_variable(std::string_view name) {
    if (const Attribute* found = particle_.find(name))
        return particle_.get(found->slot, found->size);
    if (name == "age") return particle_.slots[slot::age] / trace().input(input::step_rate);
    if (name == "speed") return length(particle_.velocity()) / trace().authored().scale;
    if (name == "id") return apply<Op::count_of>(particle_.slots[slot::id])[0];
    if (name == "instance_velocity") return trace().rate().velocity;
    return std::nullopt;
}

} // namespace motes::detail
