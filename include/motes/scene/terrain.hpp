#pragma once

#include <motes/bodies.hpp>
#include <motes/mesh.hpp>

#include <cstdint>
#include <functional>

namespace motes::scene {

/// A square of hills whose middle is the origin. Its mesh, its body and `height_at` all have the
/// same triangles.
class Terrain {
public:
    /// Samples `height(x, z)` at the corners of `cells` by `cells` squares; at least one.
    Terrain(float side, std::uint32_t cells, const std::function<float(float x, float z)>& height);

    /// The height of the surface over or under a point. Past the edge, the height of the nearest
    /// place on the edge.
    [[nodiscard]] float height_at(Vec3 point) const;

    /// The unit vector out of the surface, over or under a point.
    [[nodiscard]] Vec3 normal_at(Vec3 point) const;

    /// Adds the terrain as a body, for particles and queries.
    Result<Body> add_to(Bodies& bodies, std::uint64_t id, std::uint32_t layers = 1) const;

    /// The surface as flat facets, each of which has the colour of one point of a texture. From
    /// left to right the texture runs from level ground to a slope of 45 degrees, and from bottom
    /// to top from the lowest ground to the highest.
    [[nodiscard]] MeshData mesh() const;

private:
    struct Facet;
    [[nodiscard]] Facet facet_at(Vec3 point) const;
    [[nodiscard]] Vec3 corner(std::uint32_t column, std::uint32_t row) const;

    float side_;
    geometry::HeightField field_;
};

} // namespace motes::scene
