#pragma once

#include <string_view>

// The parts of a shader that are not traced: where a vertex is, how a frame is filtered, and what
// needs derivatives. Each paragraph is one function, and may call those before it. Lengths and
// directions are in view space. shader.cpp chooses among the texts that define the same names.
namespace motes::detail::glsl_functions {

inline constexpr std::string_view common = R"glsl(
vec3 unit(vec3 v) { return v / max(length(v), 1e-18); }

// From -pi to pi: outside that range a GPU's sine may have any precision.
float reduced_angle(float angle) { return angle - 6.2831853 * floor(angle * 0.15915494 + 0.5); }

vec4 straight(vec4 color) { return vec4(color.rgb / max(color.a, 1e-6), color.a); }

vec3 from_srgb(vec3 color) {
    return mix(pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
}

uint scramble(uint x) {
    x = (x ^ (x >> 16u)) * 0x7feb352du;
    x = (x ^ (x >> 15u)) * 0x846ca68bu;
    return x ^ (x >> 16u);
}

// The least and the greatest corner of a frame's whole texels.
ivec4 texels_of(ivec2 size, vec4 rect) {
    vec4 ends = clamp(vec4(rect.xy, rect.xy + rect.zw), 0.0, 1.0) * vec4(size, size);
    ivec2 low = min(ivec2(ceil(min(ends.xy, ends.zw) - 0.01)), ivec2(0.5 * (ends.xy + ends.zw)));
    low = min(low, size - 1);
    return ivec4(low, max(ivec2(max(ends.xy, ends.zw) + 0.01), low + 1));
}

vec4 bounds_of(ivec2 size, vec4 rect) { return vec4(texels_of(size, rect)) / vec4(size, size); }

// A level serves while its texels end where the frame does, or while the frame has so many of them
// that those across its edges are not missed.
float last_level_of(ivec2 size, vec4 rect) {
    ivec4 ends = texels_of(size, rect);
    ivec2 edges = size | ends.xy | ends.zw;
    vec2 last = floor(log2(max(vec2(edges & -edges), vec2(ends.zw - ends.xy) / 6.0)) + 0.001);
    last = mix(last, vec2(15.0), equal(ends.zw - ends.xy, size));
    return u_mipmapped * min(last.x, last.y);
}
)glsl";

// Each layout starts the vertex shader's `main`, and leaves `middle`, `offset`, `own_uv` and
// `own_axes`.

inline constexpr std::string_view quad_corner = R"glsl(
// A margin is so many pixels all round.
vec2 corner(vec2 size, vec4 middle, float margin) {
    vec2 at = vec2(VERTEX_INDEX & 1, VERTEX_INDEX >> 1) - 0.5;
    if (margin == 0.0) return at;
    return at * (1.0 + min(2.0 * margin * u_pixel * (u_projection * middle).w / max(abs(size), 1e-18), 4.0));
}
)glsl";

inline constexpr std::string_view place_billboard = R"glsl(
    vec4 middle = u_view * vec4(a_position, 1.0);
    float angle = reduced_angle(a_rotation);
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec2 scale = vec2(u_size_x, u_size_y) * (u_by_distance != 0.0 ? (u_projection * middle).w : 1.0);
    vec2 at = corner(a_size * scale, middle, MARGIN);
    vec3 offset = vec3(turn * (at * a_size) * scale, 0.0);
    vec2 own_uv = vec2(0.5 + at.x, 0.5 - at.y);
    mat3 own_axes = mat3(mat2(turn[0], turn[1] * sign(a_size.y)));
)glsl";

inline constexpr std::string_view read_transform = R"glsl(
    vec4 middle = u_view * vec4(a_transform_0.xyz, 1.0);
    mat3 own = mat3(u_view) * mat3(a_transform_0.w, a_transform_1, a_transform_2);
    mat3 for_normals = mat3(cross(own[1], own[2]), cross(own[2], own[0]), cross(own[0], own[1]));
    if (dot(own[2], for_normals[2]) < 0.0) for_normals = -for_normals;
)glsl";

