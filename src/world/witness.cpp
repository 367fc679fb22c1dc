#include "world/witness.hpp"

#include "geometry/pose.hpp"
#include "program/hashing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::detail {
namespace {

Vec3 vector_at(const Store& store, std::size_t first, std::size_t row) {
    return {store.at(first, row), store.at(first + 1, row), store.at(first + 2, row)};
}

void set_vector_at(const Store& store, std::size_t first, std::size_t row, Vec3 value) {
    for (const float part : {value.x, value.y, value.z}) store.at(first++, row) = part;
}

Vec3 offset_to_local(const Transform& pose, Vec3 offset) {
    return to_local({{}, pose.rotation, pose.scale}, offset);
}

bool is_reported(const EmitterProgram& emitter, Trigger event) {
    return (event == Trigger::birth && emitter.report.birth) ||
           (event == Trigger::death && emitter.report.death) ||
           (event == Trigger::hit && emitter.reports_hits);
}

bool is_heeded(const EmitterProgram& emitter, Trigger event) {
    return is_reported(emitter, event) || emitter.has_rule_for(event);
}

} // namespace

void Witness::see_births(const Run& run, const Outcome& outcome) {
    if (!is_heeded(*run.emitter.program, Trigger::birth)) return;
    const float* rest = machine_.birth_array(birth::rest);
    for (std::size_t i = 0; i < run.count; ++i) {
        note(as_stored(run, outcome, i, Trigger::birth,
                       static_cast<float>(machine_.span()) - rest[i]));
    }
    tell(run.emitter);
}

bool Witness::see_moves(const Run& run, const Outcome& outcome,
                        std::span<const std::uint16_t> dead) {
    const EmitterProgram& program = *run.emitter.program;
    if (is_heeded(program, Trigger::hit)) see_hits(run, outcome);
    if (is_heeded(program, Trigger::flight)) see_flights(run, outcome);
    if (is_heeded(program, Trigger::death)) {
        for (const std::size_t i : dead) {
            if (std::isnan(outcome.result(stepped::fate, i))) continue;
            note(as_stored(run, outcome, i, Trigger::death, end_of_flight(outcome, i)));
        }
    }
    return tell(run.emitter);
}

float Witness::end_of_flight(const Outcome& outcome, std::size_t i) const {
    return static_cast<float>(machine_.span()) -
           (outcome.result(stepped::began, i) - outcome.result(stepped::steps, i));
}

Witness::Sighting Witness::as_stored(const Run& run, const Outcome& outcome, std::size_t i,
                                     Trigger event, float time) const {
    const EmitterState& emitter = run.emitter;
    const std::size_t row = run.row + i;
    Vec3 place = vector_at(emitter.store, slot::position, row);
    Vec3 velocity =
        vector_at(emitter.store, slot::velocity, row) + outcome.vector(stepped::drift, i);
    if (emitter.program->local) {
        const Transform pose = machine_.pose_at(time);
        place = to_world(pose, place);
        velocity = rotated(pose.rotation, velocity) * pose.scale + machine_.velocity();
    }
    return {event, row, {.time = time, .place = place}, velocity};
}

void Witness::note(const Sighting& sighting) {
    const Trail& trail = sighting.trail;
    if (std::isfinite(trail.time) && is_finite(trail.place + trail.way) &&
        is_finite(sighting.velocity)) {
        sightings_.push_back(sighting);
    }
}

void Witness::see_hits(const Run& run, const Outcome& outcome) {
    for (const Impact& impact : outcome.impacts) {
        if (impact.index < run.skip) continue;
        const std::size_t i = impact.index;
        const float time = static_cast<float>(machine_.span()) -
                           (outcome.result(stepped::began, i) - impact.steps);
        note({Trigger::hit,
              run.row + i,
              {.time = time, .place = impact.point + impact.normal * impact.clearance},
              impact.velocity,
              end_of_flight(outcome, i) - time,
              &impact});
    }
}

void Witness::see_flights(const Run& run, const Outcome& outcome) {
    const EmitterProgram& program = *run.emitter.program;
    std::size_t due = stepped::flight_rules;
    for (std::size_t rule = 0; rule < program.rules.size(); ++rule) {
        if (program.rules[rule].event != Trigger::flight) continue;
        for (std::size_t i = run.skip; i < run.count; ++i) {
            if (!(outcome.result(due, i) >= 1)) continue;
            Sighting sighting =
                as_stored(run, outcome, i, Trigger::flight, end_of_flight(outcome, i));
            const float time =
                static_cast<float>(machine_.span()) - outcome.result(stepped::began, i);
            Vec3 from = outcome.vector(stepped::from, i);
            if (program.local) from = to_world(machine_.pose_at(time), from);
            const float interval = 1 / std::max(outcome.result(due + 2, i), 1e-9F);
            sighting.trail = {time,
                              outcome.result(stepped::steps, i),
                              from,
                              sighting.trail.place - from,
                              (1 - outcome.result(due + 1, i)) * interval,
                              interval};
            sighting.rule = rule;
            sighting.count = static_cast<std::uint32_t>(outcome.result(due, i));
            note(sighting);
        }
        due += 3;
    }
}

