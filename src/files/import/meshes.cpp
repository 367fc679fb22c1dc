#include "files/import/meshes.hpp"

#include <motes/mesh_file.hpp>

#include <algorithm>
#include <cmath>

namespace motes::detail {

Result<MeshData> project_mesh(std::string_view path, SourceFile& file) {
    const std::optional<std::string> inside = contained_path(path);
    if (!inside) return file.read(path).error();
    return load_mesh_from([&](std::string_view other) { return file.read(other); }, *inside);
}

double fitted_size(const MeshData& mesh) {
    float reach = 0;
    for (const MeshVertex& vertex : mesh.vertices) {
        const auto [x, y, z] = vertex.position;
        reach = std::max({reach, std::abs(x), std::abs(y), std::abs(z)});
    }
    return 2.0 * reach;
}

} // namespace motes::detail
