#pragma once

#include <motes/mesh_file.hpp>

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace motes::detail {

/// Parts with no triangles, by the names of their materials.
using MaterialLibrary = std::map<std::string, ModelData::Part, std::less<>>;

/// Adds the materials of an .mtl file, or throws `MeshRefusal`. Textures are named from the folder
/// of `mesh_path`.
void read_mtl(std::string_view text, const std::string& path, const std::string& mesh_path,
              MaterialLibrary& library);

} // namespace motes::detail
