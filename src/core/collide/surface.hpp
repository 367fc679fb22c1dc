#pragma once

#include "core/collide/bvh.hpp"
#include "core/collide/precise.hpp"
#include "core/memory/array.hpp"
#include "core/program/inline.hpp"

#include <motes/bodies.hpp>
#include <motes/result.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace motes::detail {

struct Triangle {
    std::array<Vec3, 3> corners{};
    Vec3 normal{}; ///< Zero if it has no area. The corners run anticlockwise round it.

    // Its planes, measured from some origin.
    float offset = 0; ///< Along the normal.
    Vec3 sides{};     ///< Of each edge, along the normal × that edge.
};

// In doubles, or a sliver's normal would be far out, and so would a large triangle's planes. It has
// no branch, so that a loop over it becomes vector code.
MOTES_INLINE Triangle triangle_of(const std::array<Vec3, 3>& corners, Vec3d origin) {
    const Vec3d a = widened(corners[0]);
    const Vec3d b = widened(corners[1]);
    const Vec3d c = widened(corners[2]);
    const Vec3d area = cross(b - a, c - a);
    // The last term is lost in any other length than 0.
    const Vec3d normal = area * (1 / (std::sqrt(dot(area, area)) + 1e-200));
    return {corners, rounded(normal), static_cast<float>(dot(a - origin, normal)),
            rounded({dot(a - origin, cross(normal, b - a)), dot(b - origin, cross(normal, c - b)),
                     dot(c - origin, cross(normal, a - c))})};
}

/// A world's copy of a `geometry::HeightField`.
struct Terrain {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    Array<float> heights{};
    float spacing_x = 1;
    float spacing_z = 1;

    bool operator==(const Terrain&) const = default;
};

/// A world's copy of a `geometry::TriangleMesh`.
struct IndexedMesh {
    Array<Vec3> vertices{};
    Array<std::uint32_t> indices{};

    bool operator==(const IndexedMesh&) const = default;
};

/// One of those.
struct Triangles {
    IndexedMesh mesh{};
    Terrain field{};
    bool is_terrain = false;
};

Status check(const Terrain& field);

/// The triangles of a mesh or a height field, and a BVH of them.
class Surface : public std::enable_shared_from_this<Surface> {
public:
    static Result<std::shared_ptr<const Surface>> make(Triangles triangles);

    /// Item n holds the triangles from n × `triangles_per_item`.
    [[nodiscard]] const Bvh& bvh() const { return bvh_; }
    [[nodiscard]] std::uint32_t triangles_per_item() const { return is_terrain() ? 2 : 1; }
    [[nodiscard]] std::array<Vec3, 3> corners(std::uint32_t index) const;

    [[nodiscard]] bool is_terrain() const { return field_.rows != 0; }
    [[nodiscard]] const Terrain& field() const { return field_; }
    [[nodiscard]] const IndexedMesh& mesh() const { return mesh_; }

    /// For terrain, with the solid below it.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// Of terrain: the greatest height in each cell, row by row, and room for a vector.
    [[nodiscard]] std::span<const float> peaks() const { return peaks_; }

    /// The triangle over a point that is in the solid below the terrain.
    [[nodiscard]] std::optional<std::uint32_t> triangle_over(Vec3d point) const;

    /// Whether the terrain is higher than a point, at the nearest place that it covers.
    [[nodiscard]] bool is_over(Vec3d point) const { return ground_at(point).height > point.y; }

private:
    struct Ground {
        std::uint32_t triangle;
        double height;
    };

    [[nodiscard]] Ground ground_at(Vec3d point) const;
    void index_items(std::size_t count);

    IndexedMesh mesh_;
    Terrain field_;
    Array<float> peaks_;
    Bvh bvh_;
    Bounds bounds_;
};

MOTES_INLINE std::array<Vec3, 3> Surface::corners(std::uint32_t index) const {
    if (!is_terrain()) {
        const std::uint32_t* three = &mesh_.indices[std::size_t{index} * 3];
        return {mesh_.vertices[three[0]], mesh_.vertices[three[1]], mesh_.vertices[three[2]]};
    }
    const std::uint32_t column = index / 2 % (field_.columns - 1);
    const std::uint32_t row = index / 2 / (field_.columns - 1);
    const auto sample = [&](std::uint32_t x, std::uint32_t z) {
        return Vec3{static_cast<float>(column + x) * field_.spacing_x,
                    field_.heights[std::size_t{row + z} * field_.columns + column + x],
                    static_cast<float>(row + z) * field_.spacing_z};
    };
    const std::uint32_t second = index % 2;
    return {sample(0, 0), sample(second, 1), sample(1, 1 - second)};
}

} // namespace motes::detail
