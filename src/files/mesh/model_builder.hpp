#pragma once

#include "files/mesh/node_transform.hpp"
#include "files/mesh/triangulate.hpp"

#include <motes/mesh_file.hpp>

#include <cstdint>
#include <map>
#include <vector>

namespace motes::detail {

/// The vertex of a file that gives no texture coordinates, and no normal.
inline constexpr MeshVertex bare_vertex{.u = 0.5F, .v = 0.5F};

/// Faces as a file has them. A normal that is zero, or not finite, is still to be found.
struct Polygons {
    std::vector<MeshVertex> corners{};
    std::vector<std::uint32_t> sizes{}; ///< Each is 3 or more.
    std::vector<Color> colors{};        ///< Of the first corners. The rest are white.

    void add(const MeshVertex& corner, Color color);

    /// Makes the last `size` corners a polygon. Those of a point or a line are dropped.
    void close(std::size_t size);
};

/// Joins what the readers of all formats find into one model. It throws `MeshRefusal` before it
/// takes memory past a limit.
class ModelBuilder {
public:
    /// Stands for the material of triangles that have none.
    static constexpr std::int64_t no_material = -1;

    /// Cuts them into triangles, finds the normals that they lack, and joins equal vertices.
    [[nodiscard]] MeshData make_mesh(Polygons polygons);

    /// Adds a copy to the part of this material.
    void place(const MeshData& mesh, const NodeTransform& transform, std::int64_t material);

    /// Those that have triangles, by their materials.
    [[nodiscard]] std::map<std::int64_t, ModelData::Part>& parts() { return parts_; }

    /// Gives a part its copy of an image file that the model holds.
    void embed_texture(ModelData::Part& part, std::string_view bytes);

private:
    Triangulator triangulator_;
    std::map<std::int64_t, ModelData::Part> parts_;
    std::size_t corners_ = 0;
    std::size_t triangles_ = 0;
    std::size_t vertices_ = 0;
    std::size_t texture_bytes_ = 0;
};

/// Follows the appending of a part's vertices to the whole, and appends their colours.
void append_colors(const MeshData& part, MeshData& whole);

/// A material that gives off a plain colour has that one, and glows.
void set_colors(ModelData::Part& part, Color diffuse, Vec3 emissive, bool has_emissive_texture);

} // namespace motes::detail
