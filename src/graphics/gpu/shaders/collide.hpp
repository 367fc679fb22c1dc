#pragma once

#include <string_view>

// `Op::collide`. The frames, approaches and responses are printed between these two parts, from the
// code that the processor runs. What is here finds the shapes to try, which a vector of paths and
// a BVH do there.
namespace motes::detail::shaders {

/// As the structures of src/collide. A `Leg` is one of `Sweeps`, and a `Motion` the rest of `Legs`.
inline constexpr std::string_view collision_state = R"glsl(
uint swept_path[swept_path_count];
uint path_end[path_end_count];

struct HalfSpace { vec3 normal; float offset; };
struct Block { vec3 low, high; };
struct RoundedBlock { vec3 low, high, core; float excess, rounding; };
struct Facet { vec3 corners[3], edges[3], sides, normal; float offset, front; };
struct Mover { vec3 position, axis, back, arm, turn; float w, scale, shrink, turn_w, growth, bend, travel, reach; };
struct Trial { float first, last, body, part; bool is_flat; };
struct Path { vec3 from, way; float radius, skin, widening, sunk, close, wanted; };
struct Touch { bool hit; float order, share, gap, skin; vec3 point, normal; };
struct Leg {
    bool goes_on, hit, cramped, held_back;
    vec3 from, to;
    float radius, start, end, carried_bend, sag;
    float order, body, part, share, gap, skin, stretch, bend, travel;
    vec3 place, point, normal, drift, last_normal, carried, last_drift, spin;
};
struct Motion { bool touched, crushed, struck; vec3 from_velocity, to_velocity, arrival; float steps; };
struct Support { bool holds; vec3 normal, point, velocity; };

Mover mover;
Trial trial;
Path path;
Touch touch;
vec4 rule;
Leg leg;
Motion motion;
Support supports[2];

#if NOTES_IMPACTS
struct Impact { uint round; float steps; vec3 place, normal, velocity; };
Impact impacts[most_bounces + 1u];
uint impact_count = 0u;
#endif
)glsl";

inline constexpr std::string_view collide = R"glsl(
layout(std430, binding = 6) readonly buffer Heights { float heights[]; };

// The vectors of a `GpuBody`, and the integers in its last.
const uint body_position = 0u, body_rotation = 1u, body_back = 2u, body_arm = 3u, body_turn = 4u,
           body_low = 5u, body_high = 6u, body_core = 7u, body_origin = 8u, body_size = 9u,
           body_least = 10u, body_most = 11u;
vec4 body_part(uint body, uint part) { return uintBitsToFloat(table[13u * body + part]); }
uint body_word(uint body, uint word) { return table[13u * body + 12u][word]; }

void set_mover(uint body) {
    vec4 position = body_part(body, body_position);
    vec4 rotation = body_part(body, body_rotation);
    vec4 back = body_part(body, body_back);
    vec4 arm = body_part(body, body_arm);
    vec4 turn = body_part(body, body_turn);
    mover = Mover(position.xyz, rotation.xyz, back.xyz, arm.xyz, turn.xyz, rotation.w, position.w,
                  1.0 / position.w, turn.w, back.w, arm.w, body_part(body, body_core).w,
                  body_part(body, body_least).w);
}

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

void meet_plane(vec3 normal, float offset, float part) {
    approach(HalfSpace(normal, offset));
    consider(part);
}

// A plane is one wall.
void meet_walls(uint body, Block box, bool is_plane) {
    float margin = path.radius + (path.skin + path.widening) * settling_skins;
    vec3 least = min(path.from, path.from + path.way) - margin;
    vec3 most = max(path.from, path.from + path.way) + margin;
    for (uint wall = 0u; wall < (is_plane ? 1u : 6u); ++wall) {
        uint axis = wall / 2u;
        bool is_low = wall % 2u == 0u;
        if (!is_plane && (is_low ? least[axis] > box.low[axis] : most[axis] < box.high[axis])) continue;
        vec3 normal = vec3(equal(uvec3(axis), uvec3(0u, 1u, 2u))) * (is_low ? 1.0 : -1.0);
        float offset = is_low ? box.low[axis] : -box.high[axis];
        if (is_plane) {
            normal = body_part(body, body_size).xyz;
            offset = dot(body_part(body, body_core).xyz, normal);
        }
        meet_plane(normal, offset, float(wall));
    }
}

