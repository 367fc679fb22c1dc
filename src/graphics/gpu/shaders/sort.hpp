#pragma once

#include <string_view>

// A stable radix sort of pairs of a key and a unit's index, by the byte `piece` in each pass. Each
// of `count` groups has a strip of them.
namespace motes::detail::shaders {

inline constexpr std::string_view strips = R"glsl(
layout(std430, binding = 1) readonly buffer Unsorted {
    uint firsts[2];
    uint record_count;
    uint unit_count;
    uint unused[records_header - 4u];
    uvec4 records[];
};
layout(std430, binding = 2) readonly buffer Keys { uvec2 keys[]; };
layout(std430, binding = 4) buffer Places { uint places[]; }; // For each group, for each digit.

uint strip_size() { return ((unit_count + count - 1u) / count + tile_rows - 1u) / tile_rows * tile_rows; }
uint strip_start() { return min(tile_index() * strip_size(), unit_count); }
uint strip_end() { return min(strip_start() + strip_size(), unit_count); }
uint digit_of(uvec2 key) { return key.x >> (8u * piece) & 255u; }
)glsl";

inline constexpr std::string_view count_digits = R"glsl(
shared uint found[256];

void main() {
    if (tile_index() >= count) return;
    uint me = gl_LocalInvocationID.x;
    found[me] = 0u;
    MEET();
    uint end = strip_end();
    for (uint i = strip_start() + me; i < end; i += tile_rows) atomicAdd(found[digit_of(keys[i])], 1u);
    MEET();
    places[tile_index() * 256u + me] = found[me];
}
)glsl";

/// One group turns those counts into the place of each strip's first key with each digit.
inline constexpr std::string_view place_digits = R"glsl(
void main() {
    uint digit = gl_LocalInvocationID.x;
    uint total = 0u;
    for (uint strip = 0u; strip < count; ++strip) total += places[strip * 256u + digit];
    uint place = sum_before(total);
    for (uint strip = 0u; strip < count; ++strip) {
        uint found = places[strip * 256u + digit];
        places[strip * 256u + digit] = place;
        place += found;
    }
}
)glsl";

inline constexpr std::string_view scatter_keys = R"glsl(
layout(std430, binding = 3) writeonly buffer Scattered { uvec2 scattered[]; };

shared uint next_place[256];
shared uint holders[8u * 256u]; // For each digit, a bit for each invocation whose key has it.

void main() {
    if (tile_index() >= count) return;
    uint me = gl_LocalInvocationID.x;
    uint place = places[tile_index() * 256u + me];
    uint end = strip_end();
    // The bounds are the same for all of the group, so all reach each barrier.
    for (uint first = strip_start(); first < end; first += tile_rows) {
        next_place[me] = place;
        for (uint word = 0u; word < 8u; ++word) holders[word * 256u + me] = 0u;
        MEET();
        bool has_key = first + me < end;
        uvec2 key = has_key ? keys[first + me] : uvec2(0u);
        uint digit = digit_of(key);
        if (has_key) atomicOr(holders[me / 32u * 256u + digit], 1u << (me % 32u));
        MEET();
        int before = bitCount(holders[me / 32u * 256u + digit] & ((1u << (me % 32u)) - 1u));
        for (uint word = 0u; word < me / 32u; ++word) before += bitCount(holders[word * 256u + digit]);
        if (has_key) scattered[next_place[digit] + uint(before)] = key;
        for (uint word = 0u; word < 8u; ++word) place += uint(bitCount(holders[word * 256u + me]));
        MEET();
    }
}
)glsl";

/// An invocation for each vector of the sorted records. A unit has `size` of them.
inline constexpr std::string_view gather_units = R"glsl(
layout(std430, binding = 3) writeonly buffer Sorted { uint header[records_header]; uvec4 sorted[]; };

void main() {
    uint index = invocation();
    if (index == 0u) header[records_count_word] = record_count;
    if (index / size < unit_count) sorted[index] = records[keys[index / size].y * size + index % size];
}
)glsl";

} // namespace motes::detail::shaders
