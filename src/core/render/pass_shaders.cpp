#include "core/material/uniforms.hpp"
#include "core/render/post_plan.hpp"

#include <fmt/format.h>

namespace motes::detail {
namespace {

// One triangle covers the picture.
constexpr std::string_view pass_vertex_source = R"glsl(
void main() {
    uv = 2.0 * vec2(VERTEX_INDEX & 1, VERTEX_INDEX >> 1);
    gl_Position = vec4((2.0 * uv - 1.0) * vec2(1.0, batch_uniforms[1].y), 0.0, 1.0);
}
)glsl";

// A pass sets `fragment` from `uv`, the samplers `first` and `second`, `settings` and `flag`.
// `texel` gives the nearest texel, made finite and not negative.
constexpr std::string_view pass_prelude = R"glsl(
#define settings batch_uniforms[0]
#define flag (batch_uniforms[1].x != 0.0)
layout(location = 0) out vec4 fragment;

vec4 texel(sampler2D image, vec2 at) {
    ivec2 size = textureSize(image, 0);
    vec4 color = texelFetch(image, clamp(ivec2(at * vec2(size)), ivec2(0), size - 1), 0);
    return clamp(mix(color, vec4(0.0), isnan(color)), 0.0, 60000.0);
}

float peak_of(vec3 color) {
    return max(color.r, max(color.g, color.b));
}
)glsl";

// The brighter of the present light and the faded past: what stands still does not change, and the
// frame rate does not matter. Only light above the background lingers, or that would cover smoke.
// With the flag, the present hides the past by its alpha.
constexpr std::string_view afterimage_source = R"glsl(
void main() {
    fragment = texel(first, uv);
    vec3 present = max(fragment.rgb - settings.rgb, 0.0);
    vec3 past = (texel(second, uv).rgb - settings.rgb) * settings.a;
    fragment.rgb += max(past - present, 0.0) * (flag ? max(1.0 - fragment.a, 0.0) : 1.0);
}
)glsl";

// A colour n times too bright is n screened layers of its hue, and a little of it spills into the
// channels that it lacks. So orange passes through yellow, and even pure blue ends in white.
//
// The halo adds as linear light, with a square for sRGB's curve. So it carries far into the dark,
// and does not wash out what is bright.
constexpr std::string_view compose_source = R"glsl(
vec3 tone_map(vec3 color) {
    float peak = peak_of(color);
    if (peak <= 1.0) return color;
    vec3 lack = pow(max(1.0 - color / peak, 1e-6), vec3(peak));
    return 1.0 - lack * exp(-0.1 * dot(max(color - 1.0, 0.0), vec3(1.0, 2.0, 1.0)));
}

vec3 add_light(vec3 color, vec3 light) {
    const float toe = 0.055;
    return sqrt((color + toe) * (color + toe) + light) - toe;
}

float brightness(vec2 at) {
    return dot(min(texel(first, at).rgb, 1.0), vec3(0.3, 0.55, 0.15));
}

// As FXAA does: finds which way an edge runs, and blurs along it.
vec4 smoothed(vec4 here) {
    vec2 pixel = 1.0 / vec2(textureSize(first, 0));
    vec2 low = max(uv - pixel, 0.0);
    vec2 high = uv + pixel;
    vec4 near = vec4(brightness(low), brightness(vec2(high.x, low.y)),
                     brightness(vec2(low.x, high.y)), brightness(high));
    vec2 rise = vec2(near.y + near.w - near.x - near.z, near.z + near.w - near.x - near.y);
    vec2 steep = abs(rise);
    if (max(steep.x, steep.y) < 0.06) return here;
    vec2 along = vec2(-rise.y, rise.x) / max(steep.x, steep.y) * pixel;
    vec4 sum = textureLod(first, uv + 0.5 * along, 0.0) + textureLod(first, uv - 0.5 * along, 0.0) +
               textureLod(first, uv + 1.5 * along, 0.0) + textureLod(first, uv - 1.5 * along, 0.0);
    return any(isnan(sum)) ? here : clamp(sum / 4.0, 0.0, 60000.0);
}

