#pragma once

#include <string_view>

// A batch is packed by one dispatch for each of its pieces: the stored particles of an emitter in
// an instance, or its births since the last step. Each particle has a unit of `size` vectors, which
// is one record or the vertices of a trail. A hole's are all 0, and so have no area.
namespace motes::detail::shaders {

inline constexpr std::string_view pieces = R"glsl(
uint first_row() { return mode == births_preview ? tallies[emitter].first_born : 0u; }
uint piece_rows() { return mode == births_preview ? tallies[emitter].born : tallies[emitter].rows; }
)glsl";

/// `count` is the records in a unit.
inline constexpr std::string_view pack = R"glsl(
layout(std430, binding = 3) buffer Records {
    uint firsts[2]; // A piece reads its first unit from one, and leaves the next's in the other.
    uint record_count;
    uint unit_count;
    uint unused[records_header - 4u];
    uvec4 records[];
};
layout(std430, binding = 4) writeonly buffer Keys { uvec2 keys[]; };

// Writes the extras of a record, which are the results from `first` on.
void write_extras(uint at, uint first) {
    for (uint i = 0u; i < extra_words; ++i) records[at + i / 4u][i % 4u] = finite_or_zero(result[first + i]);
}

// Writes the unit of the particle whose results these are, and returns how near it is.
uint write_unit(uint at);

void main() {
    uint first = piece == 0u ? 0u : firsts[piece % 2u];
    uint rows = piece_rows();
    uint index = invocation();
    if (index == 0u) {
        firsts[(piece + 1u) % 2u] = first + rows;
        unit_count = first + rows;
        record_count = (first + rows) * count;
    }
    if (index >= rows) return;
    uint unit = first + (is_reversed ? rows - 1u - index : index);
    uint nearness = 0u;
    load_row(first_row() + index);
    if (column[slot_age] == hole_mark) {
        for (uint i = 0u; i < size; ++i) records[unit * size + i] = uvec4(0u);
    } else {
        run();
        nearness = write_unit(unit * size);
    }
    if (is_sorted) keys[unit] = uvec2(sort_key(nearness), unit);
}
)glsl";

inline constexpr std::string_view billboard = R"glsl(
uint write_unit(uint at) {
    records[at] = uvec4(record[0], record[1], record[2], record[3]);
    records[at + 1u] = uvec4(record[4], record[5], record[6], record[7]);
    write_extras(at + 2u, 0u);
    return result[result.length() - 1];
}
)glsl";

inline constexpr std::string_view sprite = R"glsl(
uint write_unit(uint at) {
    for (uint i = 0u; i < sprite_words; i += 4u) {
        records[at + i / 4u] = uvec4(finite_or_zero(result[i]), finite_or_zero(result[i + 1u]),
                                     finite_or_zero(result[i + 2u]), finite_or_zero(result[i + 3u]));
    }
    write_extras(at + sprite_words / 4u, sprite_words);
    return result[result.length() - 1];
}
)glsl";

/// As draw/polylines.cpp and kernels.inl. `shade` runs the style's program for one point.
inline constexpr std::string_view polyline = R"glsl(
vec3 points[trail_points + 1u]; // From the head.
float distances[trail_points + 1u];
uint point_count = 0u;

float control_point(uint index) { return number(finite_or_zero(result[index])); }

void add_point(vec3 point) {
    vec3 reach = abs(point);
    if (!is_finite(point) || reach.x + reach.y + reach.z >= 1e18) return;
    uint last = point_count;
    distances[last] = last == 0u ? 0.0 : distances[last - 1u] + distance(point, points[last - 1u]);
    points[point_count++] = point;
}

void follow_trail() {
    if (control_point(control_point_shading) <= 0.0) return;
    vec3 newer = VECTOR(result, control_point_position);
    float newer_age = number(result[control_point_age]);
    float tail_age = max(newer_age - number(result[control_point_reach]), 0.0);
    add_point(newer);
    for (uint k = 0u; k < trail_points && newer_age > tail_age; ++k) {
        float age = max(number(result[control_point_latest]) - float(k) * number(result[control_point_period]), 0.0);
        vec3 place = VECTOR(result, control_point_places + 3u * k);
        if (age < tail_age) place = newer + (place - newer) * ((newer_age - tail_age) / (newer_age - age));
        add_point(place);
        newer = place;
        newer_age = age;
    }
    if (point_count != 0u && distances[point_count - 1u] == 0.0) point_count = 0u;
}

float along(uint point) { return distances[point] / distances[point_count - 1u]; }

// Returns the width there.
float shade_point(uint point) {
    for (uint i = 0u; i < strip_point_along; ++i) exchange[i] = finite_or_zero(result[control_point_shading + i]);
    for (uint i = 0u; i < extra_values; ++i) exchange[first_extra_exchange + i] = finite_or_zero(result[first_extra_value + i]);
    exchange[strip_point_along] = floatBitsToUint(along(point));
    shade();
    return !is_nan(shaded[0]) && number(shaded[0]) < 1e18 ? number(shaded[0]) : 0.0;
}
)glsl";

