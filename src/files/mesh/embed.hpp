#pragma once

#include <motes/mesh.hpp>

#include <string>
#include <string_view>

namespace motes::detail {

/// A "data:" URI of an OBJ file that holds the mesh, with its colours from 0 to 1. `name` is for
/// the file that it may be saved as. The mesh must pass `check_mesh`.
[[nodiscard]] std::string embed_mesh(const MeshData& mesh, std::string_view name);

} // namespace motes::detail
