#pragma once

#include "files/import/source_file.hpp"

#include <motes/mesh.hpp>

namespace motes::detail {

/// A mesh file of the project. What it names must be in the project too.
Result<MeshData> project_mesh(std::string_view path, SourceFile& file);

/// The `size` at which a particle shows the mesh in its own units.
[[nodiscard]] double fitted_size(const MeshData& mesh);

} // namespace motes::detail