/// As draw/strips.cpp and kernels.inl. `amount` is the length of a tile. The last vertex fills
/// the rest of the unit.
inline constexpr std::string_view strip = R"glsl(
uint vertices = 0u;
bool is_lower = false; // The edge that `vertex` is on.
uvec4 vertex[2] = uvec4[2](uvec4(0u), uvec4(0u));

void add_vertex(uint at) {
    at += vertices * (size / count);
    records[at] = vertex[0];
    records[at + 1u] = vertex[1];
    for (uint i = 0u; i < extra_words; ++i) {
        uint word = shaded[4u + i];
        if (i == across_word && is_lower) word = floatBitsToUint(1.0 - number(word));
        if (i >= previous_word) word = floatBitsToUint(number(word) + number(vertex[0][(i - previous_word) % 4u]));
        records[at + 2u + i / 4u][i % 4u] = word;
    }
    ++vertices;
}

void cross_at(uint at, uint point, vec3 reach) {
    float tiles = amount > 0.0 ? distances[point] / amount : along(point);
    uint u = finite_or_zero(floatBitsToUint(control_point(control_point_frame) + control_point(control_point_frame + 2u) * tiles));
    float top = control_point(control_point_frame + 1u);
    vertex[0] = uvec4(floatBitsToUint(points[point] - reach), u);
    vertex[1] = uvec4(floatBitsToUint(top + control_point(control_point_frame + 3u)), shaded[1], shaded[2], shaded[3]);
    is_lower = true;
    if (vertices == 0u) add_vertex(at);
    add_vertex(at);
    vertex[0].xyz = floatBitsToUint(points[point] + reach);
    vertex[1].x = floatBitsToUint(top);
    is_lower = false;
    add_vertex(at);
}

// The unit vector across the strip toward the next point, and the length there. False if it has none.
bool find_stretch(uint point, inout vec4 stretch) {
    vec3 axis = vec3(control_point(control_point_axis), control_point(control_point_axis + 1u), control_point(control_point_axis + 2u));
    vec3 newer = points[point - 1u];
    vec3 side = cross(facing == facing_flat ? axis : eye.xyz - newer * eye.w, newer - points[point]);
    float squared = dot(side, side);
    if (facing != facing_axis && !(squared >= 1.1754944e-38 && squared <= 3.4e38)) return false;
    stretch = vec4(facing == facing_axis ? axis : side * inversesqrt(squared),
                   distances[point] - distances[point - 1u]);
    return true;
}

uint write_unit(uint at) {
    follow_trail();
    vec4 last = vec4(0.0);
    for (uint point = point_count; point-- > 0u;) {
        vec4 next = last;
        bool has_next = point > 0u && find_stretch(point, next);
        if (vertices == 0u && !has_next) continue;
        float reach = shade_point(point) / 2.0;
        vec3 side = next.xyz;
        if (facing != facing_axis && vertices != 0u && point > 0u) {
            float cosine = dot(last.xyz, next.xyz);
            bool fits = cosine > -0.5 &&
                        reach * sqrt(max(1.0 - cosine, 0.0) / (1.0 + cosine)) <= min(last.w, next.w);
            if (cosine > 0.5 || fits) side = (last.xyz + next.xyz) / (1.0 + cosine);
            else cross_at(at, point, last.xyz * reach);
        }
        cross_at(at, point, side * reach);
        last = next;
    }
    while (vertices < count) add_vertex(at);
    if (point_count == 0u) return 0u;
    vec3 middle = (points[0] + points[point_count - 1u]) * 0.5;
    return floatBitsToUint(dot(back.xyz, middle) - dot(back.xyz, eye.xyz) * eye.w);
}
)glsl";

/// Widens a box, whose sides are sort keys, to hold the balls that `enclose_particle` gives.
inline constexpr std::string_view measure = R"glsl(
layout(std430, binding = 3) buffer Box { uint box[6]; };
shared uint sides[6];

void enclose(vec3 middle, float radius) {
    if (!is_finite(middle) || is_nan(floatBitsToUint(radius))) return;
    for (uint i = 0u; i < 3u; ++i) {
        atomicMin(sides[i], sort_key(floatBitsToUint(middle[i] - radius)));
        atomicMax(sides[3u + i], sort_key(floatBitsToUint(middle[i] + radius)));
    }
}

void main() {
    uint rows = piece_rows();
    // All of a group leave here or none do.
    if (tile_index() * tile_rows >= rows) return;
    uint me = gl_LocalInvocationID.x;
    if (me < 6u) sides[me] = me < 3u ? 0xffffffffu : 0u;
    MEET();
    if (invocation() < rows) load_row(first_row() + invocation());
    if (invocation() < rows && column[slot_age] != hole_mark) {
        run();
#if IS_TRAIL
        follow_trail();
        for (uint i = 0u; i < point_count; ++i) enclose(points[i], shade_point(i) * strip_reach);
#else
        enclose(VECTOR(result, 0u), number(result[3]));
#endif
    }
    MEET();
    if (me < 3u) atomicMin(box[me], sides[me]);
    else if (me < 6u) atomicMax(box[me], sides[me]);
}
)glsl";

} // namespace motes::detail::shaders
