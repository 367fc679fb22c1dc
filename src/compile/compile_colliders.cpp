#include "compile/compile_colliders.hpp"

#include "compile/scopes.hpp"
#include "modules/settings.hpp"
#include "program/lower.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {

std::optional<Fault> compile_colliders(EffectProgram& effect, std::size_t& operations) {
    const Emitter none;
    const EmitterSource source{effect, none, {}, operations, {}};
    Trace trace(source);
    InstanceScope scope(trace, trace.input(input::moment), trace.input(input::step_seconds),
                        integer(0));
    std::vector<Real> values;
    for (const Collider& collider : effect.source.colliders) {
        const ColliderType* type = *std::ranges::find(
            collider_types(), collider.type, [](const ColliderType* t) { return t->kind.name; });
        const Place place = Place{"colliders"}.inner(fmt::format("[{}]", effect.colliders.size()));
        const Settings settings(collider.settings, place, scope);
        for (const Field* field : type->kind.fields) {
            const Parts value = settings.parts(*field);
            values.insert(values.end(), value.at.begin(), value.at.begin() + 3);
        }
        effect.colliders.push_back({type, collider.id});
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
