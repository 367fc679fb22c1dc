#include "core/c/handles.hpp"
#include "core/c/loaders.hpp"

#include <motes/mesh_file.h>
#include <motes/mesh_file.hpp>

namespace motes::detail::c {

extern "C" {

motes_status motes_load_mesh(const char* source, const motes_loaders* loaders, bool fit,
                             motes_buffer* vertices, motes_buffer* indices, motes_buffer* colors,
                             motes_error* error) {
    return guard(error, [&]() -> motes_status {
        const FileReader reader = file_reader_of(read_struct(loaders));
        Result<MeshData> mesh =
            reader ? load_mesh_from(reader, required(source)) : load_mesh(required(source));
        if (!mesh) return status_of(mesh.error(), error, MOTES_BAD_FILE);
        if (fit) fit_to_unit_cube(*mesh);
        fill_buffer(vertices, mesh->vertices);
        fill_buffer(indices, mesh->indices);
        if (colors != nullptr) fill_buffer(colors, mesh->colors);
        return MOTES_OK;
    });
}

} // extern "C"

} // namespace motes::detail::c
