#pragma once

#include <string_view>

// Particles stay in the order of their birth. One that dies leaves a hole, which is counted for its
// tile. The next step copies each row to its place among the living as it moves it, so removal
// takes no pass over the particles of its own.
namespace motes::detail::shaders {

/// One group turns the tiles' holes into the row that each tile's first particle goes to.
inline constexpr std::string_view compact = R"glsl(
layout(std430, binding = 4) buffer Tiles { uint tiles[]; }; // The holes of each, then that row.

void main() {
    uint rows = tallies[emitter].rows;
    uint used = (rows + tile_rows - 1u) / tile_rows;
    uint each = (used + tile_rows - 1u) / tile_rows;
    uint first = min(gl_LocalInvocationID.x * each, used);
    uint end = min(first + each, used);
    uint holes = 0u;
    for (uint tile = first; tile < end; ++tile) holes += tiles[2u * tile];
    // Every invocation has read the tally before the last one changes it.
    memoryBarrierBuffer();
    holes = sum_before(holes);
    for (uint tile = first; tile < end; ++tile) {
        tiles[2u * tile + 1u] = tile * tile_rows - holes;
        holes += tiles[2u * tile];
        tiles[2u * tile] = 0u;
    }
    if (gl_LocalInvocationID.x != tile_rows - 1u) return;
    tallies[emitter].old_rows = rows;
    tallies[emitter].rows = rows - holes;
    tallies[emitter].holes = 0u;
    tallies[emitter].requests = 0u;
    tallies[emitter].children_low = 0u;
    tallies[emitter].children_high = 0u;
    tallies[emitter].seen_low = 0u;
    tallies[emitter].seen_high = 0u;
}
)glsl";

/// For each of `count` emitters, an invocation decides how many are born, and in which rows. A
/// dispatch may have `size` groups along a side.
inline constexpr std::string_view admit = R"glsl(
uint spare(uint most, uint used) { return most - min(used, most); }

uint[3] groups_for(uint rows) {
    uint groups = (rows + tile_rows - 1u) / tile_rows;
    uint lines = groups > size ? (groups - 1u) / size + 1u : 1u;
    return uint[3]((groups + lines - 1u) / lines, lines, 1u);
}

void main() {
    uint e = invocation();
    if (e >= count) return;
    Tally t = tallies[e];
    uvec4 admission = table[2u * e];
    uvec2 wanted = admission.xy;
    uint room = min(spare(admission.z, t.rows - t.holes), spare(admission.w, t.rows));
    if (mode == births_children) {
        uvec2 children = uvec2(t.children_low, t.children_high);
        uvec2 seen = uvec2(t.seen_low, t.seen_high);
        wanted = wide_difference(children, seen);
        room = min(room, spare(table[2u * e + 1u].x, narrowed(seen)));
        t.first_child = seen.x;
        t.seen_low = children.x;
        t.seen_high = children.y;
        t.ready_requests = t.requests;
        t.most_children = max(t.most_children, narrowed(children));
        t.max_requests = max(t.max_requests, t.requests);
    }
    t.born = min(narrowed(wanted), room);
    t.first_born = t.rows;
    t.first_id = t.spawned_low + t.dropped_low;
    if (mode != births_preview) {
        uvec2 born = uvec2(t.born, 0u);
        uvec2 spawned = wide_sum(uvec2(t.spawned_low, t.spawned_high), born);
        uvec2 dropped = wide_sum(uvec2(t.dropped_low, t.dropped_high), wide_difference(wanted, born));
        t.rows += t.born;
        t.spawned_low = spawned.x;
        t.spawned_high = spawned.y;
        t.dropped_low = dropped.x;
        t.dropped_high = dropped.y;
    }
    t.row_groups = groups_for(max(t.rows, 1u));
    t.birth_groups = groups_for(t.born);
    tallies[e] = t;
}
)glsl";

/// Adds `amount` to a column of `size`, whose `ColumnPlace` is `piece` and `count`.
inline constexpr std::string_view shift = R"glsl(
layout(std430, binding = 3) buffer Target { float target[]; };

void main() {
    if (invocation() >= tallies[emitter].rows) return;
    target[tile_index() * size * tile_rows + piece + gl_LocalInvocationID.x * count] += amount;
}
)glsl";

/// The end of a particle's move: it is stored, or leaves a hole.
inline constexpr std::string_view settle = R"glsl(
layout(std430, binding = 4) buffer Tiles { uint tiles[]; };

void settle(uint row) {
    bool is_broken = is_nan(result[stepped_fate]);
    bool dies = is_broken || number(result[stepped_fate]) <= 0.0;
    if (mode != births_preview) {
        see_move(dies && !is_broken);
        if (is_broken) atomicAdd(tallies[emitter].non_finite, 1u);
        if (dies) {
            atomicAdd(tiles[2u * (row / tile_rows)], 1u);
            atomicAdd(tallies[emitter].holes, 1u);
        }
    }
    if (dies) column[slot_age] = hole_mark;
    store_row(row);
}
)glsl";

inline constexpr std::string_view step = R"glsl(
shared uint hole_bits[GROUP_SIZE / 32];

void main() {
    uint rows = tallies[emitter].old_rows;
    // All of a group leave here or none do, so the rest all reach each barrier.
    if (tile_index() * tile_rows >= rows) return;
    uint me = gl_LocalInvocationID.x;
    load_row(invocation());
    bool lives = invocation() < rows && column[slot_age] != hole_mark;
    if (me < tile_rows / 32u) hole_bits[me] = 0u;
    MEET();
    if (!lives) atomicOr(hole_bits[me / 32u], 1u << (me % 32u));
    MEET();
    if (!lives) return;

    int holes = bitCount(hole_bits[me / 32u] & ((1u << (me % 32u)) - 1u));
    for (uint word = 0u; word < me / 32u; ++word) holes += bitCount(hole_bits[word]);
    run();
    settle(tiles[2u * tile_index() + 1u] + me - uint(holes));
}
)glsl";

/// As `BirthQueue::take`. The table has `count` stretches.
inline constexpr std::string_view own_birth = R"glsl(
bool describe_birth(uint index) {
    uint low = 0u;
    for (uint high = count; high - low > 1u;) {
        uint middle = (low + high) / 2u;
        if (table[first_stretch + 2u * middle].x <= index) low = middle;
        else high = middle;
    }
    uvec4 stretch = table[first_stretch + 2u * low];
    float first = number(stretch.y);
    precise float rest = first - float(index - stretch.x) * number(stretch.z);
    rest = clamp(rest, 0.0, span);
    birth[birth_rest] = floatBitsToUint(rest);
    birth[birth_along] = floatBitsToUint(span > 0.0 ? 1.0 - rest / span : 1.0);
    birth[birth_progress] =
        floatBitsToUint(number(stretch.w) + (first - rest) * number(table[first_stretch + 2u * low + 1u].x));
    birth[birth_burst_index] = floatBitsToUint(float(index - stretch.x));
    birth[birth_burst_size] = table[first_stretch + 2u * low + 1u].y;
    return true;
}
)glsl";

inline constexpr std::string_view give_birth = R"glsl(
void main() {
    uint index = invocation();
    if (index >= tallies[emitter].born) return;
    bool is_known = describe_birth(index);
    birth[birth_id] = tallies[emitter].first_id + index;
    result[stepped_fate] = 0xffffffffu;
    if (is_known) {
        run();
#if PAUSES_AT_BIRTH
        if (mode != births_preview) see_birth();
        first_move();
#endif
    }
    settle(tallies[emitter].first_born + index);
}
)glsl";

} // namespace motes::detail::shaders
