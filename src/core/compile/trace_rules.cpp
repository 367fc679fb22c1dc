#include "core/compile/trace_rules.hpp"

#include "core/compile/detail.hpp"
#include "core/compile/trace_given_frame.hpp"
#include "core/compile/trace_spawned_effect.hpp"
#include "core/compile/trace_velocity.hpp"
#include "core/effect/fields.hpp"

#include <fmt/format.h>

namespace motes::detail {
namespace {

Real rule_number(InstanceScope& scope, std::size_t rule, const Field& field, const Value& value) {
    return scope.field(fmt::format(".on[{}]", rule), field, value).at[0];
}

/// A NaN gives 0.
Real bounded(Real count) {
    return min(max(count, 0.0F), max_children);
}

const EmitterTraits& children_of(Trace& trace, const Rule& rule) {
    return trace.source().effect.traits[trace.source().children_of(rule)];
}

/// A share of a child is the chance of one, so that single children thin out too.
Real thinned(Real count, Trace& trace, Scope& scope, std::size_t rule) {
    const EmitterTraits& children = children_of(trace, trace.source().emitter.on[rule]);
    if (children.least_detail == 1) return count;
    const Place place = trace.source().place.inner(fmt::format(".on[{}]", rule));
    return min(floor(thinned_count(trace, children, count) + scope.draw(place, 0)), count);
}

/// How far a particle has come through the world, in the instance's units.
Real distance_flown(Trace& trace, const Vector& from, const Vector& to, const SweptPath& path) {
    const Vector start = trace.space_before(path.began).point(from);
    const Vector end = trace.space_before(path.began - path.steps).point(to);
    return length(end - start) * (1.0F / trace.instance_scale());
}

/// Whether the world takes a stored particle to world space, and no program need.
bool is_placed_by_world(const EmitterSource& source) {
    return source.traits.is_in_instance_space(source.features);
}

/// What the children's keys and their ribbon depend on.
Real parent_key(Trace& trace, const ParticleState& parent, std::size_t rule) {
    const EmitterSource& source = trace.source();
    const Real key = parent.slots[source.key_slot()];
    if (source.traits.spawns) return key;
    const Rule& given = source.emitter.on[rule];
    Real breaks = parent.slots[slot::breaks + rule];
    if (leaves_ribbon(source, given) && source.local() && !children_of(trace, given).is_local) {
        breaks = breaks + apply<Op::count_of>(trace.input(input::teleports))[0];
    }
    return if_equal(breaks, 0.0F, key, hash(key, breaks));
}

/// As `rule_result::turning`.
Vector turning_of_children(Trace& trace, const ParticleState& parent, const Rule& rule) {
    const EmitterSource& source = trace.source();
    const EmitterTraits& children = children_of(trace, rule);
    if (!children.is_local || children.attachment == Attachment::parent || source.traits.spawns)
        return {};
    const Frame pose = trace.pose(Level::effect);
    const Vector place = source.local()
                             ? trace.own_frame(trace.input(input::time)).point(parent.position())
                             : pose.inverse().point(parent.position());
    const Vector turning = pose.offset(turning_at(trace, place, Level::effect));
    return trace.world_velocity(children.is_in_instance_space(source.features)
                                    ? turning
                                    : turning + trace.rate(Level::effect).velocity);
}

/// The parent's size in its effect's units. For one in world space, the world divides this by the
/// instance's scale.
Real size_for_children(Trace& trace, const ParticleState& parent) {
    const Real size = parent.slots[slot::size];
    if (trace.source().local()) return size * trace.own_frame(trace.input(input::time)).scale;
    const Real instances = trace.raw_input(input::pose + pose_size - 1);
    const Real effects = trace.pose(Level::effect).scale;
    return instances.same_as(effects) ? size : size * (instances / effects);
}

} // namespace

std::array<Real, 6> trace_drift(Trace& trace, const ParticleState& particle, Real time, Real left) {
    const EmitterSource& source = trace.source();
    const Velocities parts = velocities_of(trace, particle, time);
    Vector drift = trace.to_world(parts.drift());
    Vector offset{};
    if (source.local() && !is_placed_by_world(source)) {
        const Frame space = trace.space_before(left);
        const Vector whole = space.offset(parts.own + parts.drift()) + trace.rate().velocity;
        drift = trace.world_velocity(whole) - parts.own;
        offset = trace.to_world(space.point(particle.position())) - particle.position();
    } else if (source.traits.time_scale != 1) {
        drift = trace.world_velocity(parts.own + parts.drift()) - trace.to_world(parts.own);
    }
    if (source.traits.spawns) drift = particle.get(slot::spawn_velocity, 3).vector();
    return {drift.x, drift.y, drift.z, offset.x, offset.y, offset.z};
}

void take_hit(Trace& trace, ParticleState& particle) {
    const EmitterSource& source = trace.source();
    if (is_placed_by_world(source)) return;
    if (!source.local())
        return particle.set(slot::velocity, particle.velocity() * (1 / source.traits.time_scale));
    const Frame back = trace.pose().inverse();
    particle.set(slot::position, back.point(trace.to_world(particle.position())));
    particle.set(slot::velocity,
                 back.offset(trace.traced_velocity(particle.velocity()) - trace.rate().velocity));
}

std::vector<Real> trace_notes(Trace& trace, Step& step, const SweptPath& path, const Shift& shift) {
    const std::vector<Rule>& rules = trace.source().emitter.on;
    MotionScope scope(trace, step.particle, step.time, step.dt);
    const Vector from = path.from - shift.motion;
    const Vector start = is_placed_by_world(trace.source())
                             ? from
                             : trace.to_world(trace.space_before(path.began).point(from));
    std::vector notes{path.began, path.steps};
    std::ranges::copy(trace_drift(trace, step.particle, step.time, path.began - path.steps),
                      std::back_inserter(notes));
    for (std::size_t i = 0; i < rules.size(); ++i) {
        if (rules[i].event != Trigger::flight) continue;
        if (notes.size() + 1 == stepped::from)
            notes.insert(notes.end(), {start.x, start.y, start.z});
        const Real distance = distance_flown(trace, from, step.particle.position(), path);
        if (trace.source().traits.spawns) {
            std::ranges::copy(trace_emission_rule(trace, step, i, distance),
                              std::back_inserter(notes));
            continue;
        }
        const Real rate = rule_number(scope, i, fields::rule_rate, rules[i].rate);
        const Real density =
            rule_number(scope, i, fields::rule_per_distance, rules[i].per_distance);
        const Real share = trace.thinning(children_of(trace, rules[i]));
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
    const Real count = floor(rule_number(scope, rule, fields::rule_count, given.count) + 0.5F);
    std::vector results{bounded(thinned(count, trace, scope, rule)),
                        given.follow ? Real(0)
                                     : rule_number(scope, rule, fields::rule_inherit_velocity,
                                                   given.inherit_velocity),
                        parent_key(trace, parent, rule),
                        given.inherit_size && !scales_frame(trace.source(), given)
                            ? size_for_children(trace, parent)
                            : 1.0F};
    for (std::size_t part = 0; part < 4; ++part) {
        results.push_back(given.inherit_color && !children_of(trace, given).spawns
                              ? parent.slots[slot::color + part]
                              : 1.0F);
    }
    const bool follows_heading = given.along_normal && given.event != Trigger::hit;
    for (const Vector& v :
         {turning_of_children(trace, parent, given),
          follows_heading ? trace.to_world(motion_of(trace, parent).heading) : Vector{}}) {
        results.insert(results.end(), {v.x, v.y, v.z});
    }
    results.push_back(bounded(count));
    if (children_of(trace, given).attachment != Attachment::instance)
        std::ranges::copy(trace_given_frame(trace, parent, rule), std::back_inserter(results));
    return results;
}

} // namespace motes::detail
