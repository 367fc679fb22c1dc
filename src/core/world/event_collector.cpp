#include "core/world/event_collector.hpp"

#include "core/geometry/pose.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

bool is_reported(const EmitterProgram& emitter, Trigger event) {
    return (event == Trigger::birth && emitter.report.birth) ||
           (event == Trigger::death && emitter.report.death) ||
           (event == Trigger::hit && emitter.reports_hits);
}

bool is_heeded(const EmitterProgram& emitter, Trigger event) {
    return is_reported(emitter, event) || emitter.has_rule_for(event);
}

const EmitterProgram& program_of(const Chunk& chunk) {
    return *chunk.segments[0].emitter->program;
}

} // namespace

void EventCollector::after_births(const Chunk& chunk) {
    if (!is_heeded(program_of(chunk), Trigger::birth)) return;
    const float* rest = context_.birth_arrays() + birth::rest * chunk_stride;
    occurrences_.clear();
    for (const Segment& segment : chunk.segments) {
        const Range rows = chunk.rows_of(segment);
        for (std::size_t row = rows.first; row < rows.end; ++row)
            note(as_stored(chunk, segment, row, segment.instance->span_steps() - rest[row]));
    }
    handle(chunk, Trigger::birth);
}

void EventCollector::after_moves(const Chunk& chunk, std::span<const std::uint16_t> dead) {
    const EmitterProgram& program = program_of(chunk);
    // With its `collide` module disabled, the impacts are those that another emitter left.
    if (program.collides && is_heeded(program, Trigger::hit)) {
        note_hits(chunk);
        handle(chunk, Trigger::hit);
    }
    if (program.is_followed || is_heeded(program, Trigger::death)) {
        note_deaths(chunk, dead);
        handle(chunk, Trigger::death);
        for (std::size_t rule = 0; program.is_followed && rule < program.rules.size(); ++rule) {
            if (program.rules[rule].follow) leave_last_frames(chunk, rule);
        }
    }
    std::size_t first_result = stepped::flight_rules;
    for (std::size_t rule = 0; rule < program.rules.size(); ++rule) {
        if (program.rules[rule].event != Trigger::flight) continue;
        note_flights(chunk, first_result);
        follow_rule(chunk, rule);
        first_result += 3;
    }
}

float EventCollector::end_of_flight(const Segment& segment, std::size_t row) const {
    return segment.instance->span_steps() -
           (context_.result(stepped::began)[row] - context_.result(stepped::steps)[row]);
}

Vec3 EventCollector::vector_result(std::size_t index, std::size_t row) const {
    return {context_.result(index)[row], context_.result(index + 1)[row],
            context_.result(index + 2)[row]};
}

void EventCollector::note(const Occurrence& occurrence) {
    if (occurrence.segment->emitter->program->style.runs_out) {
        const float life_left = context_.result(stepped::life_left)[occurrence.row];
        if (life_left == run_out::remains || life_left == run_out::ends) return;
    }
    const SpawnPath& path = occurrence.path;
    const Vec3 taint = (path.place + path.way) * 0 + occurrence.velocity * 0;
    if (path.time * 0 + taint.x + taint.y + taint.z == 0) occurrences_.push_back(occurrence);
}

EventCollector::Occurrence EventCollector::as_stored(const Chunk& chunk, const Segment& segment,
                                                     std::size_t row, float time) const {
    Vec3 place = chunk[row].vector(slot::position);
    Vec3 velocity = chunk[row].vector(slot::velocity) + vector_result(stepped::drift, row);
    if (segment.emitter->particles->local) {
        const Transform pose = segment.instance->pose_at(time);
        place = to_world(pose, place);
        velocity = rotated(pose.rotation, velocity) * pose.scale +
                   segment.instance->motion->inputs.rate.velocity;
    } else if (segment.emitter->program->local) {
        place = place + vector_result(stepped::offset, row);
    }
    return {&segment, row, {.time = time, .place = place}, velocity};
}

void EventCollector::note_hits(const Chunk& chunk) {
    occurrences_.clear();
    for (const Impact& impact : context_.impacts()) {
        const std::size_t row = impact.index;
        const Segment& segment = chunk.segment_at(row);
        const float time =
            segment.instance->span_steps() - (context_.result(stepped::began)[row] - impact.steps);
        note({&segment,
              row,
              {.time = time, .place = impact.point + impact.normal * impact.clearance},
              impact.velocity,
              end_of_flight(segment, row) - time,
              &impact});
    }
}

