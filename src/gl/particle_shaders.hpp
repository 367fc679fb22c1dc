#pragma once

// One pair of sources for all layouts and materials. particle_programs.cpp defines a layout's name,
// and those of the features that a batch needs. Lighting is in view space.
namespace motes::gl::detail::particle_shaders {

inline constexpr const char* common = R"(
uniform mat4 projection;
uniform sampler2D image;
PASS vec2 uv;
#ifdef RIBBON
PASS vec4 tint;
PASS float erosion;
PASS float weight; // Of v.
#else
flat PASS vec4 tint;
#endif
#if defined(SPRITE) || defined(MESH)
flat PASS vec4 frame;
flat PASS vec4 next_frame;
flat PASS float frame_mix;
flat PASS float erosion;
#ifndef REPEAT
#define FRAMED
flat PASS vec4 bounds; // The least and the greatest corner of the frame's whole texels.
flat PASS vec4 next_bounds;
flat PASS vec2 last_levels; // Of the mipmaps that each frame may use.
#endif
#endif
#if defined(SOFT) || defined(LIT) || defined(DISTORTING)
#define PLACED
PASS vec3 place;
PASS mat3 axes;
#endif
)";

inline constexpr const char* vertex = R"(
uniform mat4 view;
uniform vec2 size_scale;
uniform bool size_by_distance;
uniform float pixel;
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;

vec3 unit(vec3 v) { return v / max(length(v), 1e-18); }

// A disc's quad is a pixel wider all round, to hold its smooth edge.
vec2 corner(vec2 size, vec4 middle) {
    vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
#ifdef DISC
    at *= 1.0 + min(2.0 * pixel * (projection * middle).w / max(size, 1e-18), 4.0);
#endif
    uv = vec2(0.5 + at.x, 0.5 - at.y);
    return at;
}

#if defined(BILLBOARD)
layout(location = 2) in vec2 size;
layout(location = 3) in float rotation;

vec3 locate(vec4 middle, out mat3 turn) {
    // A GPU's sine loses precision far from zero.
    float angle = mod(rotation, 6.2831853);
    turn = mat3(mat2(cos(angle), sin(angle), -sin(angle), cos(angle)));
    vec2 scale = size_by_distance ? size_scale * (projection * middle).w : size_scale;
    return vec3(mat2(turn) * (corner(size * scale, middle) * size) * scale, 0.0);
}
#elif defined(RIBBON)
layout(location = 2) in vec2 along_across;
layout(location = 3) in vec2 erosion_width;

vec3 locate(vec4 middle, out mat3 turn) {
    erosion = erosion_width.x;
    weight = max(erosion_width.y, 1e-6);
    uv = along_across * vec2(1.0, weight);
    turn = mat3(1.0);
    return vec3(0.0);
}
#else
layout(location = 2) in vec3 right;
layout(location = 3) in vec3 up;
layout(location = 4) in vec3 front;
layout(location = 5) in vec4 first_rect;
layout(location = 6) in vec4 second_rect;
layout(location = 7) in vec2 mix_erosion;
#ifdef MESH
layout(location = 8) in vec3 mesh_position;
layout(location = 9) in vec3 mesh_normal;
layout(location = 10) in vec2 mesh_uv;
#endif

#ifdef FRAMED
uniform bool mipmapped;

// A level serves while its texels end where the frame does, or while the frame has so many of them
// that those across its edges are not missed.
vec4 bounds_of(vec4 rect, out float last_level) {
    ivec2 size = textureSize(image, 0);
    vec4 ends = clamp(vec4(rect.xy, rect.xy + rect.zw), 0.0, 1.0) * vec4(size, size);
    ivec2 low = min(ivec2(ceil(min(ends.xy, ends.zw) - 0.01)), ivec2(0.5 * (ends.xy + ends.zw)));
    low = min(low, size - 1);
    ivec2 high = max(ivec2(max(ends.xy, ends.zw) + 0.01), low + 1);
    ivec2 edges = size | low | high;
    vec2 last = floor(log2(max(vec2(edges & -edges), vec2(high - low) / 6.0)) + 0.001);
    last = mix(last, vec2(15.0), equal(high - low, size));
    last_level = mipmapped ? min(last.x, last.y) : 0.0;
    return vec4(low, high) / vec4(size, size);
}
#endif