vec2 terrain_cells(uint body) { return vec2(body_word(body, 2u) - 1u, body_word(body, 3u) - 1u); }

// A point of the frame, in cells.
vec2 terrain_place(uint body, vec3 point) {
    return (point + body_part(body, body_origin).xyz).xz / body_part(body, body_size).xz;
}

// Returns the triangle's index.
float triangle_at(uint body, uvec2 cell, bool second, out Facet facet) {
    uvec2 samples[3] = uvec2[3](cell, cell + uvec2(second, true), cell + uvec2(true, !second));
    vec3 corners[3];
    for (uint i = 0u; i < 3u; ++i) {
        float height = heights[body_word(body, 1u) + samples[i].y * body_word(body, 2u) + samples[i].x];
        vec2 place = vec2(samples[i]) * body_part(body, body_size).xz;
        corners[i] = vec3(place.x, height, place.y);
    }
    facet.normal = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
    for (uint i = 0u; i < 3u; ++i) {
        facet.corners[i] = corners[i] - body_part(body, body_origin).xyz;
        facet.edges[i] = corners[(i + 1u) % 3u] - corners[i];
        facet.sides[i] = dot(facet.corners[i], cross(facet.normal, facet.edges[i]));
    }
    facet.offset = dot(facet.corners[0], facet.normal);
    facet.front = -path.skin;
    return float((cell.y * (body_word(body, 2u) - 1u) + cell.x) * 2u + uint(second));
}

// The triangle at the nearest place that the terrain covers.
float triangle_over(uint body, vec3 point, out Facet facet) {
    vec2 place = clamp(terrain_place(body, point), vec2(0.0), terrain_cells(body));
    vec2 cell = min(floor(place), terrain_cells(body) - 1.0);
    return triangle_at(body, uvec2(cell), place.x - cell.x > place.y - cell.y, facet);
}

void meet_triangle(uint body, uvec2 cell, bool second, float reach) {
    Facet facet;
    float part = triangle_at(body, cell, second, facet);
    float first = dot(path.from, facet.normal) - facet.offset;
    if (min(first, first + dot(path.way, facet.normal)) > reach || first <= facet.front) return;
    approach(facet);
    consider(part);
}

// It tries the cells near the path, a row at a time.
void meet_terrain_surface(uint body) {
    vec2 spacing = body_part(body, body_size).xz;
    vec2 cells = terrain_cells(body);
    vec2 from = terrain_place(body, path.from);
    vec2 way = path.way.xz / spacing;
    float touching = path.radius + (path.skin + path.widening) * (settling_skins + 1.0);
    vec2 reach = touching / spacing + cells * skin_share;
    vec2 rows = vec2(min(way.y, 0.0) - reach.y, max(way.y, 0.0) + reach.y) + from.y;
    uint end_row = uint(clamp(rows.y + 1.0, 0.0, cells.y));
    for (uint row = uint(clamp(rows.x, 0.0, cells.y)); row < end_row; ++row) {
        vec2 shares = vec2(0.0, 1.0);
        if (abs(way.y) > 1.0)
            shares = clamp((vec2(-reach.y, 1.0 + reach.y) + float(row) - from.y) / way.y, 0.0, 1.0);
        vec2 ends = from.x + way.x * shares;
        uint end = 2u * uint(clamp(max(ends.x, ends.y) + reach.x + 1.0, 0.0, cells.x));
        for (uint i = 2u * uint(clamp(min(ends.x, ends.y) - reach.x, 0.0, cells.x)); i < end; ++i)
            meet_triangle(body, uvec2(i / 2u, row), i % 2u != 0u, touching);
    }
}

