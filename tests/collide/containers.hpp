#pragma once

#include "support/dice.hpp"

#include <motes/bodies.hpp>

#include <string>
#include <vector>

// Random closed containers, and a plain test of what is inside them.
namespace motes::test {

struct Container {
    /// The points p with `normal` · p ≤ `offset`.
    struct Side {
        Vec3 normal;
        float offset;
    };

    std::string name;
    std::vector<Geometry> parts{};
    std::vector<std::vector<Side>> cells{}; ///< Convex. Together they are the inside.
    bool has_overlapping_boxes = false;     ///< And no other parts.

    /// How far a point is outside; 0 or less inside.
    [[nodiscard]] float depth_outside(Vec3 point) const;

    /// The parts as an effect's `colliders`. Empty if an effect cannot hold them.
    [[nodiscard]] std::string as_colliders() const;
};

/// It is a few units wide, and round the origin.
Container random_container(Dice& dice, bool is_flat);

Container mesh_cube(float width);
Container cube_of_boxes(float width, float thickness);

} // namespace motes::test
