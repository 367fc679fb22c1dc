#include "core/c/handles.hpp"
#include "core/c/loaders.hpp"
#include "core/c/plain_data.hpp"

#include <map>

// NOLINTNEXTLINE(readability-identifier-naming): C names it.
struct motes_quads {
    motes::Loaders loaders{};
    std::map<std::uint64_t, std::optional<motes::MeshData>> meshes{};
    motes::Quads quads{};
};

namespace motes::detail::c {
namespace {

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
        return write_item(own.ranges, index, triangles, [&](const Quads::Range& range) {
            return motes_triangles{0,
                                   in_place<motes_quad_vertex>(std::span(own.vertices)).data(),
                                   own.vertices.size(),
                                   own.indices.data() + range.first_index,
                                   range.index_count,
                                   in_place<motes_vec3>(std::span(own.normals)).data(),
                                   in_place<std::uint8_t[4]>(std::span(own.colors)).data()};
        });
    });
}

} // extern "C"

} // namespace motes::detail::c
