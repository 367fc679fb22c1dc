#include "core/effect/little_endian.hpp"
#include "files/import/godot/images.hpp"
#include "files/import/godot/models.hpp"

#include <fmt/format.h>

namespace motes::detail::godot {
namespace {

/// One surface of a mesh, whose vertices are packed as the bits of its format say.
class Surface {
public:
    Surface(const Object& mesh, const Variant& map)
        : mesh_(mesh), map_(map), format_(whole("format")) {}

    /// False if its data is short, or is not of triangles.
    bool add_to(MeshData& made) const {
        const std::size_t first = made.vertices.size();
        const std::size_t count = whole("vertex_count");
        const std::string vertices = bytes(mesh_.is_4() ? "vertex_data" : "array_data");
        if (whole("primitive") != (mesh_.is_4() ? 3U : 4U) || count == 0 ||
            vertices.size() / 8 < count)
            return false;
        const std::string attributes = bytes("attribute_data");
        for (std::size_t i = 0; i < count; ++i) {
            made.vertices.push_back(mesh_.is_4() ? vertex_of_4(vertices, attributes, i, count)
                                                 : vertex_of_3(vertices, i, count));
        }
        const std::string indices = bytes(mesh_.is_4() ? "index_data" : "array_index_data");
        const std::size_t size = count > 65536 ? 4 : 2;
        const std::size_t corners = indices.empty() ? count : indices.size() / size;
        for (std::size_t i = 0; i < corners / 3 * 3; ++i) {
            // Godot's triangles are clockwise.
            const std::size_t corner = i - i % 3 + 2 - i % 3;
            const std::size_t index =
                indices.empty()
                    ? corner
                    : static_cast<std::size_t>(little_endian(indices, corner * size, size));
            if (index >= count) return false;
            made.indices.push_back(static_cast<std::uint32_t>(first + index));
        }
        return true;
    }

private:
    [[nodiscard]] std::uint64_t whole(std::string_view key) const {
        const Variant* found = map_.find(key);
        const double number = found == nullptr ? 0 : found->number;
        return number >= 0 && number < 1e15 ? static_cast<std::uint64_t>(number) : 0;
    }

    [[nodiscard]] std::string bytes(std::string_view key) const {
        return mesh_.bytes_of(map_.find(key));
    }
    [[nodiscard]] bool has(unsigned bit) const { return (format_ >> bit & 1U) != 0; }

    /// All its arrays are interleaved. The texture coordinates are found from the end, since
    /// versions differ in how they pack normals.
    [[nodiscard]] MeshVertex vertex_of_3(std::string_view data, std::size_t i,
                                         std::size_t count) const {
        const auto number = [&](std::size_t at, std::size_t part, bool is_half) {
            return is_half ? half_at(data, at + 2 * part) : float_at(data, at + 4 * part);
        };
        const auto size = [&](unsigned array, bool is_short, std::size_t full) -> std::size_t {
            return !has(array) ? 0 : is_short ? full / 2 : full;
        };
        const std::size_t stride = data.size() / count;
        const std::size_t at = i * stride;
        MeshVertex vertex{{number(at, 0, has(9)), number(at, 1, has(9)), number(at, 2, has(9))}};
        const std::size_t after =
            size(4, has(13), 8) + size(5, has(14), 8) + size(6, !has(19), 8) + size(7, has(16), 16);
        if (!has(4) || after > stride) return vertex;
        vertex.u = number(at + stride - after, 0, has(13));
        vertex.v = number(at + stride - after, 1, has(13));
        return vertex;
    }

    /// From 4.2, the positions come first, and may be shares of the bounding box.
    [[nodiscard]] MeshVertex vertex_of_4(std::string_view data, std::string_view attributes,
                                         std::size_t i, std::size_t count) const {
        const bool is_compressed = has(29);
        const std::size_t at = i * (is_compressed ? 8 : has(35) ? 12 : data.size() / count);
        const Variant* box = map_.find("aabb");
        const auto share = [](std::string_view from, std::size_t place) {
            return static_cast<float>(read_u16(from, place)) / 65535;
        };
        const auto part = [&](std::size_t axis) {
            if (!is_compressed || box == nullptr || box->numbers.size() != 6)
                return float_at(data, at + 4 * axis);
            return box->numbers[axis] + box->numbers[axis + 3] * share(data, at + 2 * axis);
        };
        MeshVertex vertex{{part(0), part(1), part(2)}};
        if (!has(4)) return vertex;
        const std::size_t uv = i * (attributes.size() / count) + (has(3) ? 4 : 0);
        const Variant* scale = map_.find("uv_scale");
        const auto coordinate = [&](std::size_t axis) {
            if (!is_compressed) return float_at(attributes, uv + 4 * axis);
            const float range =
                scale != nullptr && scale->numbers.size() == 4 ? scale->numbers[axis] : 0;
            const float stored = share(attributes, uv + 2 * axis);
            return range == 0 ? stored : (stored - 0.5F) * range;
        };
        vertex.u = coordinate(0);
        vertex.v = coordinate(1);
        return vertex;
    }

    const Object& mesh_;
    const Variant& map_;
    std::uint64_t format_;
};

/// Godot shares a vertex only where the surface is smooth.
void add_normals(MeshData& mesh) {
    std::vector<Double3> sums(mesh.vertices.size());
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
            const auto [x, y, z] = mesh.vertices[mesh.indices[i + k]].position;
            return Double3{x, y, z};
        };
        const Double3 normal = (corner(1) - corner(0)).cross(corner(2) - corner(0));
        for (std::size_t k = 0; k < 3; ++k)
            sums[mesh.indices[i + k]] = sums[mesh.indices[i + k]] + normal;
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const auto [x, y, z] = sums[i].unit_or({0, 1, 0});
        mesh.vertices[i].normal = {static_cast<float>(x), static_cast<float>(y),
                                   static_cast<float>(z)};
    }
}

} // namespace

Result<MeshData> read_array_mesh(const Object& mesh, std::optional<Object>& material) {
    std::vector<Property> surfaces;
    if (const Property* list = mesh.find("_surfaces")) {
        for (const Variant& surface : list->value->items)
            surfaces.push_back({&surface, list->document});
    }
    while (const Property* surface = mesh.find(fmt::format("surfaces/{}", surfaces.size())))
        surfaces.push_back(*surface);
    MeshData made;
    for (const Property& surface : surfaces) {
        if (!Surface(mesh, *surface.value).add_to(made))
            return Error{"a surface is damaged, or is not made of triangles"};
        const Variant* own = surface.value->find("material");
        if (own != nullptr && !material) material = mesh.resource_of({own, surface.document});
    }
    add_normals(made);
    return made;
}

} // namespace motes::detail::godot
