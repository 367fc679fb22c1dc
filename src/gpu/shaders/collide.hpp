#pragma once

#include <string_view>

// `Op::collide`. The approaches and the responses are printed between these two parts, from the
// code that the processor runs. What is here finds the shapes to try, which a vector of paths and
// a tree do there.
namespace motes::detail::shaders {

/// As `Path`, `Touch`, and `Legs` with its `Sweeps`.
inline constexpr std::string_view collision_state = R"glsl(
uint flight[flight_count];
uint landing[landing_count];

struct Path { vec3 from, way; float radius, skin, sunk, close; };
struct Touch { bool hit; float order, share, lift; vec3 point, normal; };
struct Leg {
    bool goes_on, hit, touched, supported, struck;
    vec3 from, to, from_velocity, to_velocity;
    float radius, start, end, steps;
    float order, body, part, share, skin;
    bool may_be_thin;
    vec3 place, point, normal, drift;
    vec3 support_normal, support_velocity, arrival;
};

Path path;
Touch touch;
Leg leg;

#if NOTES_IMPACTS
struct Impact { uint round; float steps; vec3 place, normal, velocity; };
Impact impacts[most_bounces + 1u];
uint impact_count = 0u;
#endif
)glsl";

inline constexpr std::string_view collide = R"glsl(
layout(std430, binding = 6) readonly buffer Heights { float heights[]; };

// The vectors of a `GpuBody`, and the integers in its last.
vec4 body_part(uint body, uint part) { return uintBitsToFloat(table[8u * body + part]); }
uint body_word(uint body, uint word) { return table[8u * body + 7u][word]; }
Pose first_pose(uint body) { return pose_of(body_part(body, 0u), body_part(body, 1u)); }
Pose last_pose(uint body) { return pose_of(body_part(body, 2u), body_part(body, 3u)); }
Pose body_pose(uint body, float share) { return between(first_pose(body), last_pose(body), share); }

// As `Sweeps::body` numbers them.
float number_of(uint body) { return body < own_bodies ? -float(body + 1u) : float(body - own_bodies + 1u); }
uint body_numbered(float n) {
    if (n < 0.0) return -n <= float(own_bodies) ? uint(-n) - 1u : bodies;
    return n > 0.0 && n <= float(bodies - own_bodies) ? own_bodies + uint(n) - 1u : bodies;
}

float magnitude(vec3 v) { return max(abs(v.x), max(abs(v.y), abs(v.z))); }

// The first touch of the body that is being tried.
Touch best;
float best_part;

void consider(float part) {
    bool is_first = !best.hit || touch.order < best.order || (touch.order == best.order && part < best_part);
    if (!touch.hit || !is_first) return;
    best = touch;
    best_part = part;
}

void aim_at(uint body, bool settles) {
    Pose before = first_pose(body);
    Pose after = last_pose(body);
    Pose first = between(before, after, leg.start);
    vec3 start = to_local(first, leg.from);
    float shrink = 1.0 / first.scale;
    float radius = leg.radius * shrink;
    precise float extent = max(magnitude(leg.from) * shrink + (body_part(body, 5u).w + least_extent),
                               magnitude(first.place) * shrink);
    float skin = (extent + radius) * skin_share;
    path = Path(start, to_local(between(before, after, leg.end), leg.to) - start, radius, skin,
                response != response_bounce ? -(skin + radius) : -skin,
                settles ? skin * settling_skins : skin);
    best.hit = false;
}

void meet_plane(vec3 normal, float offset, float part) {
    approach_plane(normal, offset);
    consider(part);
}

// A plane is one wall.
void meet_walls(vec3 size, bool is_plane) {
    vec3 room = size - (path.radius + path.skin * settling_skins);
    vec3 reached = max(abs(path.from), abs(path.from + path.way));
    for (uint wall = 0u; wall < (is_plane ? 1u : 6u); ++wall) {
        uint axis = wall / 2u;
        if (!is_plane && (reached[axis] < room[axis] || (planar && axis == 2u))) continue;
        vec3 normal = vec3(equal(uvec3(axis), uvec3(0u, 1u, 2u))) * (wall % 2u == 0u ? 1.0 : -1.0);
        meet_plane(is_plane ? size : normal, is_plane ? 0.0 : -size[axis], float(wall));
    }
}

