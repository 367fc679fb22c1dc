#include "core/material/uniforms.hpp"

#include "core/conventions/converter.hpp"
#include "core/geometry/pose.hpp"
#include "core/view/size_scale.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes {
namespace detail {
namespace {

static_assert(FrameUniforms().size() == frame_row::lights + 2 * shaded_lights);

std::array<float, 4> row_of(Vec3 v, float w = 0) {
    return {v.x, v.y, v.z, w};
}

std::array<float, 4> row_of(Color color, float w = 0) {
    return {color.r, color.g, color.b, w};
}

Vec3 in_view(const Mat4& view, Vec3 v, float w) {
    const auto part = [&](std::size_t row) {
        return dot(v, {view[row], view[4 + row], view[8 + row]}) + w * view[12 + row];
    };
    return {part(0), part(1), part(2)};
}

SceneLight with_converted_defaults(SceneLight light, const DrawList& list) {
    const SceneLight plain;
    if (light.direction == plain.direction) light.direction = to_axes(list.axes, light.direction);
    if (list.color_space == ColorSpace::srgb) return light;
    // Linear light adds up to less. These shade white as the others do, in full light and in none.
    if (light.color == plain.color) light.color = {1.25F, 1.22F, 1.2F};
    if (light.ambient == plain.ambient) light.ambient = {0.095F, 0.107F, 0.147F};
    return light;
}

/// Whether a fragment takes the place of what is behind it, as far as it is opaque.
bool covers(const Blend& blend) {
    using enum BlendFactor;
    return (blend.source == one || blend.source == source_alpha) &&
           (blend.destination == one_minus_source_alpha || blend.destination == zero);
}

} // namespace

std::string_view version_line(ShaderLanguage language) {
    if (language == ShaderLanguage::glsl) return "#version 330 core\n";
    if (language == ShaderLanguage::glsl_vulkan) return "#version 450\n";
    return "#version 300 es\nprecision highp float;\nprecision highp int;\n"
           "precision highp sampler2D;\n";
}

void define_uniforms(GlslLibrary& library, ShaderLanguage language) {
    const bool in_blocks = language == ShaderLanguage::glsl_vulkan;
    const auto array = [&](std::string_view name, std::size_t rows, std::string_view block) {
        const std::string member = fmt::format("vec4 {}[{}];", name, rows);
        library.add(name,
                    in_blocks ? fmt::format("{} {{ {} }};", block, member) : "uniform " + member);
    };
    array("frame_uniforms", FrameUniforms().size(),
          "layout(std140, set = 0, binding = 0) uniform Frame");
    array("batch_uniforms", BatchUniforms().size(), "layout(push_constant) uniform Batch");

    const auto define = [&](std::string_view name, const std::string& value) {
        library.add(name, fmt::format("#define {} {}", name, value));
    };
    const auto of_frame = [](std::size_t row, std::string_view parts = "") {
        return fmt::format("frame_uniforms[{}]{}", row, parts);
    };
    for (const auto& [name, row] :
         {std::pair("u_view", frame_row::view), {"u_projection", frame_row::projection}}) {
        define(name, fmt::format("mat4({}, {}, {}, {})", of_frame(row), of_frame(row + 1),
                                 of_frame(row + 2), of_frame(row + 3)));
    }
    define("u_viewport", of_frame(frame_row::viewport));
    define("u_y_sign", of_frame(frame_row::clip, ".x"));
    define("u_least_depth", of_frame(frame_row::clip, ".y"));
    define("u_depth_range", of_frame(frame_row::clip, ".zw"));
    define("u_pixel", of_frame(frame_row::pixel, ".x"));
    define("u_to_light", of_frame(frame_row::to_light, ".xyz"));
    define("u_light", of_frame(frame_row::light, ".rgb"));
    define("u_ambient", of_frame(frame_row::ambient, ".rgb"));
    define("u_fog", of_frame(frame_row::fog, ".rgb"));
    define("u_fog_density", of_frame(frame_row::fog, ".a"));

    // In the order of `batch_uniforms`.
    constexpr std::array names{"u_size_x",    "u_size_y",    "u_by_distance", "u_mipmapped",
                               "u_copy_u",    "u_copy_v",    "u_softness",    "u_lighting",
                               "u_specular",  "u_shininess", "u_distortion",  "u_erosion_edge",
                               "u_fog_share", "u_covers"};
    for (std::size_t i = 0; i < names.size(); ++i)
        define(names[i], fmt::format("batch_uniforms[{}].{}", i / 4, "xyzw"[i % 4]));
}

} // namespace detail

FrameUniforms frame_uniforms(const DrawList& list, const Camera& camera, const SceneLight& light,
                             const TargetSpace& target) {
    using namespace detail;
    const Camera seen = standard_view(camera, list.axes);
    const SceneLight scene = with_converted_defaults(light, list);
    FrameUniforms rows{};
    for (std::size_t i = 0; i < seen.view.size(); ++i) {
        rows[frame_row::view + i / 4][i % 4] = seen.view[i];
        rows[frame_row::projection + i / 4][i % 4] = seen.projection[i];
    }
    const std::array whole{0.0F, 0.0F, static_cast<float>(seen.viewport.width),
                           static_cast<float>(seen.viewport.height)};
    rows[frame_row::viewport] = target.viewport == TargetSpace{}.viewport ? whole : target.viewport;
    rows[frame_row::clip] = {target.y_sign, target.least_depth, target.depth_range[0],
                             target.depth_range[1]};
    rows[frame_row::pixel] = {size_scale(SizeUnit::pixels, seen).y};
    rows[frame_row::to_light] = row_of(in_view(seen.view, direction_of(scene.direction), 0) * -1);
    rows[frame_row::light] = row_of(scene.color);
    rows[frame_row::ambient] = row_of(scene.ambient);
    rows[frame_row::fog] = row_of(scene.fog, scene.fog_distance > 0 ? 1 / scene.fog_distance : 0);
    for (std::size_t i = 0; i < std::min(list.lights.size(), shaded_lights); ++i) {
        const auto& [position, range, color] = list.lights[i];
        rows[frame_row::lights + 2 * i] =
            row_of(in_view(seen.view, position, 1), 1 / std::max(range * range, 1e-12F));
        rows[frame_row::lights + 2 * i + 1] = row_of(color);
    }
    return rows;
}

BatchUniforms batch_uniforms(const Batch& batch, const Camera& camera, const TextureUse& use) {
    const detail::SizeScale scale = detail::size_scale(batch.size_unit, camera);
    const Material& m = batch.material;
    const auto flag = [](bool is_set) { return is_set ? 1.0F : 0.0F; };
    return {{{scale.x, scale.y, flag(scale.by_distance), flag(use.mipmapped)},
             {use.copy[0], use.copy[1], m.softness, m.lighting},
             {m.specular, m.shininess, m.distortion, m.erosion_edge},
             {m.fog, flag(detail::covers(batch.blend) && m.distortion <= 0)}}};
}

} // namespace motes
