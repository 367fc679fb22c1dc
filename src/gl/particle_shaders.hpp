#pragma once

// One pair of sources for all layouts and materials. particle_programs.cpp defines a layout's name,
// and those of the features that a batch needs. Lighting is in view space.
namespace motes::gl::detail::particle_shaders {

inline constexpr const char* common = R"(
uniform mat4 projection;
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

vec3 locate(vec4 middle, out mat3 turn) {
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
uniform sampler2D image;
uniform highp sampler2D scene_depth;
uniform mediump sampler2D scene;
uniform vec4 viewport;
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

vec4 in_rect(vec4 rect) {
    vec2 at = rect.xy + rect.zw * uv;
#ifndef REPEAT
    // Filtering must not reach into the next frame.
    vec2 inset = min(0.5 / vec2(textureSize(image, 0)), 0.5 * rect.zw);
    at = clamp(at, rect.xy + inset, rect.xy + rect.zw - inset);
#endif
    return texture(image, at);
}

vec4 texel_here() {
#if defined(DISC)
    float r = length(uv * 2.0 - 1.0);
    vec2 way = (uv * 2.0 - 1.0) / max(r, 1e-6);
    float per_pixel = 2.0 * length(vec2(dot(dFdx(uv), way), dot(dFdy(uv), way)));
    return vec4(clamp((1.0 - r) / max(per_pixel, 1e-6) + 0.5, 0.0, 1.0));
#elif defined(SPRITE) || defined(MESH)
    return mix(in_rect(frame), in_rect(next_frame), frame_mix);
#elif defined(RIBBON)
    return texture(image, vec2(uv.x, uv.y / weight));
#else
    return texture(image, uv);
#endif
}

#ifdef SOFT
float clearance() {
    float z = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r * 2.0 - 1.0;
    z = clamp(z, -0.9999998, 0.9999998); // The far plane may be at infinity.
    mat4 p = projection;
    return place.z - (p[3][2] - z * p[3][3]) / (z * p[2][3] - p[2][2]);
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
    vec2 at = clamp((from.xy / from.w * 0.5 + 0.5) * viewport.zw, vec2(0.5), viewport.zw - 0.5);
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
