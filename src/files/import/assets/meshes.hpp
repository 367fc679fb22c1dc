#pragma once

#include "files/import/source_file.hpp"

#include <motes/mesh.hpp>

namespace motes::detail {

/// A mesh file of the project. What it names must be in the project too.
Result<MeshData> project_mesh(std::string_view path, SourceFile& file);

/// The `size` at which a particle shows the mesh in its own units.
[[nodiscard]] double fitted_size(const MeshData& mesh);

/// A "data:" URI of an OBJ file that holds the mesh, with its colours from 0 to 1. `name` is for
/// the file that it may be saved as. The mesh must pass `check_mesh`.
[[nodiscard]] std::string embed_mesh(const MeshData& mesh, std::string_view name);

} // namespace motes::detail