// A height field's `size` is its spacing along x, the bottom of its solid, and its spacing along z.
vec3 sample_at(uint body, uvec2 cell) {
    vec3 size = body_part(body, 4u).xyz;
    float height = heights[body_word(body, 1u) + cell.y * body_word(body, 2u) + cell.x];
    return vec3(float(cell.x) * size.x, height, float(cell.y) * size.z);
}

// Returns the triangle's index.
float triangle_at(uint body, uvec2 cell, bool second, out vec3 corners[3], out vec3 normal) {
    corners[0] = sample_at(body, cell);
    corners[1] = sample_at(body, cell + uvec2(second, true));
    corners[2] = sample_at(body, cell + uvec2(true, !second));
    normal = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
    return float((cell.y * (body_word(body, 2u) - 1u) + cell.x) * 2u + uint(second));
}

void meet_triangle(uint body, uvec2 cell, bool second) {
    vec3 corners[3], normal;
    float part = triangle_at(body, cell, second, corners, normal);
    float first = dot(path.from - corners[0], normal);
    float last = first + dot(path.way, normal);
    if (min(first, last) > path.radius + path.skin * settling_skins || first <= -path.skin) return;
    approach_facet(corners, normal, -path.skin);
    consider(part);
}

// It tries the cells near the path, a row at a time.
void meet_terrain(uint body) {
    vec3 size = body_part(body, 4u).xyz;
    vec2 cells = vec2(body_word(body, 2u) - 1u, body_word(body, 3u) - 1u);
    vec2 from = path.from.xz / size.xz;
    vec2 way = path.way.xz / size.xz;
    vec2 reach = (path.radius + path.skin * (settling_skins + 1.0)) / size.xz;
    vec2 rows = vec2(min(way.y, 0.0) - reach.y, max(way.y, 0.0) + reach.y) + from.y;
    uint end_row = uint(clamp(rows.y + 1.0, 0.0, cells.y));
    for (uint row = uint(clamp(rows.x, 0.0, cells.y)); row < end_row; ++row) {
        vec2 shares = vec2(0.0, 1.0);
        if (abs(way.y) > 1.0)
            shares = clamp((vec2(-reach.y, 1.0 + reach.y) + float(row) - from.y) / way.y, 0.0, 1.0);
        vec2 ends = from.x + way.x * shares;
        uint end = 2u * uint(clamp(max(ends.x, ends.y) + reach.x + 1.0, 0.0, cells.x));
        for (uint i = 2u * uint(clamp(min(ends.x, ends.y) - reach.x, 0.0, cells.x)); i < end; ++i)
            meet_triangle(body, uvec2(i / 2u, row), i % 2u != 0u);
    }
    // A ball under the terrain meets the plane of the triangle over it.
    if (any(lessThan(from, vec2(0.0))) || any(greaterThan(from, cells)) || path.from.y < size.y) return;
    vec2 cell = min(floor(from), cells - 1.0);
    vec3 corners[3], normal;
    float part = triangle_at(body, uvec2(cell), from.x - cell.x > from.y - cell.y, corners, normal);
    if (dot(path.from - corners[0], normal) <= -path.skin) meet_plane(normal, dot(corners[0], normal), part);
}

