#include <motes/scene/math.hpp>
#include <motes/scene/terrain.hpp>

#include <algorithm>
#include <array>

namespace motes::scene {

/// The plane of one triangle, at a point of it.
struct Terrain::Facet {
    float height;
    float rise_x; ///< Across a cell.
    float rise_z;
};

Terrain::Terrain(float side, std::uint32_t cells,
                 const std::function<float(float x, float z)>& height)
    : side_(side) {
    field_.columns = field_.rows = std::max(cells, 1U) + 1;
    field_.spacing_x = field_.spacing_z = side / static_cast<float>(field_.columns - 1);
    field_.heights.resize(std::size_t{field_.columns} * field_.rows);
    for (std::uint32_t row = 0; row < field_.rows; ++row) {
        for (std::uint32_t column = 0; column < field_.columns; ++column) {
            const Vec3 at = corner(column, row);
            field_.heights[std::size_t{row} * field_.columns + column] = height(at.x, at.z);
        }
    }
}

float Terrain::height_at(Vec3 point) const {
    return facet_at(point).height;
}

Vec3 Terrain::normal_at(Vec3 point) const {
    const Facet facet = facet_at(point);
    return normalize({-facet.rise_x, field_.spacing_x, -facet.rise_z});
}

Result<Body> Terrain::add_to(Bodies& bodies, std::uint64_t id, std::uint32_t layers) const {
    return bodies.add(field_,
                      {.position = {-side_ / 2, 0, -side_ / 2}, .id = id, .layers = layers});
}

MeshData Terrain::mesh() const {
    const auto [lowest, highest] = std::ranges::minmax(field_.heights);
    MeshData mesh;
    const auto add_facet = [&](const std::array<Vec3, 3>& corners) {
        const Vec3 middle = (corners[0] + corners[1] + corners[2]) * (1.0F / 3);
        const Vec3 normal = normal_at(middle);
        const float slope = std::hypot(normal.x, normal.z) / normal.y;
        const float depth = highest > lowest ? (highest - middle.y) / (highest - lowest) : 1;
        // A mesh's texture repeats, so these stay clear of its edges.
        const float u = std::clamp(slope, 0.02F, 0.98F);
        const float v = std::clamp(depth, 0.02F, 0.98F);
        for (const Vec3 position : corners) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({position, normal, u, v});
        }
    };
    for (std::uint32_t z = 0; z + 1 < field_.rows; ++z) {
        for (std::uint32_t x = 0; x + 1 < field_.columns; ++x) {
            add_facet({corner(x, z), corner(x, z + 1), corner(x + 1, z + 1)});
            add_facet({corner(x, z), corner(x + 1, z + 1), corner(x + 1, z)});
        }
    }
    return mesh;
}

Terrain::Facet Terrain::facet_at(Vec3 point) const {
    const std::uint32_t cells = field_.columns - 1;
    const auto in_cells = [&](float coordinate) {
        const float along = (coordinate + side_ / 2) / field_.spacing_x;
        return along > 0 ? std::min(along, static_cast<float>(cells)) : 0;
    };
    const float x = in_cells(point.x);
    const float z = in_cells(point.z);
    const std::uint32_t column = std::min(static_cast<std::uint32_t>(x), cells - 1);
    const std::uint32_t row = std::min(static_cast<std::uint32_t>(z), cells - 1);
    const float across = x - static_cast<float>(column);
    const float down = z - static_cast<float>(row);

    const float* first = &field_.heights[std::size_t{row} * field_.columns + column];
    const float* second = first + field_.columns;
    const float rise_x = across > down ? first[1] - first[0] : second[1] - second[0];
    const float rise_z = across > down ? second[1] - first[1] : second[0] - first[0];
    return {first[0] + rise_x * across + rise_z * down, rise_x, rise_z};
}

Vec3 Terrain::corner(std::uint32_t column, std::uint32_t row) const {
    return {static_cast<float>(column) * field_.spacing_x - side_ / 2,
            field_.heights[std::size_t{row} * field_.columns + column],
            static_cast<float>(row) * field_.spacing_z - side_ / 2};
}

} // namespace motes::scene
