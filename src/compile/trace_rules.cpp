#include "compile/trace_rules.hpp"

#include "effect/fields.hpp"
#include "effect/validate_rules.hpp"

#include <fmt/format.h>

namespace motes::detail {
namespace {

/// Floats count no further.
constexpr float most_children = 0x1p24F;

Real rule_number(InstanceScope& scope, std::size_t rule, const Field& field, const Value& value) {
    return scope.field(fmt::format(".on[{}]", rule), field, value).at[0];
}

/// A NaN gives 0.
Real bounded(Real count) {
    return min(max(count, 0.0F), most_children);
}

Real thinning(Trace& trace, const Rule& rule) {
    const Effect& effect = trace.source().effect.source;
    return trace.thinning(effect.emitters[index_of(effect, rule.spawn)].emit);
}

/// A share of a child is the chance of one, so that single children thin out too.
Real thinned(Real count, Trace& trace, Scope& scope, std::size_t rule) {
    const Real share = thinning(trace, trace.source().emitter.on[rule]);
    if (share.is(1)) return count;
    const Place place = trace.source().place.inner(fmt::format(".on[{}]", rule));
    return min(floor(count * share + scope.draw(place, 0)), count);
}

} // namespace

std::vector<Real> trace_notes(Trace& trace, Step& step, const Flight& flight) {
    const std::vector<Rule>& rules = trace.source().emitter.on;
    ParticleScope scope(trace, step.particle, step.time, step.dt);
    std::vector notes{flight.began, flight.steps};
    for (std::size_t i = 0; i < rules.size(); ++i) {
        if (rules[i].event != Trigger::flight) continue;
        if (notes.size() + 1 == stepped::from)
            notes.insert(notes.end(), {flight.from.x, flight.from.y, flight.from.z});
        const Real rate = rule_number(scope, i, fields::rule_rate, rules[i].rate);
        const Real density =
            rule_number(scope, i, fields::rule_per_distance, rules[i].per_distance);
        const Real amount = bounded((rate * trace.input(input::step_seconds) * flight.steps +
                                     density * length(step.particle.position() - flight.from)) *
                                    thinning(trace, rules[i]));
        Real& carry = step.particle.slots[slot::carry + i];
        const Real count = floor((carry + amount) + static_cast<float>(step_tolerance));
        notes.insert(notes.end(), {count, carry, amount});
        carry = (carry + amount) - count;
    }
    return notes;
}

std::vector<Real> trace_rule(Trace& trace, const ParticleState& parent, std::size_t rule) {
    const Rule& given = trace.source().emitter.on[rule];
    ParticleScope scope(trace, parent, trace.input(input::time), trace.input(input::step_seconds));
    std::vector results{
        bounded(thinned(floor(rule_number(scope, rule, fields::rule_count, given.count) + 0.5F),
                        trace, scope, rule)),
        rule_number(scope, rule, fields::rule_inherit_velocity, given.inherit_velocity),
        parent.slots[trace.source().key_slot()],
        given.inherit_size ? parent.slots[slot::size] : 1.0F};
    for (std::size_t part = 0; part < 4; ++part) {
        results.push_back(given.inherit_color ? parent.slots[slot::color + part] : 1.0F);
    }
    return results;
}

} // namespace motes::detail
