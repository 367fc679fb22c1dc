#include "core/c/handles.hpp"
#include "core/c/loaders.hpp"
#include "core/c/plain_data.hpp"
#include "core/c/shader_handle.hpp"

#include <motes/render_plan.h>
#include <motes/render_plan.hpp>

#include <cstring>

// NOLINTNEXTLINE(readability-identifier-naming): C names it.
struct motes_render_planner {
    motes::RenderPlanner own;
    // The last plan, in C's structs.
    motes::FrameUniforms frame_uniforms{};
    std::vector<motes_shader> shaders{};
    std::vector<motes_new_shader> new_shaders{};
    std::vector<motes_new_texture_level> new_texture_levels{};
    std::vector<motes_new_mesh> new_meshes{};
    std::vector<motes_texture_binding> bindings{};
    std::vector<motes_draw_call> draws{};
};

namespace motes::detail::c {
namespace {

/// By their constants in C.
constexpr std::array depth_tests{DepthTest::automatic, DepthTest::standard, DepthTest::reversed,
                                 DepthTest::none};

template <class Asset>
auto unless_built_in(std::function<Result<Asset>(std::string_view)> load) {
    if (!load) return load;
    return decltype(load)([load](std::string_view source) -> Result<Asset> {
        return source.starts_with("builtin:") ? Error{"nothing of this name is built in"}
                                              : load(source);
    });
}

MeshLoader with_colors(MeshLoader load, const motes_render_planner_options& host) {
    if (!load || host.load_mesh_colors == nullptr) return load;
    return [load = std::move(load), host](std::string_view source) -> Result<MeshData> {
        Result<MeshData> mesh = load(source);
        motes_buffer colors;
        if (mesh && !(host.load_mesh_colors(host.user, std::string(source).c_str(), &colors) &&
                      read_buffer(colors, mesh->colors))) {
            return Error{"the host cannot load the mesh's colours"};
        }
        return mesh;
    };
}

RenderPlannerOptions planner_options_of(const motes_render_planner_options& given) {
    const Loaders loaders = loaders_of(read_struct(given.loaders));
    RenderPlannerOptions own{
        .language =
            enum_from_c<ShaderLanguage::glsl_vulkan, MOTES_LANGUAGE_GLSL_VULKAN>(given.language),
        .load_texture = unless_built_in(loaders.image),
        .load_mesh = unless_built_in(with_colors(loaders.mesh, given))};
    own.max_texture_side = or_default(given.max_texture_side, own.max_texture_side);
    if (given.find_texture != nullptr) {
        own.find_texture = [find = given.find_texture, user = given.user](const Texture& texture) {
            return HostTexture{
                find(user, texture.source.c_str(), texture.id, texture.premultiplied)};
        };
    }
    return own;
}

RenderPlanOptions plan_options_of(const motes_render_plan_options& given) {
    const auto test = enum_from_c<DepthTest::automatic, MOTES_DEPTH_TEST_NONE>(given.depth_test);
    return {.target =
                given.target != nullptr ? std::bit_cast<TargetSpace>(*given.target) : TargetSpace{},
            .light = scene_light_of(given.light),
            .depth_test = depth_tests[to_c(test)],
            .scene_depth = given.scene_depth,
            .linear_target = given.linear_target};
}

void list_resources(const RenderPlan& plan, motes_render_planner& to) {
    to.shaders.clear();
    to.shaders.reserve(plan.new_shaders.size());
    to.new_shaders.clear();
    for (const auto& [slot, key, shader] : plan.new_shaders)
        to.new_shaders.push_back({key, &to.shaders.emplace_back(motes_shader{shader}), slot});
    to.new_texture_levels.clear();
    for (const auto& [slot, levels] : plan.new_textures) {
        const auto count = static_cast<std::uint32_t>(levels.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            const auto& [width, height, pixels] = levels[i];
            to.new_texture_levels.push_back({pixels.data(), slot, i, count, width, height});
        }
    }
    to.new_meshes.clear();
    for (const auto& [slot, mesh] : plan.new_meshes) {
        const motes_color* colors = in_place<motes_color, Color>(mesh.colors).data();
        to.new_meshes.push_back({in_place<motes_mesh_vertex, MeshVertex>(mesh.vertices).data(),
                                 mesh.colors.empty() ? nullptr : colors, mesh.indices.data(),
                                 mesh.vertices.size(), mesh.indices.size(), slot});
    }
}

motes_draw_call call_of(const DrawCall& call, const DrawList& list,
                        const motes_texture_binding* textures) {
    motes_draw_call made{.uniforms = {},
                         .textures = textures,
                         .texture_count = call.textures.size(),
                         .batch = static_cast<std::size_t>(call.batch - list.batches.data()),
                         .records_offset = call.records_offset,
                         .extras_offset = call.extras_offset,
                         .records_stride = static_cast<std::uint32_t>(call.batch->stride),
                         .extras_stride = static_cast<std::uint32_t>(call.batch->extras_stride),
                         .shader = call.shader,
                         .mesh = call.mesh.value_or(0),
                         .vertex_count = call.vertex_count,
                         .instance_count = call.instance_count,
                         .color_source = to_c(call.state.color_source),
                         .color_destination = to_c(call.state.color_destination),
                         .alpha_source = to_c(call.state.alpha_source),
                         .alpha_destination = to_c(call.state.alpha_destination),
                         .writes_depth = call.state.writes_depth,
                         .has_mesh = call.mesh.has_value(),
                         .instanced = call.instanced,
                         .copies_scene = call.copies_scene,
                         .reads_scene = call.reads_scene};
    static_assert(sizeof made.uniforms == sizeof call.uniforms);
    std::memcpy(&made.uniforms, &call.uniforms, sizeof made.uniforms);
    return made;
}

void list_draws(const RenderPlan& plan, const DrawList& list, motes_render_planner& to) {
    to.bindings.clear();
    for (const DrawCall& call : plan.draws) {
        for (const auto& [source, handle, sampling] : call.textures) {
            to.bindings.push_back({handle, to_c(source), to_c(sampling.wrap_u),
                                   to_c(sampling.wrap_v), sampling.filter.minify == Filter::nearest,
                                   sampling.filter.mipmap.has_value()});
        }
    }
    to.draws.clear();
    const motes_texture_binding* textures = to.bindings.data();
    for (const DrawCall& call : plan.draws) {
        to.draws.push_back(call_of(call, list, textures));
        textures += call.textures.size();
    }
}

motes_render_plan plan_of(const RenderPlan& plan, const motes_render_planner& kept) {
    const auto test = std::ranges::find(depth_tests, plan.depth_test) - depth_tests.begin();
    return {.struct_size = 0,
            .new_shaders = kept.new_shaders.data(),
            .new_shader_count = kept.new_shaders.size(),
            .new_texture_levels = kept.new_texture_levels.data(),
            .new_texture_level_count = kept.new_texture_levels.size(),
            .new_meshes = kept.new_meshes.data(),
            .new_mesh_count = kept.new_meshes.size(),
            .record_bytes = plan.record_bytes,
            .uploads = in_place<motes_record_upload>(plan.uploads).data(),
            .upload_count = plan.uploads.size(),
            .frame_uniforms = kept.frame_uniforms[0].data(),
            .frame_uniform_count = 4 * kept.frame_uniforms.size(),
            .draws = kept.draws.data(),
            .draw_count = kept.draws.size(),
            .depth_test = static_cast<std::uint32_t>(test)};
}

} // namespace

extern "C" {

motes_status motes_render_planner_create(const motes_render_planner_options* options,
                                         motes_render_planner** planner) {
    return create(planner, nullptr, [&](motes_render_planner*& made) {
        made = new motes_render_planner{RenderPlanner(planner_options_of(read_struct(options)))};
    });
}

void motes_render_planner_destroy(motes_render_planner* planner) {
    delete planner;
}

motes_status motes_render_planner_forget_textures(motes_render_planner* planner) {
    return guard([&] { required(planner)->own.forget_textures(); });
}

motes_status motes_render_planner_forget_shaders(motes_render_planner* planner) {
    return guard([&] { required(planner)->own.forget_shaders(); });
}

motes_status motes_render_planner_plan(motes_render_planner* planner, const motes_draw_list* list,
                                       const motes_camera* camera,
                                       const motes_render_plan_options* options,
                                       motes_render_plan* plan, motes_error* error) {
    return guard(error, [&] {
        write_struct(plan, {}); // A struct that cannot take the plan must not lose its resources.
        const Camera seeing = camera_of(list, camera);
        const RenderPlan own =
            required(planner)->own.plan(list->own, seeing, plan_options_of(read_struct(options)));
        planner->frame_uniforms = own.frame_uniforms;
        list_resources(own, *planner);
        list_draws(own, list->own, *planner);
        write_struct(plan, plan_of(own, *planner));
        return status_of(own.status, error, MOTES_GRAPHICS_ERROR);
    });
}

} // extern "C"

} // namespace motes::detail::c
