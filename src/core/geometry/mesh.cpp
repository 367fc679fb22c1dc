#include "core/geometry/pose.hpp"

#include <motes/limits.hpp>
#include <motes/mesh.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes {

Status check_mesh(const MeshData& mesh) {
    if (mesh.indices.empty()) return Error{"the mesh has no triangles"};
    if (mesh.indices.size() % 3 != 0)
        return Error{"the mesh's indices are not three for each triangle"};
    if (mesh.indices.size() / 3 > limits::triangles) {
        return Error{
            fmt::format("the mesh has more than the limit of {} triangles", limits::triangles)};
    }
    if (const std::uint32_t last = std::ranges::max(mesh.indices); last >= mesh.vertices.size()) {
        return Error{fmt::format("a triangle has the vertex {}, and the mesh has only {}", last,
                                 mesh.vertices.size())};
    }
    if (!mesh.colors.empty() && mesh.colors.size() != mesh.vertices.size()) {
        return Error{fmt::format("the mesh has {} colours for {} vertices", mesh.colors.size(),
                                 mesh.vertices.size())};
    }
    const auto finite_color = [](Color color) {
        return detail::is_finite({color.r, color.g, color.b}) && std::isfinite(color.a);
    };
    const auto finite = [](const MeshVertex& vertex) {
        return detail::is_finite(vertex.position) && detail::is_finite(vertex.normal) &&
               detail::is_finite({vertex.u, vertex.v});
    };
    if (!std::ranges::all_of(mesh.vertices, finite) ||
        !std::ranges::all_of(mesh.colors, finite_color))
        return Error{"the mesh has a number that is not finite"};
    return {};
}

void fit_to_unit_cube(MeshData& mesh) {
    float reach = 0;
    for (const MeshVertex& vertex : mesh.vertices)
        reach = std::max(reach, detail::magnitude(vertex.position));
    if (reach == 0) return;
    for (MeshVertex& vertex : mesh.vertices) {
        for (float* part : {&vertex.position.x, &vertex.position.y, &vertex.position.z})
            *part = *part / reach / 2;
    }
}

} // namespace motes
