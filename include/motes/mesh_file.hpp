#pragma once

#include <motes/file.hpp>
#include <motes/mesh.hpp>
#include <motes/result.hpp>

#include <string_view>

// The library motes::mesh.
namespace motes {

/// The mesh that a `MeshName::source` names: built in, or an OBJ, glTF or FBX file. All the
/// triangles of a file's scene become one mesh, in the file's own units, which passes `check_mesh`.
/// Materials are left out.
Result<MeshData> load_mesh(std::string_view source);

/// Likewise, with that file and those that it names from the reader.
Result<MeshData> load_mesh_from(const FileReader& reader, std::string_view source);

} // namespace motes
