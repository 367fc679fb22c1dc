#pragma once

#include <string_view>

namespace motes::detail::shaders {

/// What every kernel has, after the constants that shader_writer.cpp gives it.
inline constexpr std::string_view common = R"glsl(
layout(local_size_x = GROUP_SIZE) in;

layout(std140, binding = 0) uniform Arguments {
    vec4 poses[4];  // The instance's place and scale, and its turn: at the span's start, then end.
    vec4 carried;   // The instance's velocity, and the time lapse.
    vec4 eye;
    vec4 back;      // The camera's, and `SweptPaths::body_step`.
    float zero;
    float span;
    float step_seconds;
    float progress; // Of the emitter's duration, at the span's start.
    float progress_per_step;
    float amount;   // This, `count` and `size` are what each kernel says.
    uint emitter;
    uint seed;
    uvec2 instance_steps;
    bool planar;
    uint own_bodies;
    uint bodies;    // They are at the start of the table, the effect's own first.
    uint first_stretch;
    uint count;
    uint mode;
    uint piece;
    uint size;
    uvec2 padding;
    uvec4 numbers[NUMBER_VECTORS];
};

layout(std430, binding = 0) readonly buffer Table { uvec4 table[]; };

uint tile_index() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
uint invocation() { return tile_index() * tile_rows + gl_LocalInvocationID.x; }

float number(uint word) { return uintBitsToFloat(word); }
vec3 vector(uint x, uint y, uint z) { return uintBitsToFloat(uvec3(x, y, z)); }
#define VECTOR(words, first) vector(words[first], words[first + 1u], words[first + 2u])

// These look at the bits, which no optimiser may assume anything of.
bool is_finite(uint word) { return (word & 0x7f800000u) != 0x7f800000u; }
bool is_nan(uint word) { return (word & 0x7fffffffu) > 0x7f800000u; }
bool is_finite(vec3 v) {
    uvec3 words = floatBitsToUint(v);
    return is_finite(words.x) && is_finite(words.y) && is_finite(words.z);
}
uint finite_or_zero(uint word) { return is_finite(word) ? word : 0u; }

// An integer that is in the order of the floats.
uint sort_key(uint word) { return word ^ (uint(int(word) >> 31) | 0x80000000u); }

// 64-bit integers, low half first.
uvec2 wide_sum(uvec2 a, uvec2 b) {
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + uint(low < a.x));
}
uvec2 wide_difference(uvec2 a, uvec2 b) { return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x)); }
uint narrowed(uvec2 a) { return a.y != 0u ? 0xffffffffu : a.x; }

// Waits for the group, and for what it has written to shared memory.
#define MEET() memoryBarrierShared(); barrier()
)glsl";

/// For the kernels that work on an instance. Other invocations of a dispatch change only those
/// fields that none of it reads, and only by atomic operations.
inline constexpr std::string_view tallies = R"glsl(
struct Tally {
    uint rows;          // In use, with the holes.
    uint holes;
    uint spawned_low, spawned_high;
    uint dropped_low, dropped_high;
    uint non_finite;
    uint most_children; // That one step has asked for.
    uint max_requests;  // Likewise.
    uint row_groups[3];   // Enough for the rows, as of the last admission, and at least one.
    uint birth_groups[3]; // Enough for its births.
    uint old_rows;      // That the step reads.
    uint first_born;    // The row of the first of the births that were last admitted.
    uint born;
    uint first_id;
    uint requests;       // In this step.
    uint children_low, children_high; // In those.
    uint seen_low, seen_high;         // Of those, how many were admitted or dropped.
    uint ready_requests; // Those that were there at the last admission.
    uint first_child;   // Of that admission.
};

layout(std430, binding = 1) buffer Tallies { Tally tallies[]; };
)glsl";

/// The sum of the values of the group's earlier invocations. All of the group must call it.
inline constexpr std::string_view group_sum = R"glsl(
shared uint sums[GROUP_SIZE];

uint sum_before(uint value) {
    uint me = gl_LocalInvocationID.x;
    uint sum = value;
    for (uint reach = 1u; reach < tile_rows; reach *= 2u) {
        sums[me] = sum;
        MEET();
        if (me >= reach) sum += sums[me - reach];
        MEET();
    }
    return sum - value;
}
)glsl";

/// As in geometry/pose.hpp.
inline constexpr std::string_view poses = R"glsl(
struct Pose { vec3 place; float scale; vec4 turn; };

Pose pose_of(vec4 place, vec4 turn) { return Pose(place.xyz, place.w, turn); }
vec4 undone(vec4 turn) { return vec4(-turn.xyz, turn.w); }

vec3 rotated(vec4 turn, vec3 v) {
    precise vec3 twice = cross(turn.xyz, v) * 2.0;
    precise vec3 result = v + (twice * turn.w + cross(turn.xyz, twice));
    return result;
}

vec3 to_world(Pose pose, vec3 point) {
    precise vec3 result = rotated(pose.turn, point) * pose.scale + pose.place;
    return result;
}

vec3 offset_to_local(Pose pose, vec3 v) { return rotated(undone(pose.turn), v) * (1.0 / pose.scale); }
vec3 to_local(Pose pose, vec3 point) { return offset_to_local(pose, point - pose.place); }

Pose between(Pose from, Pose to, float share) {
    float left = 1.0 - share;
    precise vec3 place = to.place + (from.place - to.place) * left;
    vec4 turn = from.turn == to.turn ? to.turn : normalize(to.turn + (from.turn - to.turn) * left);
    return Pose(place, to.scale + (from.scale - to.scale) * left, turn);
}

Pose instance_pose(float time) {
    return between(pose_of(poses[0], poses[1]), pose_of(poses[2], poses[3]),
                   time < span ? max(time / span, 0.0) : 1.0);
}
)glsl";

} // namespace motes::detail::shaders