inline constexpr std::string_view place_sprite = R"glsl(
    vec2 at = corner(vec2(length(own[0]), length(own[1])), middle, MARGIN);
    vec3 offset = own * vec3(at, 0.0);
    vec2 own_uv = vec2(0.5 + at.x, 0.5 - at.y);
    mat3 own_axes = mat3(unit(own[0]), unit(own[1]), unit(for_normals[2]));
)glsl";

inline constexpr std::string_view place_mesh = R"glsl(
    vec3 offset = own * a_vertex_0.xyz;
    vec2 own_uv = a_vertex_1.zw;
    mat3 own_axes = mat3(1.0);
    own_axes[2] = unit(for_normals * vec3(a_vertex_0.w, a_vertex_1.xy));
)glsl";

/// v is weighted by the width, so that the texture does not kink where the strip tapers.
inline constexpr std::string_view place_strip = R"glsl(
    vec4 middle = u_view * vec4(a_position, 1.0);
    vec3 offset = vec3(0.0);
    float own_weight = max(a_erosion_width.y, 1e-6);
    vec2 own_uv = a_uv * vec2(1.0, own_weight);
    mat3 own_axes = mat3(1.0);
)glsl";

/// The quad that starts at a head has both its ends there, and so no area.
inline constexpr std::string_view place_ribbon_points = R"glsl(
    bool is_newer = VERTEX_INDEX > 1 && a_older_across_scale.w >= 0.0;
    vec4 position_u = is_newer ? a_newer_position_u : a_older_position_u;
    vec4 across_scale = is_newer ? a_newer_across_scale : a_older_across_scale;
    vec4 own_color = is_newer ? a_newer_color : a_older_color;
    float v = float(1 - (VERTEX_INDEX & 1));
    float own_weight = max(abs(across_scale.w), 1e-6);
    vec4 middle = u_view * vec4(position_u.xyz, 1.0);
    vec3 offset = mat3(u_view) * (across_scale.xyz * (own_weight * (0.5 - v)));
    vec2 own_uv = vec2(position_u.w, v * own_weight);
    mat3 own_axes = mat3(1.0);
)glsl";

// The fragment shader's.

inline constexpr std::string_view sight = R"glsl(
vec3 to_eye() { return u_projection[2][3] != 0.0 ? unit(-place) : vec3(0.0, 0.0, 1.0); }

// The triangle's normal, on the side that is seen.
vec3 face_normal() {
    vec3 face = cross(unit(dFdx(place)), unit(dFdy(place)));
    return unit(dot(face, to_eye()) < 0.0 ? -face : face);
}

// How much deeper the scene is, found along the line of sight in clip space, and so for any
// projection.
float clearance() {
    ivec2 pixel = min(ivec2(gl_FragCoord.xy), textureSize(scene_depth, 0) - 1);
    float depth = texelFetch(scene_depth, pixel, 0).r;
    float share = clamp((depth - u_depth_range.x) / (u_depth_range.y - u_depth_range.x), 0.0, 1.0);
    float z = u_least_depth + share * (1.0 - u_least_depth);
    vec2 aside = u_projection[2][3] != 0.0 ? place.xy / -place.z : vec2(0.0);
    vec4 here = u_projection * vec4(place, 1.0);
    vec4 onward = u_projection * vec4(aside, -1.0, 0.0);
    float rate = onward.z - z * onward.w; // 0 on a far plane at infinity.
    return abs(rate) < 1e-30 ? u_softness : (z * here.w - here.z) / rate;
}

// The picture so far, moved along the particle's right and up.
vec3 behind(vec2 way) {
    vec4 from = u_projection * vec4(place - right_axis * way.x - up_axis * way.y, 1.0);
    vec2 share = from.xy / from.w * vec2(0.5, 0.5 * u_y_sign) + 0.5;
    vec2 at = clamp(share * u_viewport.zw, vec2(0.5), u_viewport.zw - 0.5);
    return textureLod(scene, (u_viewport.xy + at) / vec2(textureSize(scene, 0)), 0.0).rgb;
}

