#pragma once

#include "core/collide/bvh.hpp"
#include "core/collide/precise.hpp"
#include "core/memory/array.hpp"

#include <motes/bodies.hpp>
#include <motes/result.hpp>

#include <algorithm>
#include <array>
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
    [[nodiscard]] Triangle triangle(std::uint32_t index, Vec3d origin = {}) const;

    [[nodiscard]] bool is_terrain() const { return field_.rows != 0; }
    [[nodiscard]] const Terrain& field() const { return field_; }
    [[nodiscard]] const IndexedMesh& mesh() const { return mesh_; }

    /// For terrain, with the solid below it.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// Of terrain: the greatest height in each cell, row by row.
    [[nodiscard]] std::span<const float> peaks() const { return peaks_; }

    /// A length that lies in at most two cells of terrain along each axis, however it rounds.
    [[nodiscard]] float cell_size() const {
        return 0.5F * std::min(field_.spacing_x, field_.spacing_z);
    }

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
    [[nodiscard]] std::array<Vec3, 3> corners(std::uint32_t index) const;
    void index_items(std::size_t count);

    IndexedMesh mesh_;
    Terrain field_;
    Array<float> peaks_;
    Bvh bvh_;
    Bounds bounds_;
};

} // namespace motes::detail