// As `Encounter::keep`.
void keep(uint body) {
    float n = number_of(body);
    if (leg.hit && !(best.order < leg.order || (best.order == leg.order && n < leg.body))) return;
    Pose first = first_pose(body);
    Pose last = last_pose(body);
    Pose pose = between(first, last, leg.start + (leg.end - leg.start) * max(best.order, 0.0));
    vec3 normal = rotated(pose.turn, best.normal);
    vec3 point = to_world(pose, best.point);
    precise vec3 place = leg.from + (leg.to - leg.from) * best.share;
    vec3 drift = last.place - first.place;
    if (first.turn != last.turn || first.scale != last.scale) {
        drift = to_world(last, best.point) - to_world(first, best.point);
        Pose then = between(first, last, leg.start + (leg.end - leg.start) * best.share);
        place = best.share > 0.0 ? to_world(then, path.from + path.way * best.share) : leg.from;
    }
    if (planar) {
        float level = length(normal.xy);
        if (level <= 1e-3) return;
        normal = vec3(normal.xy / level, 0.0);
        point.z = place.z = leg.from.z;
        drift.z = 0.0;
    }
    precise vec3 clear = place + normal * (best.lift * pose.scale);
    leg.hit = true;
    leg.order = best.order;
    leg.body = n;
    leg.share = best.share;
    leg.skin = path.skin * pose.scale;
    leg.may_be_thin = body_word(body, 0u) == solid_block || body_word(body, 0u) == solid_surface;
    leg.place = clear;
    leg.point = point;
    leg.normal = normal;
    leg.drift = drift;
}

void sweep(bool settles) {
    leg.hit = false;
    float reach = leg.radius + (magnitude(leg.from) + leg.radius) * (8.0 * skin_share);
    vec3 margin = vec3(reach, reach, planar ? 1e30 : reach);
    vec3 low = min(leg.from, leg.to) - margin;
    vec3 high = max(leg.from, leg.to) + margin;
    for (uint body = 0u; body < bodies; ++body) {
        uint kind = body_word(body, 0u);
        if (kind == absent_body || any(lessThan(high, body_part(body, 5u).xyz)) ||
            any(greaterThan(low, body_part(body, 6u).xyz))) continue;
        aim_at(body, settles);
        vec4 size = body_part(body, 4u);
        if (kind == solid_block) {
            approach_block(vec3(size.xy, planar ? 1e30 : size.z), size.w);
            consider(0.0);
        } else if (kind == solid_surface) {
            meet_terrain(body);
        } else {
            meet_walls(size.xyz, kind == solid_plane);
        }
        if (best.hit) keep(body);
    }
}

// As collide/anchors.cpp.
void carry(uint body) {
    vec3 anchor = VECTOR(landing, landing_anchor + 2u);
    vec3 place = to_world(body_pose(body, leg.end), anchor);
    vec3 way = to_world(last_pose(body), anchor) - to_world(first_pose(body), anchor);
    leg.to = vec3(place.xy, planar ? leg.from.z : place.z);
    leg.to_velocity = vec3(way.xy, planar ? 0.0 : way.z) / (span * step_seconds);
}

void carry_if_stuck() {
    uint body = body_numbered(number(flight[flight_anchor]));
    bool holds = body < bodies && body_part(body, 6u).w == number(flight[flight_anchor + 1u]);
    for (uint i = 0u; i < 5u; ++i) landing[landing_anchor + i] = holds ? flight[flight_anchor + i] : 0u;
    if (!holds || !leg.goes_on) return;
    leg.goes_on = false;
    leg.touched = true;
    carry(body);
}

void stick() {
    uint body = body_numbered(leg.body);
    vec3 anchor = to_local(body_pose(body, leg.start), leg.to);
    landing[landing_anchor] = floatBitsToUint(leg.body);
    landing[landing_anchor + 1u] = floatBitsToUint(body_part(body, 6u).w);
    for (uint i = 0u; i < 3u; ++i) landing[landing_anchor + 2u + i] = floatBitsToUint(anchor[i]);
    leg.from = leg.to;
    carry(body);
}

void collide() {
    leg.support_normal = leg.support_velocity = vec3(0.0);
    launch();
    if (response == response_stick) carry_if_stuck();
    for (uint turn = 0u; leg.goes_on; ++turn) {
        sweep(turn == 0u && response == response_bounce);
        if (!leg.hit) break;
        if (response == response_bounce && turn < most_bounces) respond();
        else respond_and_stop();
#if NOTES_IMPACTS
        if (leg.struck) {
            vec3 place = leg.point + leg.normal * (leg.may_be_thin ? leg.skin : 0.0);
            impacts[impact_count++] =
                Impact(turn, number(flight[flight_steps]) - leg.steps, place, leg.normal, leg.arrival);
        }
#endif
        if (response == response_stick) stick();
    }
    land();
}
)glsl";

} // namespace motes::detail::shaders
