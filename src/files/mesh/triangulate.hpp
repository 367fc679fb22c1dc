#pragma once

#include <motes/mesh.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace motes::detail {

/// The unit normal of the side from which the corners run anticlockwise. Zero if there is no area.
[[nodiscard]] Vec3 polygon_normal(std::span<const MeshVertex> corners);

/// Cuts polygons into triangles, concave ones too.
class Triangulator {
public:
    /// Appends three indices for each triangle, counting the first corner as `first`. Throws
    /// `MeshRefusal` when all the polygons so far have taken too much work.
    void cut(std::span<const MeshVertex> corners, std::uint32_t first,
             std::vector<std::uint32_t>& indices);

private:
    /// A corner in the polygon's plane, in a ring of those that are left.
    struct Corner {
        double x = 0;
        double y = 0;
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
    };

    void flatten(std::span<const MeshVertex> corners);
    [[nodiscard]] double turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const;
    [[nodiscard]] bool is_convex(std::uint32_t corner) const;
    [[nodiscard]] bool is_ear(std::uint32_t corner);

    std::vector<Corner> ring_;
    std::vector<std::uint32_t> reflex_; ///< Only these can lie inside an ear.
    std::size_t work_ = 0;
};

} // namespace motes::detail