vec3 locate(vec4 middle, out mat3 turn) {
#ifdef FRAMED
    float last, next_last;
    bounds = bounds_of(first_rect, last);
    next_bounds = bounds_of(second_rect, next_last);
    last_levels = vec2(last, next_last);
#endif
    frame = first_rect;
    next_frame = second_rect;
    frame_mix = mix_erosion.x;
    erosion = mix_erosion.y;
    mat3 own = mat3(view) * mat3(right, up, front);
#ifdef MESH
    uv = mesh_uv;
    mat3 for_normals = mat3(cross(own[1], own[2]), cross(own[2], own[0]), cross(own[0], own[1]));
    turn = mat3(vec3(1, 0, 0), vec3(0, 1, 0), unit(for_normals * mesh_normal));
    return own * mesh_position;
#else
    turn = mat3(unit(own[0]), unit(own[1]), unit(own[2]));
    return own * vec3(corner(vec2(length(right), length(up)), middle), 0.0);
#endif
}
#endif

void main() {
    tint = color;
    mat3 turn;
    vec4 middle = view * vec4(position, 1.0);
    vec3 offset = locate(middle, turn);
    gl_Position = projection * middle + projection * vec4(offset, 0.0);
#ifdef PLACED
    place = middle.xyz + offset;
    axes = turn;
#endif
}
)";

inline constexpr const char* fragment = R"(
uniform sampler2D scene_depth;
uniform sampler2D scene;
uniform vec4 viewport;
uniform float y_sign;
uniform float least_depth;
uniform vec2 clamped_copy; // Of the texture: the one that a mesh's coordinates lie in.
uniform vec3 to_light;
uniform vec3 light;
uniform vec3 ambient;
uniform vec4 fog; // Its colour, and its density.
uniform vec2 highlight; // Its strength, and its exponent.
uniform float softness;
uniform float lighting;
uniform float distortion;
uniform float erosion_edge;
layout(location = 0) out vec4 fragment;

#ifdef FRAMED
// Filters only the texels of this level that lie wholly within the bounds.
vec4 at_level(vec2 at, vec4 within, float level) {
    vec2 size = vec2(max(textureSize(image, 0) >> int(level), 1));
    vec2 low = ceil(within.xy * size - 0.002) + 0.5;
    vec2 high = floor(within.zw * size + 0.002) - 0.5;
    return textureLod(image, clamp(at * size, low, high) / size, level);
}

vec4 in_frame(vec4 rect, vec4 within, float last_level, vec4 slopes) {
    vec2 at = rect.xy + rect.zw * uv;
    vec4 texels = slopes * (rect.zw * vec2(textureSize(image, 0))).xyxy;
    float squared = max(max(dot(texels.xy, texels.xy), dot(texels.zw, texels.zw)), 1.0);
    float level = clamp(0.5 * log2(squared), 0.0, last_level);
    vec4 color = at_level(at, within, floor(level));
    if (fract(level) > 0.0) color = mix(color, at_level(at, within, ceil(level)), fract(level));
    return color;
}
#else
vec4 in_rect(vec4 rect) {
    return texture(image, rect.xy + rect.zw * uv - floor(rect.zw * clamped_copy));
}
#endif

vec4 texel_here() {
#if defined(DISC)
    float r = length(uv * 2.0 - 1.0);
    vec2 way = (uv * 2.0 - 1.0) / max(r, 1e-6);
    float per_pixel = 2.0 * length(vec2(dot(dFdx(uv), way), dot(dFdy(uv), way)));
    return vec4(clamp((1.0 - r) / max(per_pixel, 1e-6) + 0.5, 0.0, 1.0));
#elif defined(FRAMED)
    vec4 slopes = vec4(dFdx(uv), dFdy(uv));
    vec4 color = in_frame(frame, bounds, last_levels.x, slopes);
    if (frame_mix == 0.0) return color;
    return mix(color, in_frame(next_frame, next_bounds, last_levels.y, slopes), frame_mix);
#elif defined(SPRITE) || defined(MESH)
    return mix(in_rect(frame), in_rect(next_frame), frame_mix);
#elif defined(RIBBON)
    return texture(image, vec2(uv.x, uv.y / weight));
#else
    return texture(image, uv);
#endif
}

