#pragma once

#include <string_view>

// A parent leaves a request in the spawn queue, and claims a range of the step's children for it.
// Each child then finds its request by a ticket. So that a large request is quick to leave, only
// its first 32 children have a ticket of their own, and the rest share one among 32.
namespace motes::detail::shaders {

inline constexpr std::string_view spawn_queue = R"glsl(
layout(std430, binding = 7) buffer SpawnQueue { uvec4 spawn_queue[]; }; // It starts with their layouts.

struct QueueLayout { uint requests; uint request_room; uint tickets; uint ticket_room; };

QueueLayout layout_of_queue(uint e) {
    uvec4 words = spawn_queue[e];
    return QueueLayout(words.x, words.y, words.z, words.w);
}

// As in program/hashing.hpp.
uvec2 wide_product(uvec2 a, uvec2 b) {
    uint high, low;
    umulExtended(a.x, b.x, high, low);
    return uvec2(low, high + a.x * b.y + a.y * b.x);
}
uvec2 folded(uvec2 a, uint by) { return a ^ uvec2(a.x >> by | a.y << (32u - by), a.y >> by); }
uvec2 combine(uvec2 hash, uvec2 word) {
    uvec2 x = wide_product(hash, uvec2(0x7f4a7c15u, 0x9e3779b9u));
    x = wide_sum(wide_sum(x, word), uvec2(1u, 0u));
    x = wide_product(folded(x, 30u), uvec2(0x1ce4e5b9u, 0xbf58476du));
    x = wide_product(folded(x, 27u), uvec2(0x133111ebu, 0x94d049bbu));
    return folded(x, 31u);
}
uvec2 combine(uvec2 hash, uint word) { return combine(hash, uvec2(word, 0u)); }
)glsl";

/// As world/event_collector.cpp and sub_emitters.cpp.
inline constexpr std::string_view events = R"glsl(
struct Rule { uint index; uint event; uint children; bool inherits_size; bool along_normal; bool is_local; };

struct Occurrence {
    float time, steps, first, interval;
    vec3 place, way, velocity;
    vec3 normal; // Of a hit.
    uint key;   // The round of a hit.
    uint count; // Of a flight.
};

float end_of_flight() {
    return span - (number(result[stepped_began]) - number(result[stepped_steps]));
}

Occurrence as_stored(float time) {
    vec3 place = VECTOR(column, slot_position) + VECTOR(result, stepped_offset);
    vec3 velocity = VECTOR(column, slot_velocity) + VECTOR(result, stepped_drift);
    if (is_local) {
        Pose pose = instance_pose(time);
        place = to_world(pose, place);
        velocity = rotated(pose.turn, velocity) * pose.scale + carried.xyz;
    }
    parent = column;
    return Occurrence(time, 0.0, 0.0, 0.0, place, vec3(0.0), velocity, vec3(0.0), 0u, 0u);
}

Occurrence in_flight(vec3 from, float due, float owed, float added) {
    Occurrence s = as_stored(end_of_flight());
    s.time = span - number(result[stepped_began]);
    if (is_local) from = to_world(instance_pose(s.time), from);
    s.steps = number(result[stepped_steps]);
    s.way = s.place - from;
    s.place = from;
    s.interval = 1.0 / max(added, 1e-9);
    s.first = (1.0 - owed) * s.interval;
    s.count = uint(due);
    return s;
}

#if NOTES_IMPACTS
Occurrence at_impact(Impact impact) {
    float time = span - (number(result[stepped_began]) - impact.steps);
    vec3 place = impact.place;
    vec3 velocity = impact.velocity;
    if (is_local) {
        Pose pose = instance_pose(time);
        place = to_local(pose, place);
        velocity = offset_to_local(pose, velocity - carried.xyz);
    }
    parent = column;
    for (uint i = 0u; i < 3u; ++i) {
        parent[slot_position + i] = floatBitsToUint(place[i]);
        parent[slot_velocity + i] = floatBitsToUint(velocity[i]);
    }
    parent[slot_age] = floatBitsToUint(number(column[slot_age]) - (end_of_flight() - time));
    return Occurrence(time, 0.0, 0.0, 0.0, impact.place, vec3(0.0), impact.velocity, impact.normal,
                    impact.round, 0u);
}
#endif

vec4 turning_up_to(vec3 direction) {
    float largest = max(abs(direction.x), max(abs(direction.y), abs(direction.z)));
    vec3 to = largest > 0.0 ? normalize(direction / largest) : vec3(0.0);
    float across = to.x * to.x + to.z * to.z;
    if (across < 1e-30) return to.y < 0.0 ? vec4(0.0, 0.0, 1.0, 0.0) : vec4(0.0, 0.0, 0.0, 1.0);
    return normalize(vec4(to.z, 0.0, -to.x, to.y < 0.0 ? across / (1.0 - to.y) : 1.0 + to.y));
}

