#pragma once

#include "files/import/godot/system.hpp"

namespace motes::detail::godot {

/// A mesh resource, as a particle can draw it.
struct Model {
    enum class Kind : std::uint8_t { quad, point, mesh, trail };

    Kind kind = Kind::quad;
    std::string mesh{};               ///< For `Draw::mesh`.
    Double3 size{1, 1, 1};            ///< In Godot's units. Of a quad, in its own plane.
    int facing = 2;                   ///< The axis that a quad faces along.
    Double3 middle{};                 ///< Of a quad, from the particle.
    Spline width = Spline::steady(1); ///< Along a trail.
    std::optional<Object> material{};
};

/// One that cannot be read gets a stand-in and a warning.
[[nodiscard]] Model model_of(const Object& mesh, const System& system);

/// The surfaces of an `ArrayMesh` that is saved as text, as one mesh with the first material.
Result<MeshData> read_array_mesh(const Object& mesh, std::optional<Object>& material);

} // namespace motes::detail::godot
