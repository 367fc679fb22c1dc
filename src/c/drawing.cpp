#include "c/handles.hpp"
#include "c/loaders.hpp"
#include "c/plain_data.hpp"

#include <map>

// NOLINTNEXTLINE(readability-identifier-naming): C names it.
struct motes_quads {
    motes::Loaders loaders{};
    std::map<std::uint64_t, std::optional<motes::MeshData>> meshes{};
    motes::Quads quads{};
};

namespace motes::detail::c {
namespace {

// Records are handed over where they lie.
static_assert(sizeof(motes_billboard) == sizeof(Billboard) &&
              offsetof(motes_billboard, color) == offsetof(Billboard, color));
static_assert(sizeof(motes_sprite) == sizeof(Sprite) &&
              offsetof(motes_sprite, frame) == offsetof(Sprite, frame));
static_assert(sizeof(motes_ribbon_vertex) == sizeof(RibbonVertex) &&
              offsetof(motes_ribbon_vertex, color) == offsetof(RibbonVertex, color));
static_assert(sizeof(motes_quad_vertex) == sizeof(QuadVertex) &&
              offsetof(motes_quad_vertex, color) == offsetof(QuadVertex, color));
static_assert(MOTES_LAYOUT_RIBBON == static_cast<int>(Layout::ribbon));
static_assert(MOTES_BLEND_SOURCE_ALPHA_SATURATE ==
              static_cast<int>(BlendFactor::source_alpha_saturate));

motes_batch batch_of(const Batch& batch) {
    const Material& material = batch.material;
    return {.struct_size = 0,
            .texture = batch.texture->source.c_str(),
            .texture_id = batch.texture->id,
            .mesh = batch.mesh != nullptr ? batch.mesh->source.c_str() : nullptr,
            .mesh_id = batch.mesh != nullptr ? batch.mesh->id : 0,
            .layout = static_cast<std::uint32_t>(batch.layout),
            .source_factor = static_cast<std::uint32_t>(batch.blend.source),
            .destination_factor = static_cast<std::uint32_t>(batch.blend.destination),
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
            .clamp_v = material.clamp_v};
}

const MeshData* find_mesh(motes_quads& quads, const MeshName& name) {
    auto entry = quads.meshes.find(name.id);
    if (entry == quads.meshes.end()) {
        std::optional<MeshData> mesh = generate_mesh(name.source);
        if (!mesh && quads.loaders.mesh) {
            if (Result<MeshData> loaded = quads.loaders.mesh(name.source))
                mesh = *std::move(loaded);
        }
        if (mesh) fit_to_unit_cube(*mesh);
        entry = quads.meshes.emplace(name.id, std::move(mesh)).first;
    }
    return entry->second ? &*entry->second : nullptr;
}

} // namespace

extern "C" {

motes_status motes_perspective_camera(const motes_perspective_view* view, int32_t width,
                                      int32_t height, motes_camera* camera) {
    return guard([&] {
        const motes_perspective_view given = read_struct(required(view));
        PerspectiveView own{.eye = from_c(given.eye), .target = from_c(given.target)};
        own.up = or_default(from_c(given.up), own.up);
        own.fov_degrees = or_default(given.fov_degrees, own.fov_degrees);
        own.near_distance = or_default(given.near_distance, own.near_distance);
        own.far_distance = or_default(given.far_distance, own.far_distance);
        *required(camera) = std::bit_cast<motes_camera>(perspective_camera(own, {width, height}));
    });
}

motes_status motes_orthographic_camera(const motes_orthographic_view* view, int32_t width,
                                       int32_t height, motes_camera* camera) {
    return guard([&] {
        const motes_orthographic_view given = read_struct(required(view));
        OrthographicView own{.center = from_c(given.center)};
        own.height = or_default(given.height, own.height);
        own.forward = or_default(from_c(given.forward), own.forward);
        own.up = or_default(from_c(given.up), own.up);
        own.depth = or_default(given.depth, own.depth);
        *required(camera) = std::bit_cast<motes_camera>(orthographic_camera(own, {width, height}));
    });
}

float motes_unpack_half(uint16_t half) {
    return unpack_half(half);
}

motes_status motes_world_draw_list(motes_world* world, const motes_camera* camera,
                                   const motes_draw_options* options,
                                   const motes_draw_list** list) {
    if (list != nullptr) *list = nullptr;
    return with_world(world, [&](World& own) {
        required(list);
        const Camera seeing = camera != nullptr ? std::bit_cast<Camera>(*camera) : Camera{};
        const DrawListOptions chosen{.cull = !read_struct(options).keep_unseen};
        world->drawn = {}; // The last list ends, even if there is no memory for the next.
        world->drawn = {own.draw_list(seeing, chosen), seeing};
        *list = &world->drawn;
    });
}

size_t motes_draw_list_count(const motes_draw_list* list) {
    return list != nullptr ? list->own.batches.size() : 0;
}

motes_status motes_draw_list_batch(const motes_draw_list* list, size_t index, motes_batch* batch) {
    return guard([&] {
        if (index >= motes_draw_list_count(required(list))) return MOTES_NOT_FOUND;
        write_struct(batch, batch_of(list->own.batches[index]));
        return MOTES_OK;
    });
}

motes_status motes_quads_create(const motes_loaders* loaders, motes_quads** quads) {
    return create(quads, nullptr, [&](motes_quads*& made) {
        made = new motes_quads{loaders_of(read_struct(loaders))};
    });
}

void motes_quads_destroy(motes_quads* quads) {
    delete quads;
}

motes_status motes_quads_build(motes_quads* quads, const motes_draw_list* list) {
    return guard([&] {
        const motes_draw_list& drawn = *required(list);
        build_quads(drawn.own, drawn.camera, required(quads)->quads,
                    [quads](const MeshName& name) { return find_mesh(*quads, name); });
    });
}

motes_status motes_quads_batch(const motes_quads* quads, size_t index, motes_triangles* triangles) {
    return guard([&] {
        const Quads& own = required(quads)->quads;
        if (index >= own.ranges.size()) return MOTES_NOT_FOUND;
        const auto [first, count] = own.ranges[index];
        write_struct(triangles, {0, reinterpret_cast<const motes_quad_vertex*>(own.vertices.data()),
                                 own.vertices.size(), own.indices.data() + first, count});
        return MOTES_OK;
    });
}

} // extern "C"

} // namespace motes::detail::c