bool Witness::tell(const EmitterState& emitter) {
    const EmitterProgram& program = *emitter.program;
    for (const Sighting& sighting : sightings_) {
        if (end_ && is_reported(program, sighting.event)) report(emitter, sighting);
    }
    bool has_run = false;
    for (std::size_t rule = 0; rule < program.rules.size(); ++rule) {
        chosen_.clear();
        for (const Sighting& sighting : sightings_) {
            const bool is_for_another = sighting.event == Trigger::flight && sighting.rule != rule;
            if (sighting.event == program.rules[rule].event && !is_for_another)
                chosen_.push_back(&sighting);
        }
        for (std::size_t first = 0; first < chosen_.size(); first += chunk_size) {
            follow_rule(
                emitter, rule,
                std::span(chosen_).subspan(first, std::min(chunk_size, chosen_.size() - first)));
            has_run = true;
        }
    }
    sightings_.clear();
    return has_run;
}

void Witness::report(const EmitterState& emitter, const Sighting& sighting) {
    const Impact* impact = sighting.impact;
    events_.add(sighting.event,
                {.instance = instance_->handle,
                 .emitter = instance_->index_of(emitter),
                 .particle_id = emitter.id_at(sighting.row),
                 .body_id = impact != nullptr ? impact->body_id : 0,
                 .user_data = emitter.user_data_at(sighting.row),
                 .point = impact != nullptr ? impact->point : sighting.trail.place,
                 .normal = impact != nullptr ? impact->normal : Vec3{},
                 .velocity = sighting.velocity},
                *end_, machine_.span() - sighting.trail.time);
}

void Witness::follow_rule(const EmitterState& emitter, std::size_t rule,
                          std::span<const Sighting* const> sightings) {
    parents_.reset(emitter.store.columns());
    if (!parents_.make_room(chunk_size)) return;
    for (std::size_t i = 0; i < sightings.size(); ++i) copy_parent(emitter, *sightings[i], i);
    machine_.begin(emitter.particles->rules[rule]);
    machine_.run(parents_, 0, sightings.size(), 0);
    for (std::size_t i = 0; i < sightings.size(); ++i) {
        const Litter litter = litter_of(emitter, rule, *sightings[i], i);
        if (litter.count != 0) nursery_.add(emitter.program->rules[rule].children, litter);
    }
}

void Witness::copy_parent(const EmitterState& emitter, const Sighting& sighting, std::size_t to) {
    for (std::size_t column = 0; column < parents_.columns(); ++column) {
        parents_.at(column, to) = emitter.store.at(column, sighting.row);
    }
    if (sighting.impact == nullptr) return;
    Vec3 place = sighting.trail.place;
    Vec3 velocity = sighting.velocity;
    if (emitter.program->local) {
        const Transform pose = machine_.pose_at(sighting.trail.time);
        place = to_local(pose, place);
        velocity = offset_to_local(pose, velocity - machine_.velocity());
    }
    set_vector_at(parents_, slot::position, to, place);
    set_vector_at(parents_, slot::velocity, to, velocity);
    parents_.at(slot::age, to) -= sighting.steps_before_row;
}

Litter Witness::litter_of(const EmitterState& emitter, std::size_t rule, const Sighting& sighting,
                          std::size_t i) const {
    const auto result = [&](std::size_t index) { return machine_.interpreter().result(index, i); };
    const auto vector = [&](std::size_t at) {
        return Outcome{machine_.interpreter()}.vector(at, i);
    };
    const RuleProgram& program = emitter.program->rules[rule];
    const Impact* impact = sighting.impact;
    const Transform pose = machine_.pose_at(sighting.trail.time);
    const bool is_flight = sighting.event == Trigger::flight;

    const std::uint64_t lineage =
        combine(combine(emitter.seed, rule), std::bit_cast<std::uint32_t>(result(litter::key)));
    // What can happen to a particle many times is told apart by when it does.
    std::uint64_t key = lineage;
    if (is_flight || impact != nullptr) {
        key = combine(combine(key, static_cast<std::uint64_t>(instance_->steps)),
                      is_flight ? 0 : impact->round);
    }
    Litter made{
        .trail = sighting.trail,
        .count = is_flight ? sighting.count : static_cast<std::uint32_t>(result(litter::count)),
        .key = static_cast<std::uint32_t>(key),
        .lineage = static_cast<std::uint32_t>(lineage),
        .rotation =
            !program.along_normal
                ? pose.rotation
                : turning_up_to(impact != nullptr ? impact->normal : vector(litter::heading)),
        .scale = pose.scale,
        .velocity = sighting.velocity * result(litter::velocity_share),
        .size = result(litter::size),
        .color = {result(litter::color), result(litter::color + 1), result(litter::color + 2),
                  result(litter::color + 3)},
        .order = std::uint64_t{instance_->index_of(emitter) * limits::rules + rule} << 32U |
                 (sighting.row - emitter.store.first())};
    // The child's size gets the instance's scale, so the parent's must come without it.
    if (program.inherit_size && !emitter.program->local) made.size /= pose.scale;
    if (!instance_->effect->emitters[program.children].local) return made;

    Trail& trail = made.trail;
    const Vec3 end = to_local(machine_.pose_at(trail.time + trail.steps), trail.place + trail.way);
    trail.place = to_local(pose, trail.place);
    trail.way = end - trail.place;
    made.rotation =
        composed({.rotation = inverse(pose.rotation)}, {.rotation = made.rotation}).rotation;
    made.scale = 1;
    const Vec3 carried = machine_.velocity() + vector(litter::turning);
    made.velocity = offset_to_local(pose, made.velocity - carried * result(litter::velocity_share));
    return made;
}

} // namespace motes::detail