void main() {
    fragment = texel(first, uv);
    if (settings.z > 0.0) fragment = smoothed(fragment);
    fragment.a = min(fragment.a, 1.0);
    if (settings.x > 0.0) {
        fragment.rgb = add_light(fragment.rgb, 2.5 * settings.x * texture(second, uv).rgb);
    }
    if (settings.y > 0.0) fragment.rgb = tone_map(fragment.rgb);
}
)glsl";

// The threshold applies to each pixel before any are averaged, so a spark has the same halo at any
// resolution. The excess eases in, and levels off so that no heap of particles floods the picture.
// It is squared, so that what is blurred is close to linear light.
constexpr std::string_view threshold_source = R"glsl(
vec3 excess_at(vec2 at) {
    vec3 color = texel(first, at).rgb;
    float peak = peak_of(color);
    float over = max(peak - settings.z, 0.0);
    over *= over / (over + 0.25);
    color *= over / (1.0 + over / 3.0) / max(peak, 1e-4);
    return color * color;
}

void main() {
    vec2 d = settings.xy / 4.0;
    vec3 sum = excess_at(uv - d) + excess_at(uv + d) +
               excess_at(uv + vec2(d.x, -d.y)) + excess_at(uv + vec2(-d.x, d.y));
    fragment = vec4(sum / 4.0, 0.0);
}
)glsl";

// These two are the dual filter of Marius Bjørge, "Bandwidth-Efficient Rendering", 2015.
constexpr std::string_view downsample_source = R"glsl(
void main() {
    vec2 d = settings.xy / 2.0;
    fragment = (4.0 * texture(first, uv) + texture(first, uv - d) + texture(first, uv + d) +
                texture(first, uv + vec2(d.x, -d.y)) + texture(first, uv + vec2(-d.x, d.y))) / 8.0;
}
)glsl";

// Alpha carries the weight of what the level holds already.
constexpr std::string_view upsample_source = R"glsl(
vec3 at(float x, float y) {
    return texture(first, uv + vec2(x, y) * settings.xy).rgb;
}

void main() {
    vec3 sum = at(-2.0, 0.0) + at(2.0, 0.0) + at(0.0, -2.0) + at(0.0, 2.0) +
               2.0 * (at(-1.0, -1.0) + at(1.0, -1.0) + at(-1.0, 1.0) + at(1.0, 1.0));
    fragment = vec4(sum * (settings.z / 12.0), settings.w);
}
)glsl";

/// By `PassShader`.
constexpr std::array<std::string_view, pass_shader_count> pass_sources{
    afterimage_source, threshold_source, downsample_source, upsample_source, compose_source};

} // namespace

Shader make_pass_shader(PassShader pass, ShaderLanguage language) {
    const bool is_vulkan = language == ShaderLanguage::glsl_vulkan;
    const auto in_vulkan = [&](std::string_view text) { return is_vulkan ? text : ""; };
    const std::string head =
        fmt::format(is_vulkan ? fmt::runtime("{}layout(push_constant) uniform Batch {{ {} }};\n")
                              : fmt::runtime("{}uniform {}\n"),
                    version_line(language), "vec4 batch_uniforms[4];");
    const std::string_view location = in_vulkan("layout(location = 0) ");
    return {.vertex = fmt::format("{}#define VERTEX_INDEX {}\n{}out vec2 uv;\n{}", head,
                                  is_vulkan ? "gl_VertexIndex" : "gl_VertexID", location,
                                  pass_vertex_source),
            .fragment = fmt::format(
                "{}{}in vec2 uv;\n{}uniform sampler2D first;\n{}uniform sampler2D second;\n{}{}",
                head, location, in_vulkan("layout(set = 1, binding = 0) "),
                in_vulkan("layout(set = 1, binding = 1) "), pass_prelude,
                pass_sources[static_cast<std::size_t>(pass)]),
            .samplers = {{"first"}, {"second"}}};
}

} // namespace motes::detail