// A coordinate that jumps by a whole texture, as an angle or a fraction does, leaves no seam.
vec4 seamless_texel(sampler2D source, vec2 at) {
    vec4 slopes = vec4(dFdx(at), dFdy(at));
    slopes -= floor(slopes + 0.5) * step(abs(slopes), vec4(1.1)) * step(0.9, abs(slopes));
    return textureGrad(source, at, slopes.xy, slopes.zw);
}
)glsl";

inline constexpr std::string_view quad_shape = R"glsl(
vec2 shape_uv() { return uv; }

vec3 shape_point() { return vec3(uv.x - 0.5, 0.5 - uv.y, 0.0); }

bool is_back() { return dot(front_axis, to_eye()) < 0.0; }

vec3 sheet_normal() { return is_back() ? -front_axis : front_axis; }

vec3 texture_right() { return right_axis; }

vec3 texture_up() { return up_axis; }
)glsl";

inline constexpr std::string_view mesh_shape = R"glsl(
vec2 shape_uv() { return uv; }

vec3 shape_point() { return mesh_point; }

bool is_back() { return dot(front_axis, face_normal()) < 0.0; }

vec3 sheet_normal() { return unit(is_back() ? -front_axis : front_axis); }
)glsl";

inline constexpr std::string_view strip_shape = R"glsl(
vec2 shape_uv() { return vec2(strip_uv.x, strip_uv.y / weight); }

vec3 shape_point() { return vec3(shape_uv().x - 0.5, 0.5 - shape_uv().y, 0.0); }

bool is_back() { return false; }

vec3 sheet_normal() { return face_normal(); }
)glsl";

/// For a shape whose vertices have no tangents.
inline constexpr std::string_view derived_tangents = R"glsl(
// The way along which one coordinate stays: toward growing u if that is v, and toward falling v
// if it is u.
vec3 tangent(vec2 fixed_axis) {
    vec2 across = dFdx(shape_uv());
    vec2 down = dFdy(shape_uv());
    vec3 way = dFdx(place) * dot(down, fixed_axis) - dFdy(place) * dot(across, fixed_axis);
    way = unit(across.x * down.y < down.x * across.y ? -way : way);
    return unit(way - sheet_normal() * dot(sheet_normal(), way));
}

vec3 texture_right() { return tangent(vec2(0.0, 1.0)); }

vec3 texture_up() { return tangent(vec2(1.0, 0.0)); }
)glsl";

inline constexpr std::string_view flat_normal = R"glsl(
vec3 shape_normal() { return sheet_normal(); }
)glsl";

inline constexpr std::string_view ball_normal = R"glsl(
vec3 shape_normal() {
    vec2 across = 2.0 * shape_point().xy;
    float height = sqrt(max(1.0 - dot(across, across), 0.0));
    return unit(right_axis * across.x + up_axis * across.y + sheet_normal() * height);
}
)glsl";

inline constexpr std::string_view tube_normal = R"glsl(
vec3 shape_normal() {
    float across = 2.0 * shape_point().y;
    return unit(texture_up() * across + sheet_normal() * sqrt(max(1.0 - across * across, 0.0)));
}
)glsl";

inline constexpr std::string_view no_frames = R"glsl(
float frame_share() { return 0.0; }

vec4 this_frame(sampler2D source, vec2 shift) { return texture(source, vec2(uv.x, uv.y / WEIGHT) + shift); }

vec4 following_frame(sampler2D source, vec2 shift) { return this_frame(source, shift); }
)glsl";

inline constexpr std::string_view frame_coordinates = R"glsl(
vec2 frame_uv() { return uv; }

vec4 frame_slopes() { return vec4(dFdx(uv), dFdy(uv)); }
)glsl";

/// A frame as wide as its texture may repeat along the strip.
inline constexpr std::string_view strip_frame_coordinates = R"glsl(
vec2 tiled_uv() { return (vec2(uv.x, uv.y / weight) - frame.xy) / max(frame.zw, 1e-9); }

