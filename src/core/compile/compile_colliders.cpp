#include "core/compile/compile_colliders.hpp"

#include "core/compile/scopes.hpp"
#include "core/modules/settings.hpp"
#include "core/program/lower.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {

namespace {

/// Appends the results of one nest's own colliders.
void trace_colliders(EffectProgram& effect, Trace& trace, std::size_t nest,
                     std::vector<Real>& values) {
    const Real time = trace.time_in(nest, trace.raw_input(input::moment));
    SharedScope scope(trace, nest, time);
    InstanceScope outermost(trace, time, trace.input(input::step_seconds), integer(0));
    const std::vector<Collider>& colliders = effect.effect_of(nest).colliders;
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        const ColliderType* type =
            *std::ranges::find(collider_types(), colliders[i].type,
                               [](const ColliderType* t) { return t->kind.name; });
        const Place place =
            Place{fmt::format("nests[{}].effect.colliders", nest)}.inner(fmt::format("[{}]", i));
        const Settings settings(colliders[i].settings, place, nest == 0 ? outermost : scope);
        const auto add = [&](const Vector& v) { values.insert(values.end(), {v.x, v.y, v.z}); };
        for (const Field* field : type->kind.fields) add(settings.parts(*field).vector());
        effect.colliders.push_back(
            {type, colliders[i].id, effect.nests[nest].is_placed, effect.nests[nest].root});
        if (!effect.nests[nest].is_placed) continue;
        const Frame frame = trace.nest_frame(nest, time);
        add(frame.origin);
        for (const Vector& axis : {Vector{1, 0, 0}, Vector{0, 1, 0}, Vector{0, 0, 1}})
            add(frame.offset(axis));
    }
}

/// Finds the faults of an entry's values, even of those that none of its emitters reads.
void check_entry(const EffectProgram& effect, Trace& trace, std::size_t nest) {
    SharedScope scope(trace, nest, trace.time_in(nest, 0.0F));
    for (const NamedValue& given : effect.nests[nest].entry.parameters)
        static_cast<void>(scope.variable(given.name));
    static_cast<void>(trace.nest_frame(nest, 0.0F));
}

} // namespace

std::optional<Fault> compile_colliders(EffectProgram& effect, std::size_t& operations) {
    const Emitter none;
    const EmitterSource source{effect, none, {}, &operations, {}};
    Trace trace(source);
    std::vector<Real> values;
    for (std::size_t i = 0; i < effect.nests.size() && !trace.fault(); ++i) {
        Nest& nest = effect.nests[i];
        check_entry(effect, trace, i);
        nest.first_collider = effect.nests[nest.outer].first_collider;
        nest.collider_count = effect.nests[nest.outer].collider_count;
        if (effect.effect_of(i).colliders.empty()) continue;
        nest.first_collider = effect.colliders.size();
        for (std::size_t each = i; each != 0; each = effect.nests[each].outer)
            trace_colliders(effect, trace, each, values);
        trace_colliders(effect, trace, 0, values);
        nest.collider_count = effect.colliders.size() - nest.first_collider;
        if (effect.colliders.size() <= limits::colliders) continue;
        trace.fail(place_of_nest(effect, i),
                   fmt::format("with this the effect has more than the limit of {} colliders; a "
                               "nested effect that has some also counts those round it",
                               limits::colliders));
    }
    if (!trace.fault()) effect.collider_values = lower(trace.graph(), {}, values);
    effect.colliders_change =
        std::ranges::any_of(effect.collider_values.footprint.scalars, [](Operand read) {
            return read == Operand{Bank::input, input::moment} ||
                   read == Operand{Bank::input, input::detail};
        });
    return trace.fault();
}

} // namespace motes::detail