void EventCollector::note_deaths(const Chunk& chunk, std::span<const std::uint16_t> dead) {
    occurrences_.clear();
    const Segment* segment = chunk.segments.data();
    if (program_of(chunk).style.runs_out) {
        for (const Segment& each : chunk.segments) {
            const Range rows = chunk.rows_of(each);
            for (std::size_t row = rows.first; row < rows.end; ++row) {
                if (context_.result(stepped::life_left)[row] <= run_out::dies)
                    note(as_stored(chunk, each, row, end_of_flight(each, row)));
            }
        }
        return;
    }
    for (const std::size_t row : dead) {
        while (segment->end() <= chunk.first + row) ++segment;
        if (std::isnan(context_.result(stepped::life_left)[row])) continue;
        note(as_stored(chunk, *segment, row, end_of_flight(*segment, row)));
    }
}

void EventCollector::note_flights(const Chunk& chunk, std::size_t first_result) {
    const auto result = [&](std::size_t index, std::size_t row) {
        return context_.result(index)[row];
    };
    const Values due = context_.result(first_result);
    occurrences_.clear();
    for (const Segment& segment : chunk.segments) {
        const Range rows = chunk.rows_of(segment);
        for (std::size_t row = rows.first; row < rows.end; ++row) {
            if (!(due[row] >= 1)) continue;
            Occurrence flight = as_stored(chunk, segment, row, end_of_flight(segment, row));
            const float time = segment.instance->span_steps() - result(stepped::began, row);
            Vec3 from = vector_result(stepped::from, row);
            if (segment.emitter->particles->local)
                from = to_world(segment.instance->pose_at(time), from);
            const float interval = 1 / std::max(result(first_result + 2, row), 1e-9F);
            flight.path = {time,
                           result(stepped::steps, row),
                           from,
                           flight.path.place - from,
                           (1 - result(first_result + 1, row)) * interval,
                           interval};
            flight.count = static_cast<std::uint32_t>(due[row]);
            note(flight);
        }
    }
}

void EventCollector::handle(const Chunk& chunk, Trigger event) {
    const EmitterProgram& program = program_of(chunk);
    if (context_.step().reports && is_reported(program, event)) {
        const ParticleProgram& layout = *chunk.segments[0].emitter->particles;
        run_at_occurrences(chunk, layout.event_look[event == Trigger::hit ? 1 : 0], [&](auto some) {
            for (std::size_t i = 0; i < some.size(); ++i) report(chunk, event, some[i], i);
        });
    }
    for (std::size_t rule = 0; rule < program.rules.size(); ++rule) {
        if (program.rules[rule].event == event) follow_rule(chunk, rule);
    }
}

void EventCollector::report(const Chunk& chunk, Trigger event, const Occurrence& occurrence,
                            std::size_t i) {
    const InstanceState& instance = *occurrence.segment->instance;
    const EmitterState& emitter = *occurrence.segment->emitter;
    const Impact* impact = occurrence.impact;
    const StepContext& step = context_.step();
    // The inverse of a slower pace could overflow.
    const double per_step = instance.pace() > 1e-30 ? 1 / instance.pace() : 0;
    const double span_end = static_cast<double>(step.steps) - instance.lag * per_step;
    const auto look = [&](std::size_t index) {
        return std::max(finite_or_zero(secondary_.result(index)[i]), 0.0F);
    };
    events.of(event).push_back(
        {.instance = instance.handle,
         .emitter = instance.index_of(emitter),
         .particle_id = emitter.id_of(chunk[occurrence.row]),
         .body_id = impact != nullptr ? impact->body_id : 0,
         .user_data = emitter.user_data_of(chunk[occurrence.row]),
         .time = (span_end - (instance.span - occurrence.path.time) * per_step) / step.step_rate,
         .point = impact != nullptr ? impact->point : occurrence.path.place,
         .normal = impact != nullptr ? impact->normal : Vec3{},
         .velocity = occurrence.velocity,
         .size = step.conventions.out.size(look(event_look::size),
                                           instance.size_unit(instance.index_of(emitter))),
         .color = {look(event_look::color), look(event_look::color + 1),
                   look(event_look::color + 2), std::min(look(event_look::color + 3), 1.0F)}});
}

} // namespace motes::detail
