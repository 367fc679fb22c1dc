#pragma once

#include "files/import/unity/assets.hpp"

#include <motes/mesh.hpp>

namespace motes::detail::unity {

/// A mesh at the size that it has in Unity, in our axes.
struct Model {
    MeshData mesh{};
    std::string name{};
    bool is_builtin = false; ///< `name` is that of one of ours.

    /// For a `draw` or a shape.
    [[nodiscard]] std::string source() const;
};

/// One of Unity's own, a mesh of an FBX or OBJ file, or a mesh asset.
Result<Model> load_model(Assets& assets, const Reference& reference, const Warn& warn);

/// The mesh of a billboard.
[[nodiscard]] Model quad_model();

/// The settings of an object of the class Mesh. Its axes are still Unity's.
Result<MeshData> read_mesh_asset(const Node& asset);

} // namespace motes::detail::unity