#ifdef SOFT
// How much deeper the scene is, found along the line of sight in clip space, and so for any
// projection.
float clearance() {
    float depth = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    float share = clamp((depth - gl_DepthRange.near) / gl_DepthRange.diff, 0.0, 1.0);
    float z = least_depth + share * (1.0 - least_depth);
    vec2 aside = projection[2][3] != 0.0 ? place.xy / -place.z : vec2(0.0);
    vec4 here = projection * vec4(place, 1.0);
    vec4 onward = projection * vec4(aside, -1.0, 0.0);
    float rate = onward.z - z * onward.w; // 0 on a far plane at infinity.
    return abs(rate) < 1e-30 ? softness : (z * here.w - here.z) / rate;
}
#endif

#ifdef LIT
vec3 to_eye() { return projection[2][3] != 0.0 ? -place : vec3(0, 0, 1); }

vec3 normal_here() {
#ifdef ROUNDED
    vec2 across = vec2(uv.x, 1.0 - uv.y) * 2.0 - 1.0;
    return normalize(axes * vec3(across, sqrt(max(1.0 - dot(across, across), 0.0))));
#else
    vec3 face = cross(dFdx(place), dFdy(place));
    face = dot(face, to_eye()) < 0.0 ? -face : face;
#ifdef RIBBON
    vec3 normal = face;
#else
    vec3 normal = dot(axes[2], face) < 0.0 ? -axes[2] : axes[2];
#endif
    return normal / max(length(normal), 1e-18);
#endif
}

vec3 lit(vec4 color) {
    vec3 normal = normal_here();
    float facing = dot(normal, to_light);
#ifdef ROUNDED
    float exposure = 0.5 + 0.5 * facing; // Light goes some way round a puff.
#else
    float exposure = max(facing, 0.0);
#endif
    vec3 shaded = color.rgb * (ambient + light * exposure);
#ifdef GLOSSY
    float mirrored = dot(reflect(-to_light, normal), normalize(to_eye()));
    if (facing > 0.0 && mirrored > 0.0)
        shaded += light * (color.a * highlight.x * pow(mirrored, highlight.y));
#endif
    float hidden = 1.0 - exp(-length(place) * fog.a);
    return mix(color.rgb, mix(shaded, fog.rgb * color.a, hidden), lighting);
}
#endif

#ifdef DISTORTING
vec4 shifted(vec4 texel, float strength) {
    vec2 way = texel.rg / max(texel.a, 1e-4) * 2.0 - 1.0;
    vec4 from = projection * vec4(place - axes * vec3(way * distortion * strength, 0.0), 1.0);
    vec2 share = from.xy / from.w * vec2(0.5, 0.5 * y_sign) + 0.5;
    vec2 at = clamp(share * viewport.zw, vec2(0.5), viewport.zw - 0.5);
    vec3 behind = textureLod(scene, (viewport.xy + at) / vec2(textureSize(scene, 0)), 0.0).rgb;
    return vec4(behind, 1.0) * min(8.0 * strength, 1.0);
}
#endif

void main() {
    vec4 texel = texel_here();
#ifndef BILLBOARD
    texel *= clamp((texel.a - erosion) / erosion_edge + 1.0 - erosion, 0.0, 1.0);
#endif
    fragment = texel * tint;
#ifdef SOFT
    fragment *= clamp(clearance() / softness, 0.0, 1.0);
#endif
#ifdef LIT
    fragment.rgb = lit(fragment);
#endif
#ifdef DISTORTING
    fragment = shifted(texel, fragment.a);
#endif
#ifdef SOLID
    if (texel.a < 0.5 || tint == vec4(0.0)) discard;
#endif
}
)";

} // namespace motes::gl::detail::particle_shaders