vec2 frame_uv() {
    vec2 at = tiled_uv();
    return vec2(at.x < -0.001 || at.x > 1.001 ? fract(at.x) : at.x, at.y);
}

vec4 frame_slopes() { return vec4(dFdx(tiled_uv()), dFdy(tiled_uv())); }
)glsl";

inline constexpr std::string_view frames = R"glsl(
float frame_share() { return frame_mix; }

// Filters only the texels of this level that lie wholly within the bounds.
vec4 at_level(sampler2D source, vec2 at, vec4 within, float level) {
    vec2 size = vec2(max(textureSize(source, 0) >> int(level), 1));
    vec2 low = ceil(within.xy * size - 0.002) + 0.5;
    vec2 high = floor(within.zw * size + 0.002) - 0.5;
    return textureLod(source, min(max(at * size, low), high) / size, level);
}

vec4 in_frame(sampler2D source, vec4 rect, vec2 shift, vec4 within, float last_level, vec4 slopes) {
    vec2 at = rect.xy + rect.zw * (frame_uv() + shift);
    vec4 texels = slopes * (rect.zw * vec2(textureSize(source, 0))).xyxy;
    float squared = max(max(dot(texels.xy, texels.xy), dot(texels.zw, texels.zw)), 1.0);
    float level = clamp(0.5 * log2(squared), 0.0, last_level);
    vec4 color = at_level(source, at, within, floor(level));
    if (fract(level) > 0.0) color = mix(color, at_level(source, at, within, ceil(level)), fract(level));
    return color;
}

vec4 in_any_frame(sampler2D source, vec4 rect, vec2 shift) {
    ivec2 size = textureSize(source, 0);
    return in_frame(source, rect, shift, bounds_of(size, rect), last_level_of(size, rect), frame_slopes());
}

vec4 this_frame(sampler2D source, vec2 shift) { return in_any_frame(source, frame, shift); }

vec4 following_frame(sampler2D source, vec2 shift) { return in_any_frame(source, next_frame, shift); }
)glsl";

// Each gives the main texture's premultiplied texel.

inline constexpr std::string_view whole_texel = R"glsl(
vec4 main_texel(vec2 shift, vec2 next_shift) { return this_frame(image_0, shift); }
)glsl";

inline constexpr std::string_view disc_texel = R"glsl(
vec4 main_texel(vec2 shift, vec2 next_shift) {
    vec2 at = (uv + shift) * 2.0 - 1.0;
    float r = length(at);
    vec2 way = at / max(r, 1e-6);
    float per_pixel = 2.0 * length(vec2(dot(dFdx(uv), way), dot(dFdy(uv), way)));
    return vec4(clamp((1.0 - r) / max(per_pixel, 1e-6) + 0.5, 0.0, 1.0));
}
)glsl";

inline constexpr std::string_view framed_texel = R"glsl(
vec4 main_texel(vec2 shift, vec2 next_shift) {
    vec4 slopes = frame_slopes();
    vec4 color = in_frame(image_0, frame, shift, bounds, last_levels.x, slopes);
    if (frame_mix != 0.0) {
        color = mix(color, in_frame(image_0, next_frame, next_shift, next_bounds, last_levels.y, slopes), frame_mix);
    }
    return color;
}
)glsl";

/// The same, for a shader that has no room for the three varyings that make it quicker.
inline constexpr std::string_view framed_texel_without_bounds = R"glsl(
vec4 main_texel(vec2 shift, vec2 next_shift) {
    return mix(this_frame(image_0, shift), following_frame(image_0, next_shift), frame_mix);
}
)glsl";

inline constexpr std::string_view repeating_texel = R"glsl(
vec4 in_rect(vec4 rect, vec2 shift) {
    return texture(image_0, rect.xy + rect.zw * uv + shift - floor(rect.zw * vec2(u_copy_u, u_copy_v)));
}

vec4 main_texel(vec2 shift, vec2 next_shift) {
    return mix(in_rect(frame, shift), in_rect(next_frame, next_shift), frame_mix);
}
)glsl";

} // namespace motes::detail::glsl_functions
