#include "compile/trace_rules.hpp"

#include "compile/trace_velocity.hpp"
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

const Emitter& children_of(Trace& trace, const Rule& rule) {
    const Effect& effect = trace.source().effect.source;
    return effect.emitters[index_of(effect, rule.spawn)];
}

Real thinning(Trace& trace, const Rule& rule) {
    return trace.thinning(children_of(trace, rule).emit);
}

/// A share of a child is the chance of one, so that single children thin out too.
Real thinned(Real count, Trace& trace, Scope& scope, std::size_t rule) {
    const Real share = thinning(trace, trace.source().emitter.on[rule]);
    if (share.is(1)) return count;
    const Place place = trace.source().place.inner(fmt::format(".on[{}]", rule));
    return min(floor(count * share + scope.draw(place, 0)), count);
}

/// How far a particle has come through the world, in the instance's units.
Real distance_flown(Trace& trace, Vector from, Vector to, const SweptPath& path) {
    if (trace.source().local()) {
        const Real per_step = inverse_or_zero(trace.input(input::span));
        const auto pose_before = [&](Real steps) {
            return frame_of(trace.pose_along(1.0F - steps * per_step));
        };
        from = pose_before(path.began).point(from);
        to = pose_before(path.began - path.steps).point(to);
    }
    return length(to - from) * (1.0F / trace.instance_scale());
}

/// What the children's keys and their ribbon depend on.
Real parent_key(Trace& trace, const ParticleState& parent, std::size_t rule) {
    const EmitterSource& source = trace.source();
    const Real key = parent.slots[source.key_slot()];
    const Rule& given = source.emitter.on[rule];
    Real breaks = parent.slots[slot::breaks + rule];
    if (leaves_ribbon(source, given) && source.local() &&
        children_of(trace, given).space == Space::world) {
        breaks = breaks + apply<Op::count_of>(trace.input(input::teleports))[0];
    }
    return if_equal(breaks, 0.0F, key, hash(key, breaks));
}

/// As `rule_result::turning`.
Vector turning_of_children(Trace& trace, const ParticleState& parent, const Rule& rule) {
    if (children_of(trace, rule).space == Space::world) return {};
    const Frame pose = frame_of(trace.input_pose(input::pose));
    const Vector place = parent.position();
    return pose.offset(
        turning_at(trace, trace.source().local() ? place : pose.inverse().point(place)));
}

} // namespace

std::vector<Real> trace_notes(Trace& trace, Step& step, const SweptPath& path, const Shift& shift) {
    const std::vector<Rule>& rules = trace.source().emitter.on;
    MotionScope scope(trace, step.particle, step.time, step.dt);
    const Vector drift = velocities_of(trace, step.particle, step.time).drift();
    const Vector from = path.from - shift.motion;
    std::vector notes{path.began, path.steps, drift.x, drift.y, drift.z};
    for (std::size_t i = 0; i < rules.size(); ++i) {
        if (rules[i].event != Trigger::flight) continue;
        if (notes.size() + 1 == stepped::from) notes.insert(notes.end(), {from.x, from.y, from.z});
        const Real rate = rule_number(scope, i, fields::rule_rate, rules[i].rate);
        const Real density =
            rule_number(scope, i, fields::rule_per_distance, rules[i].per_distance);
        const Real distance = distance_flown(trace, from, step.particle.position(), path);
        const Real share = thinning(trace, rules[i]);
        const Real amount = bounded(
            (rate * trace.input(input::step_seconds) * path.steps + density * distance) * share);
        Real& carry = step.particle.slots[slot::carry + i];
        const Real count = floor((carry + amount) + static_cast<float>(step_tolerance));
        notes.insert(notes.end(), {count, carry, amount});
        carry = (carry + amount) - count;
        if (!leaves_ribbon(trace.source(), rules[i])) continue;
        Real& breaks = step.particle.slots[slot::breaks + i];
        breaks = breaks + if_less(0.0F, (rate + density) * share, shift.jumped, 1.0F);
    }
    return notes;
}

std::vector<Real> trace_rule(Trace& trace, const ParticleState& parent, std::size_t rule) {
    const Rule& given = trace.source().emitter.on[rule];
    const Real time = trace.input(input::time);
    ParticleScope arriving(trace, parent, time, trace.input(input::step_seconds));
    MotionScope moving(trace, parent, time, trace.input(input::step_seconds));
    // At a hit, the parent is given all of the velocity with which it arrives.
    ParticleScope& scope = given.event == Trigger::hit ? arriving : moving;
    std::vector results{
        bounded(thinned(floor(rule_number(scope, rule, fields::rule_count, given.count) + 0.5F),
                        trace, scope, rule)),
        rule_number(scope, rule, fields::rule_inherit_velocity, given.inherit_velocity),
        parent_key(trace, parent, rule), given.inherit_size ? parent.slots[slot::size] : 1.0F};
    for (std::size_t part = 0; part < 4; ++part) {
        results.push_back(given.inherit_color ? parent.slots[slot::color + part] : 1.0F);
    }
    const bool follows_heading = given.along_normal && given.event != Trigger::hit;
    for (const Vector& v : {turning_of_children(trace, parent, given),
                            follows_heading ? motion_of(trace, parent).heading : Vector{}}) {
        results.insert(results.end(), {v.x, v.y, v.z});
    }
    return results;
}

} // namespace motes::detail