// A ball that is outside the terrain's box meets that where it is under the surface. One that is
// in the solid meets the plane of the triangle over it.
void meet_terrain_solid(uint body, Block box) {
    bool is_outside = any(lessThan(path.from, box.low)) || any(greaterThan(path.from, box.high));
    if (is_outside) approach(box);
    if (is_outside && !(touch.hit && touch.normal.y <= 0.0)) return;
    vec3 point = is_outside ? touch.point : path.from;
    Facet facet;
    float part = triangle_over(body, point, facet);
    float height = dot(point, facet.normal) - facet.offset;
    if (is_outside && height < 0.0) consider(-1.0);
    if (!is_outside && height <= facet.front) meet_plane(facet.normal, facet.offset, part);
}

// As `NarrowPhase::meet_solid`.
void meet_solid(uint body, uint kind) {
    vec4 low = body_part(body, body_low);
    vec4 high = body_part(body, body_high);
    vec3 core = body_part(body, body_core).xyz;
    float rounding = body_part(body, body_size).w;
    Block box = Block(low.xyz, high.xyz);
    if (planar && kind != solid_surface) box = Block(vec3(low.xy, -1e30), vec3(high.xy, 1e30));
    best.hit = false;
    if (kind == solid_surface) {
        meet_terrain_surface(body);
        meet_terrain_solid(body, box);
    } else if (kind != solid_block) {
        meet_walls(body, box, kind == solid_plane);
    } else {
        if (rounding <= 0.0) approach(box);
        else approach(RoundedBlock(box.low, box.high, vec3(core.xy, planar ? 0.0 : core.z),
                                   planar ? high.w : low.w, rounding));
        consider(0.0);
    }
    touch = best;
    trial.part = best_part;
    if (touch.hit) keep();
}

// Returns whether any body turns or grows.
bool sweep() {
    leg.hit = false;
    bool bends = false;
    float reach = leg.radius + leg.sag + (magnitude(leg.from) + leg.radius) * (8.0 * skin_share);
    vec3 margin = vec3(reach, reach, planar ? 1e30 : reach);
    vec3 low = min(leg.from, leg.to) - margin;
    vec3 high = max(leg.from, leg.to) + margin;
    for (uint body = 0u; body < bodies; ++body) {
        uint kind = body_word(body, 0u);
        bends = bends || body_part(body, body_arm).w > 0.0;
        if (kind == absent_body || any(lessThan(high, body_part(body, body_least).xyz)) ||
            any(greaterThan(low, body_part(body, body_most).xyz))) continue;
        set_mover(body);
        trial.is_flat = planar;
        float count;
        count_pieces(count);
        for (float done = 0.0; done < count; ++done) {
            float last = done + 1.0 < count ? (done + 1.0) / count : 1.0;
            trial = Trial(done / count, last, number_of(body), 0.0, planar);
            if (leg.hit && max(leg.order, 0.0) < trial.first) break;
            set_path();
            meet_solid(body, kind);
        }
    }
    return bends;
}

// A sweep, and then those of collide/clearance.cpp. They are one loop, as each call is inlined.
void find_hit() {
    leg.held_back = false;
    Leg found = leg;
    bool confirms = false;
    for (uint pass = 0u; pass < 3u; ++pass) {
        bool lifts = pass == 2u;
        if (pass > 0u) {
            if (!found.hit || !(lifts ? found.cramped && !found.held_back : confirms)) continue;
            rule = rule_check;
            precise float then = found.start + (found.end - found.start) * found.share;
            leg.from = lifts ? found.place : found.from;
            leg.start = lifts ? then : found.start;
            leg.to = found.place + found.normal * (lifts ? found.skin * resting_skins - found.gap : 0.0);
            leg.end = then;
        }
        bool bends = sweep();
        if (pass == 0u) found = leg;
        if (pass == 1u) found.held_back = leg.hit;
        if (lifts && !leg.hit) {
            found.place = leg.to;
            found.gap = found.skin * resting_skins;
        }
        confirms = bends && response == response_bounce && found.share > 0.0;
    }
    leg = found;
}

