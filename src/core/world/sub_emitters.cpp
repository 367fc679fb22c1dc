#include "core/geometry/pose.hpp"
#include "core/program/hashing.hpp"
#include "core/world/event_collector.hpp"

#include <motes/limits.hpp>

#include <bit>
#include <limits>

// The part of an event collector that follows rules.
namespace motes::detail {
namespace {

Vec3 offset_to_local(const Transform& pose, Vec3 offset) {
    return to_local({{}, pose.rotation, pose.scale}, offset);
}

/// For children that live in their instance's space.
void make_local(SpawnRequest& request, const Transform& pose, Vec3 carried) {
    const InstanceState& instance = *request.instance;
    SpawnPath& path = request.path;
    const Vec3 end = to_local(instance.pose_at(path.time + path.steps), path.place + path.way);
    path.place = to_local(pose, path.place);
    path.way = end - path.place;
    request.rotation =
        composed({.rotation = inverse(pose.rotation)}, {.rotation = request.rotation}).rotation;
    request.scale = 1;
    request.velocity = offset_to_local(pose, request.velocity - carried);
}

/// Of the requests from `first` on, keeps those for the earliest `most` children of each emitter.
/// The rest become one that only counts them, and comes last.
void drop_latest(Array<SpawnRequest>& requests, std::size_t first, std::uint64_t most) {
    const auto list_of = [](const SpawnRequest& it) { return std::tuple(it.instance, it.emitter); };
    std::ranges::sort(std::span(requests).subspan(first), [&](const auto& a, const auto& b) {
        return list_of(a) != list_of(b) ? list_of(a) < list_of(b) : is_born_before(a, b);
    });
    std::size_t kept = first;
    for (std::size_t next = first; next < requests.size();) {
        const auto list = list_of(requests[next]);
        const auto goes_on = [&] {
            return next < requests.size() && list_of(requests[next]) == list;
        };
        for (std::uint64_t count = 0; goes_on() && count < most; count += requests[kept++].count)
            requests[kept] = requests[next++];
        if (!goes_on()) continue;
        SpawnRequest& rest = requests[kept++] = requests[next++];
        rest.path.time = std::numeric_limits<float>::infinity();
        while (goes_on()) rest.count += requests[next++].count;
    }
    requests.resize(kept);
}

} // namespace

void EventCollector::follow_rule(const Chunk& chunk, std::size_t rule) {
    const Program& program = chunk.segments[0].emitter->particles->rules[rule];
    run_at_occurrences(chunk, program, [&](std::span<const Occurrence> some) {
        RuleResults results;
        for (std::size_t i = 0; i < results.size(); ++i) results[i] = secondary_.result(i);
        for (std::size_t i = 0; i < some.size(); ++i) request(chunk, rule, some[i], results, i);
    });
}

void EventCollector::leave_last_frames(const Chunk& chunk, std::size_t rule) {
    const Program& program = chunk.segments[0].emitter->particles->rules[rule];
    run_at_occurrences(chunk, program, [&](std::span<const Occurrence> some) {
        for (std::size_t i = 0; i < some.size(); ++i) {
            SpawnRequest made{.instance = some[i].segment->instance,
                              .emitter = SpawnRequest::last_frame};
            for (std::size_t part = 0; part < made.frame.size(); ++part)
                made.frame[part] = secondary_.result(rule_result::frame + part)[i];
            const auto [x, y, z] = some[i].path.place;
            std::ranges::copy(std::array{x, y, z}, &made.frame[attached::pose]);
            requests.push_back(made);
        }
    });
}

void EventCollector::copy_parent(const Occurrence& occurrence, ParticleRow from, ParticleRow to,
                                 const Program& rule) {
    for (const std::uint32_t column : rule.footprint.columns) to[column] = from[column];
    if (occurrence.impact == nullptr) return;
    Vec3 place = occurrence.path.place;
    Vec3 velocity = occurrence.velocity;
    if (occurrence.segment->emitter->particles->local) {
        const InstanceState& instance = *occurrence.segment->instance;
        const Transform pose = instance.pose_at(occurrence.path.time);
        place = to_local(pose, place);
        velocity = offset_to_local(pose, velocity - instance.motion->inputs.rate.velocity);
    }
    to.set_vector(slot::position, place);
    to.set_vector(slot::velocity, velocity);
    to[slot::age] = from[slot::age] - occurrence.steps_before_row;
}

void EventCollector::request(const Chunk& chunk, std::size_t rule, const Occurrence& occurrence,
                             const RuleResults& results, std::size_t i) {
    InstanceState& instance = *occurrence.segment->instance;
    const EmitterState& emitter = *occurrence.segment->emitter;
    const RuleProgram& program = emitter.program->rules[rule];
    const bool is_flight = program.event == Trigger::flight;
    const auto result = [&](std::size_t index) { return results[index][i]; };
    const auto vector = [&](std::size_t at) {
        return Vec3{result(at), result(at + 1), result(at + 2)};
    };
    const auto count =
        is_flight ? occurrence.count : static_cast<std::uint32_t>(result(rule_result::count));
    if (count == 0) return;

    const Impact* impact = occurrence.impact;
    const Transform pose = instance.pose_at(occurrence.path.time);
    const std::uint64_t lineage = combine(combine(emitter.seed, rule),
                                          std::bit_cast<std::uint32_t>(result(rule_result::key)));
    // What can happen to a particle many times is told apart by when it does.
    std::uint64_t key = lineage;
    if (is_flight || impact != nullptr) {
        key = combine(combine(key, instance.clock_key()), is_flight ? 0 : impact->round);
    }
    SpawnRequest made{
        .instance = &instance,
        .count = count,
        .order = std::uint64_t{instance.index_of(emitter) * limits::rules + rule} << 32U |
                 chunk.index_of(*occurrence.segment, occurrence.row),
        .path = occurrence.path,
        .emitter = static_cast<std::uint32_t>(program.children),
        .key = static_cast<std::uint32_t>(key),
        .lineage = static_cast<std::uint32_t>(lineage),
        .rotation =
            program.placing != Placing::along_normal
                ? pose.rotation
                : turning_up_to(impact != nullptr ? impact->normal : vector(rule_result::heading)),
        .scale = pose.scale,
        .velocity = occurrence.velocity * result(rule_result::velocity_share),
        .size = result(rule_result::size),
        .color = {result(rule_result::color), result(rule_result::color + 1),
                  result(rule_result::color + 2), result(rule_result::color + 3)},
        .placing = program.placing,
        .has_frame = program.gives_frame};
    for (std::size_t part = 0; made.has_frame && part < made.frame.size(); ++part)
        made.frame[part] = secondary_.result(rule_result::frame + part)[i];
    // The child's size gets the instance's scale, so the parent's must come without it.
    if (program.inherit_size && !emitter.program->local) made.size /= pose.scale;
    const EmitterState& children = instance.emitters[program.children];
    if (children.particles->local) {
        make_local(made, pose,
                   (instance.motion->inputs.rate.velocity + vector(rule_result::turning)) *
                       result(rule_result::velocity_share));
    } else if (children.program->local) {
        made.velocity =
            made.velocity - vector(rule_result::turning) * result(rule_result::velocity_share);
    }
    add_request(made);
}

void EventCollector::open_requests() {
    first_request_ = requests.size();
    requests_kept_ = requested_ = 0;
}

// When far more are asked for than can be born, as in a chain reaction, the latest are let go at
// once, to bound the memory.
void EventCollector::add_request(const SpawnRequest& request) {
    constexpr std::size_t fewest_dropped = 256;
    const std::uint64_t most = context_.step().births_left;
    requests.push_back(request);
    requested_ += request.count;
    if (requested_ <= most ||
        requests.size() - first_request_ < 2 * requests_kept_ + fewest_dropped)
        return;
    drop_latest(requests, first_request_, most);
    requests_kept_ = requests.size() - first_request_;
}

} // namespace motes::detail
