#include "core/c/handles.hpp"
#include "core/c/plain_data.hpp"
#include "core/c/shader_handle.hpp"

// What a renderer needs to draw a batch: its shaders, their uniforms and textures, and its state.
namespace motes::detail::c {
namespace {

ShaderOptions shader_options_of(const motes_shader_options* options) {
    const motes_shader_options given = read_struct(options);
    return {.language = enum_from_c<ShaderLanguage::glsl_vulkan, MOTES_LANGUAGE_GLSL_VULKAN>(
                given.language),
            .color_space = color_space_from_c(given.color_space),
            .scene_depth = given.scene_depth,
            .fog = given.fog,
            .point_lights = given.point_lights,
            .vertex_colors = given.vertex_colors};
}

} // namespace

extern "C" {

uint64_t motes_batch_shader_key(const motes_batch* batch, const motes_shader_options* options) {
    return or_zero([&] { return shader_key(own_batch(batch), shader_options_of(options)); });
}

motes_status motes_shader_create(const motes_batch* batch, const motes_shader_options* options,
                                 motes_shader** shader) {
    return create(shader, nullptr, [&](motes_shader*& made) {
        made = new motes_shader{make_shader(own_batch(batch), shader_options_of(options))};
    });
}

void motes_shader_destroy(motes_shader* shader) {
    delete shader;
}

const char* motes_shader_vertex(const motes_shader* shader) {
    return shader != nullptr ? shader->own.vertex.c_str() : nullptr;
}

const char* motes_shader_fragment(const motes_shader* shader) {
    return shader != nullptr ? shader->own.fragment.c_str() : nullptr;
}

motes_status motes_shader_input(const motes_shader* shader, size_t location, motes_input* input) {
    return guard([&] {
        return write_item(
            required(shader)->own.inputs, location, input, [](const ShaderInput& own) {
                return motes_input{0, to_c(own.source), own.offset, own.parts, to_c(own.type)};
            });
    });
}

motes_status motes_shader_sampler(const motes_shader* shader, size_t index,
                                  motes_sampler* sampler) {
    return guard([&] {
        return write_item(
            required(shader)->own.samplers, index, sampler, [](const ShaderSampler& own) {
                return motes_sampler{0, own.name.c_str(), own.texture, to_c(own.role)};
            });
    });
}

motes_status motes_batch_texture(const motes_batch* batch, size_t index, motes_texture* texture) {
    return guard([&] {
        const Batch own = own_batch(batch);
        if (index >= texture_count(own)) return MOTES_NOT_FOUND;
        const BatchTexture use = batch_texture(own, index);
        write_struct(texture, {0, use.texture->source.c_str(), use.texture->id,
                               use.texture->premultiplied, use.filter == Filter::nearest,
                               use.repeat, use.mirror, use.clamp_u, use.clamp_v});
        return MOTES_OK;
    });
}

motes_status motes_draw_list_uniforms(const motes_draw_list* list, const motes_camera* camera,
                                      const motes_scene_light* light,
                                      const motes_target_space* target, motes_buffer* uniforms) {
    return guard([&] {
        const Camera seeing = camera_of(list, camera);
        const auto space = target != nullptr ? std::bit_cast<TargetSpace>(*target) : TargetSpace{};
        fill_buffer(uniforms, frame_uniforms(list->own, seeing, scene_light_of(light), space));
    });
}

motes_status motes_batch_uniforms(const motes_batch* batch, const motes_camera* camera,
                                  const motes_texture_use* use, motes_buffer* uniforms) {
    return guard([&] {
        TextureUse own;
        if (use != nullptr) own = {use->mipmapped, std::to_array(use->copy)};
        fill_buffer(uniforms, batch_uniforms(own_batch(batch), from_c(*required(camera)), own));
    });
}

motes_status motes_batch_render_state(const motes_batch* batch, motes_render_state* state) {
    return guard([&] {
        const RenderState own = render_state(own_batch(batch));
        write_struct(state, {0, to_c(own.color_source), to_c(own.color_destination),
                             to_c(own.alpha_source), to_c(own.alpha_destination), own.writes_depth,
                             own.far_side_first});
    });
}

} // extern "C"

} // namespace motes::detail::c
