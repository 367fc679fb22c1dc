#include "core/c/handles.hpp"
#include "core/c/plain_data.hpp"

#include <motes/shader_variants.hpp>

// Draw lists, their batches and their lights.
namespace motes::detail::c {
namespace {

motes_batch batch_of(const Batch& batch) {
    const Material& material = batch.material;
    return {.struct_size = 0,
            .texture = batch.texture->source.c_str(),
            .texture_id = batch.texture->id,
            .mesh = batch.mesh != nullptr ? batch.mesh->source.c_str() : nullptr,
            .mesh_id = batch.mesh != nullptr ? batch.mesh->id : 0,
            .layout = to_c(batch.layout),
            .source_factor = to_c(batch.blend.source),
            .destination_factor = to_c(batch.blend.destination),
            .size_in_pixels = batch.size_unit == SizeUnit::pixels,
            .disc = material.disc,
            .repeat = material.repeat,
            .solid = material.solid,
            .rounded = material.rounded,
            .softness = material.softness,
            .lighting = material.lighting,
            .distortion = material.distortion,
            .erosion_edge = material.erosion_edge,
            .specular = material.specular,
            .shininess = material.shininess,
            .data = batch.data,
            .stride = batch.stride,
            .count = batch.count,
            .nearest = material.filter == Filter::nearest,
            .mirror = material.mirror,
            .clamp_u = material.clamp_u,
            .clamp_v = material.clamp_v,
            .host_material = to_c(batch.host_material),
            .extras = batch.extras,
            .extras_stride = batch.extras_stride,
            .layer = batch.layer,
            .cull = to_c(material.cull),
            .fog = material.fog,
            .opaque = &batch};
}

motes_attribute attribute_of(const VertexAttribute& attribute) {
    return {0,
            to_c(attribute.name),
            to_c(attribute.kind),
            to_c(attribute.type),
            attribute.parts,
            to_c(attribute.stream),
            attribute.offset};
}

DrawListOptions list_options_of(const motes_world& world, const motes_draw_options& given) {
    DrawListOptions options{
        .cull = !given.keep_unseen,
        .order = enum_from_c<InstanceOrder::by_effect, MOTES_ORDER_BY_EFFECT>(given.order),
        .motion_vectors = given.motion_vectors,
        .memory = span_of(static_cast<std::byte*>(given.memory), given.memory_size)};
    options.compact = given.compact;
    options.camera_mask = or_default(given.camera_mask, options.camera_mask);
    if (given.has_layers) {
        options.min_layer = given.min_layer;
        options.max_layer = given.max_layer;
    }
    if (given.has_instances) {
        const std::span ids = span_of(given.instances, given.instance_count);
        options.instances = fill_array(world, world.scratch.to_draw, ids.size(),
                                       [&](std::size_t i) { return Instance{ids[i]}; });
    }
    return options;
}

void fill_list(motes_world& world, const motes_camera* camera, const motes_draw_options* options,
               motes_draw_list& list) {
    const DrawListOptions chosen = list_options_of(world, read_struct(options));
    list.camera = camera != nullptr ? from_c(*camera) : Camera{};
    list.own = {}; // The last list ends, even if there is no memory for the next.
    list.own = &list == &world.drawn ? world.world.draw_list(list.camera, chosen)
                                     : world.world.draw_list(list.storage, list.camera, chosen);
}

} // namespace

std::vector<Batch> batches_of(const CompiledEffect& effect) {
    std::vector<Batch> batches;
    // No shader is wanted, so this asks for as few as it can.
    const ShaderFilter one{ColorSpace::srgb, false, false, false, false};
    for (const EmitterShaders& each : shader_variants(effect, ShaderLanguage::glsl, one))
        batches.push_back(each.batch);
    return batches;
}

extern "C" {

float motes_unpack_half(uint16_t half) {
    return unpack_half(half);
}

motes_status motes_world_draw_list(motes_world* world, const motes_camera* camera,
                                   const motes_draw_options* options,
                                   const motes_draw_list** list) {
    if (list != nullptr) *list = nullptr;
    return with_world(world, [&](World& /*own*/) {
        required(list);
        fill_list(*world, camera, options, world->drawn);
        *list = &world->drawn;
    });
}

motes_status motes_draw_list_create(motes_draw_list** list) {
    return create(list, nullptr, [](motes_draw_list*& made) { made = new motes_draw_list; });
}

void motes_draw_list_destroy(motes_draw_list* list) {
    delete list;
}

motes_status motes_world_fill_draw_list(motes_world* world, const motes_camera* camera,
                                        const motes_draw_options* options, motes_draw_list* list) {
    return with_world(world,
                      [&](World& /*own*/) { fill_list(*world, camera, options, *required(list)); });
}

size_t motes_draw_list_bytes(const motes_draw_list* list) {
    return list != nullptr ? list->storage.bytes() : 0;
}

size_t motes_draw_list_count(const motes_draw_list* list) {
    return list != nullptr ? list->own.batches.size() : 0;
}

motes_status motes_draw_list_batch(const motes_draw_list* list, size_t index, motes_batch* batch) {
    return guard([&] { return write_item(required(list)->own.batches, index, batch, batch_of); });
}

motes_status motes_effect_batch(const motes_effect* effect, size_t index, motes_batch* batch) {
    return guard([&] { return write_item(required(effect)->batches, index, batch, batch_of); });
}

const motes_point_light* motes_draw_list_lights(const motes_draw_list* list, size_t* count) {
    return hand_over<motes_point_light>((list != nullptr ? list->own : DrawList{}).lights, count);
}

motes_status motes_batch_attribute(const motes_batch* batch, size_t index,
                                   motes_attribute* attribute) {
    return guard(
        [&] { return write_item(own_batch(batch).attributes, index, attribute, attribute_of); });
}

motes_status motes_batch_find_attribute(const motes_batch* batch, const char* name,
                                        motes_attribute* attribute) {
    return guard([&] {
        const VertexAttribute* found = own_batch(batch).find_attribute(required(name));
        if (found != nullptr) write_struct(attribute, attribute_of(*found));
        return found != nullptr ? MOTES_OK : MOTES_NOT_FOUND;
    });
}

} // extern "C"

} // namespace motes::detail::c
