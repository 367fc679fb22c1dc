#pragma once

#include "core/effect/mesh_shape.hpp"

#include <motes/mesh.hpp>

#include <functional>
#include <vector>

// Meshes that are made by sweeping an outline round the y axis.
namespace motes::detail {

/// A point of an outline in the x–y plane, and the way that it faces.
struct OutlinePoint {
    Vec3 position;
    Vec3 normal;
};

/// Takes a share of the way along the outline.
using Outline = std::function<OutlinePoint(float v)>;

[[nodiscard]] Vec3 turned(Vec3 v, Vec3 axis, float degrees);

/// The texture's u runs round, with its middle toward +z, and its v along the outline.
[[nodiscard]] MeshData lathe(std::uint32_t columns, std::uint32_t rows, const Outline& outline);

[[nodiscard]] MeshData lathe(const RoundMesh& shape);

} // namespace motes::detail
