#include "files/import/assets/meshes.hpp"
#include "core/effect/base64.hpp"
#include "files/import/convert/names.hpp"

#include <motes/mesh_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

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

std::string embed_mesh(const MeshData& mesh, std::string_view name) {
    std::string text;
    const auto out = std::back_inserter(text);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const auto& [position, normal, u, v] = mesh.vertices[i];
        fmt::format_to(out, "v {} {} {}", position.x, position.y, position.z);
        if (!mesh.colors.empty()) {
            const auto [r, g, b, a] = mesh.colors[i];
            for (const float part : {r, g, b, a})
                fmt::format_to(out, " {:.4g}", std::clamp(part, 0.0F, 1.0F));
        }
        fmt::format_to(out, "\nvt {:.6g} {:.6g}\nvn {:.5g} {:.5g} {:.5g}\n", u, 1 - v, normal.x,
                       normal.y, normal.z);
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        fmt::format_to(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", mesh.indices[i] + 1,
                       mesh.indices[i + 1] + 1, mesh.indices[i + 2] + 1);
    }

    return fmt::format("data:model/obj;name={};base64,{}", plain_name(name), encode_base64(text));
}

} // namespace motes::detail