// As collide/anchors.cpp.
void carry(uint body, bool is_new) {
    set_mover(body);
    vec3 origin = body_part(body, body_origin).xyz;
    vec3 here = leg.from;
    into_body(leg.start, here);
    vec3 anchor = is_new ? here + origin : VECTOR(path_end, path_end_anchor + 2u);
    for (uint i = 0u; i < 3u; ++i) path_end[path_end_anchor + 2u + i] = floatBitsToUint(anchor[i]);
    bool agrees = magnitude((anchor - origin) - here) <= magnitude(anchor) * anchor_share;
    vec3 offset = agrees ? here : anchor - origin;
    into_offset(leg.end, offset);
    vec3 place = agrees && mover.travel + mover.bend <= 0.0 ? leg.from : offset + mover.position;
    into_drift(leg.end, offset);
    leg.to = vec3(place.xy, planar ? leg.from.z : place.z);
    motion.to_velocity = vec3(offset.xy, planar ? 0.0 : offset.z) / (span * step_seconds * carried.w);
    if (mover.bend <= 0.0) return;
    vec3 heading = VECTOR(swept_path, swept_path_heading);
    turn_from(leg.start, heading);
    turn_to(leg.end, heading);
    for (uint i = 0u; i < 3u; ++i) path_end[path_end_heading + i] = floatBitsToUint(heading[i]);
}

void carry_if_stuck() {
    uint body = body_numbered(number(swept_path[swept_path_anchor]));
    bool holds = body < bodies && body_part(body, body_origin).w == number(swept_path[swept_path_anchor + 1u]);
    for (uint i = 0u; i < 5u; ++i) path_end[path_end_anchor + i] = holds ? swept_path[swept_path_anchor + i] : 0u;
    for (uint i = 0u; i < 3u; ++i) path_end[path_end_heading + i] = swept_path[swept_path_heading + i];
    if (!holds || !leg.goes_on) return;
    leg.goes_on = false;
    motion.touched = true;
    carry(body, false);
}

void stick() {
    uint body = body_numbered(leg.body);
    path_end[path_end_anchor] = floatBitsToUint(leg.body);
    path_end[path_end_anchor + 1u] = floatBitsToUint(body_part(body, body_origin).w);
    carry(body, true);
}

// As `Collision::sweep_rounds`, with `reaction_in`.
void collide() {
    bool bounces = response == response_bounce;
    supports[0] = supports[1] = Support(false, vec3(0.0), vec3(0.0), vec3(0.0));
    start_legs();
    if (response == response_stick) carry_if_stuck();
    for (uint turn = 0u; leg.goes_on; ++turn) {
        rule = !bounces ? rule_by_centre : turn == 0u ? rule_settle :
               turn < last_round ? rule_keep_clear : rule_last_resort;
        find_hit();
        if (!leg.hit) break;
        if (!bounces || turn == last_round) stop();
        else if (turn < most_bounces) bounce_off();
        else if (turn == most_bounces || turn == last_round - 1u) ride();
        else give_way();
#if NOTES_IMPACTS
        if (motion.struck) {
            uint kind = body_word(body_numbered(leg.body), 0u);
            bool may_be_thin = kind == solid_block || kind == solid_surface;
            vec3 place = leg.point + leg.normal * (may_be_thin ? leg.skin : 0.0);
            impacts[impact_count++] =
                Impact(turn, number(swept_path[swept_path_steps]) - motion.steps, place, leg.normal, motion.arrival);
        }
#endif
        if (response == response_stick) stick();
    }
    finish_legs();
}
)glsl";

} // namespace motes::detail::shaders
