#include "files/mesh/model_builder.hpp"

#include "files/mesh/refusal.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <numeric>
#include <tuple>

namespace motes::detail {
namespace {

void count_against(std::size_t limit, std::size_t& total, std::size_t more, std::string_view what) {
    total += more;
    if (total > limit) refuse_mesh(fmt::format("it has more than the limit of {} {}", limit, what));
}

/// Calls `use` with the indices, in order, of each set of vertices whose keys are equal.
template <class Key, class Use>
void for_each_equal_set(std::size_t count, Key key_at, Use use) {
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair(key_at(i), i); });
    for (std::size_t start = 0, end = 0; start < order.size(); start = end) {
        while (end < order.size() && key_at(order[end]) == key_at(order[start])) ++end;
        use(std::span(order).subspan(start, end - start));
    }
}

bool lacks_normal(const MeshVertex& vertex) {
    return vertex.normal == Vec3{} || !is_finite(vertex.normal);
}

/// A corner's normal is the mean of those of the faces there, but for those beyond a crease.
void find_normals(Polygons& polygons) {
    constexpr float crease_cosine = 0.6428F; // Of 50 degrees.
    constexpr std::size_t most_faces = 64;   // Of more than these, a sample will do.
    std::vector<MeshVertex>& corners = polygons.corners;
    if (std::ranges::none_of(corners, lacks_normal)) return;
    std::vector<Vec3> faces;
    for (const std::uint32_t size : polygons.sizes)
        faces.insert(faces.end(), size,
                     polygon_normal(std::span(corners).subspan(faces.size(), size)));

    const auto place = [&](std::uint32_t i) {
        const MeshVertex& v = corners[i];
        return std::tie(v.position.x, v.position.y, v.position.z);
    };
    for_each_equal_set(corners.size(), place, [&](std::span<const std::uint32_t> set) {
        for (const std::uint32_t own : set) {
            if (!lacks_normal(corners[own])) continue;
            Vec3 sum{};
            for (std::size_t i = 0; i < set.size(); i += 1 + set.size() / most_faces) {
                if (dot(faces[set[i]], faces[own]) >= crease_cosine) sum = sum + faces[set[i]];
            }
            corners[own].normal = sum == Vec3{} ? faces[own] : direction_of(sum);
        }
    });
}

/// The vertices that remain keep their order.
void join_equal_vertices(MeshData& mesh) {
    static constexpr Color white;
    const auto all = [&](std::uint32_t i) {
        const MeshVertex& v = mesh.vertices[i];
        const Color& c = mesh.colors.empty() ? white : mesh.colors[i];
        return std::tie(v.position.x, v.position.y, v.position.z, v.normal.x, v.normal.y,
                        v.normal.z, v.u, v.v, c.r, c.g, c.b, c.a);
    };
    std::vector<std::uint32_t> new_index(mesh.vertices.size());
    for_each_equal_set(mesh.vertices.size(), all, [&](std::span<const std::uint32_t> set) {
        for (const std::uint32_t i : set) new_index[i] = set[0];
    });
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < new_index.size(); ++i) {
        const bool is_first = new_index[i] == i;
        if (is_first) mesh.vertices[kept] = mesh.vertices[i];
        if (is_first && !mesh.colors.empty()) mesh.colors[kept] = mesh.colors[i];
        new_index[i] = is_first ? kept++ : new_index[new_index[i]];
    }
    mesh.vertices.resize(kept);
    mesh.vertices.shrink_to_fit();
    if (!mesh.colors.empty()) mesh.colors.resize(kept);
    for (std::uint32_t& index : mesh.indices) index = new_index[index];
}

/// Exporters write a layer that was never painted as black and clear.
bool are_painted(std::span<const Color> colors) {
    return std::ranges::any_of(colors, [](const Color& it) { return it != Color{0, 0, 0, 0}; });
}

} // namespace

void Polygons::add(const MeshVertex& corner, Color color) {
    if (color != Color{}) {
        colors.resize(corners.size());
        colors.push_back(color);
    }
    corners.push_back(corner);
}

void append_colors(const MeshData& part, MeshData& whole) {
    if (part.colors.empty() && whole.colors.empty()) return;
    whole.colors.resize(whole.vertices.size());
    std::ranges::copy(part.colors, whole.colors.end() - std::ssize(part.vertices));
}

void Polygons::close(std::size_t size) {
    if (size >= 3) return sizes.push_back(static_cast<std::uint32_t>(size));
    for (; size > 0; --size) corners.pop_back();
    colors.resize(std::min(colors.size(), corners.size()));
}

MeshData ModelBuilder::make_mesh(Polygons polygons) {
    count_against(3 * limits::triangles, corners_, polygons.corners.size(), "corners of faces");
    for (const MeshVertex& corner : polygons.corners) {
        if (!is_finite(corner.position) || !is_finite({corner.u, corner.v}))
            refuse_mesh("it has a number that is not finite");
    }
    for (const auto& [r, g, b, a] : polygons.colors) {
        if (!is_finite({r, g, b}) || !std::isfinite(a))
            refuse_mesh("it has a colour that is not finite");
    }
    find_normals(polygons);
    if (!polygons.colors.empty()) polygons.colors.resize(polygons.corners.size());
    MeshData mesh{std::move(polygons.corners)};
    if (are_painted(polygons.colors)) mesh.colors = std::move(polygons.colors);
    std::uint32_t first = 0;
    for (const std::uint32_t size : polygons.sizes) {
        triangulator_.cut(std::span(mesh.vertices).subspan(first, size), first, mesh.indices);
        first += size;
    }
    join_equal_vertices(mesh);
    return mesh;
}

void ModelBuilder::place(const MeshData& mesh, const NodeTransform& transform,
                         std::int64_t material) {
    if (mesh.indices.empty()) return;
    count_against(limits::triangles, triangles_, mesh.indices.size() / 3, "triangles");
    count_against(limits::triangles, vertices_, mesh.vertices.size(), "vertices");
    MeshData& whole = parts_[material].mesh;
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    for (const auto& [position, normal, u, v] : mesh.vertices)
        whole.vertices.push_back({transform.point(position), transform.normal(normal), u, v});
    append_colors(mesh, whole);
    const std::size_t second = transform.mirrors() ? 2 : 1;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        for (const std::size_t corner : {i, i + second, i + 3 - second})
            whole.indices.push_back(first + mesh.indices[corner]);
    }
}

void ModelBuilder::embed_texture(ModelData::Part& part, std::string_view bytes) {
    count_against(16 * limits::file_bytes, texture_bytes_, bytes.size(), "bytes of textures");
    part.texture_bytes = bytes;
}

void set_colors(ModelData::Part& part, Color diffuse, Vec3 emissive, bool has_emissive_texture) {
    if (!is_finite({diffuse.r, diffuse.g, diffuse.b}) || !std::isfinite(diffuse.a) ||
        !is_finite(emissive))
        refuse_mesh("a material has a colour that is not finite");
    part.glows = emissive.x + emissive.y + emissive.z > 0 && !has_emissive_texture;
    part.color = part.glows ? Color{emissive.x, emissive.y, emissive.z, diffuse.a} : diffuse;
}

} // namespace motes::detail