vec4 composed(vec4 a, vec4 b) {
    return vec4(b.xyz * a.w + a.xyz * b.w + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

// Returns where the request is to be written, or 0 if there is no room for it.
uint claim(uint e, uint children, uint key, uint lineage) {
    QueueLayout queue = layout_of_queue(e);
    uint index = atomicAdd(tallies[e].requests, 1u);
    if (index >= queue.request_room) {
        if (atomicAdd(tallies[e].dropped_low, children) + children < children)
            atomicAdd(tallies[e].dropped_high, 1u);
        return 0u;
    }
    uint first = atomicAdd(tallies[e].children_low, children);
    if (first + children < children) atomicAdd(tallies[e].children_high, 1u);
    uint kept = min(children, queue.ticket_room - min(first, queue.ticket_room));
    for (uint i = 0u; i < kept; i = i < 31u ? i + 1u : ((first + i) | 31u) + 1u - first)
        spawn_queue[queue.tickets + first + i] = uvec4(index);
    uint at = queue.requests + index * request_vectors;
    spawn_queue[at] = uvec4(first, children, key, lineage);
    return at;
}

// The rule's program has left its results in `request`.
void leave_request(Rule rule, Occurrence s) {
    uint children = rule.event == event_flight ? s.count : uint(number(request[request_count]));
    bool is_sound = is_finite(vec3(s.time)) && is_finite(s.place + s.way) && is_finite(s.velocity);
    if (children == 0u || !is_sound) return;
    uvec2 lineage = combine(combine(uvec2(seed, 0u), rule.index), request[request_key]);
    uvec2 key = lineage;
    if (rule.event == event_flight || rule.event == event_hit)
        key = combine(combine(key, instance_steps), s.key);
    uint at = claim(rule.children, children, key.x, lineage.x);
    if (at == 0u) return;

    Pose pose = instance_pose(s.time);
    vec3 up = rule.event == event_hit ? s.normal : VECTOR(request, request_heading);
    vec4 turn = rule.along_normal ? turning_up_to(up) : pose.turn;
    float share = number(request[request_velocity_share]);
    vec3 velocity = s.velocity * share;
    float scale = pose.scale;
    float growth = number(request[request_size]);
    if (rule.inherits_size && is_in_world_space) growth /= pose.scale;
    if (rule.is_local) {
        vec3 end = to_local(instance_pose(s.time + s.steps), s.place + s.way);
        s.place = to_local(pose, s.place);
        s.way = end - s.place;
        turn = composed(undone(pose.turn), turn);
        scale = 1.0;
        velocity = offset_to_local(pose, velocity - (carried.xyz + VECTOR(request, request_turning)) * share);
    } else {
        velocity -= VECTOR(request, request_turning) * share;
    }
    spawn_queue[at + 1u] = floatBitsToUint(vec4(s.time, s.steps, s.first, s.interval));
    spawn_queue[at + 2u] = floatBitsToUint(vec4(s.place, scale));
    spawn_queue[at + 3u] = floatBitsToUint(vec4(s.way, growth));
    spawn_queue[at + 4u] = floatBitsToUint(turn);
    spawn_queue[at + 5u] = floatBitsToUint(vec4(velocity, rule.along_normal));
    spawn_queue[at + 6u] = uvec4(request[request_color], request[request_color + 1u],
                             request[request_color + 2u], request[request_color + 3u]);
}
)glsl";

/// As `SpawnQueue::take`.
inline constexpr std::string_view child_birth = R"glsl(
// Tickets are never cleared. One is good if the request that it names holds the child.
uint find_request(uint child, out uvec4 head) {
    QueueLayout queue = layout_of_queue(emitter);
    uint requests = min(tallies[emitter].ready_requests, queue.request_room);
    for (uint shared_by = 1u; shared_by <= 32u; shared_by *= 32u) {
        uint index = spawn_queue[queue.tickets + child / shared_by * shared_by].x;
        if (index >= requests) continue;
        uint at = queue.requests + index * request_vectors;
        head = spawn_queue[at];
        if (child - head.x < head.y) return at;
    }
    return 0u;
}

bool describe_birth(uint index) {
    uint child = tallies[emitter].first_child + index;
    uvec4 head;
    uint at = find_request(child, head);
    if (at == 0u) return false;

    uint taken = child - head.x;
    vec4 when = uintBitsToFloat(spawn_queue[at + 1u]);
    uvec4 start = spawn_queue[at + 2u];
    uvec4 way = spawn_queue[at + 3u];
    uvec4 turn = spawn_queue[at + 4u];
    uvec4 velocity = spawn_queue[at + 5u];
    uvec4 color = spawn_queue[at + 6u];
    precise float share = clamp(when.z + when.w * float(taken), 0.0, 1.0);
    precise float time = clamp(when.x + when.y * share, 0.0, span);
    precise vec3 place = uintBitsToFloat(start.xyz) + uintBitsToFloat(way.xyz) * share;
    birth[birth_rest] = floatBitsToUint(span - time);
    birth[birth_progress] = floatBitsToUint(progress + time * progress_per_step);
    birth[birth_key] = combine(uvec2(head.z, 0u), taken).x;
    birth[birth_lineage] = head.w;
    birth[birth_placing] = velocity.w;
    birth[birth_burst_index] = floatBitsToUint(float(taken));
    birth[birth_burst_size] = floatBitsToUint(when.y > 0.0 ? 0.0 : float(head.y));
    birth[birth_pose + 7u] = start.w;
    birth[birth_given + slot_size] = way.w;
    for (uint i = 0u; i < 3u; ++i) {
        birth[birth_pose + i] = floatBitsToUint(place[i]);
        birth[birth_given + slot_velocity + i] = velocity[i];
    }
    for (uint i = 0u; i < 4u; ++i) {
        birth[birth_pose + 3u + i] = turn[i];
        birth[birth_given + slot_color + i] = color[i];
    }
    return true;
}
)glsl";

} // namespace motes::detail::shaders
