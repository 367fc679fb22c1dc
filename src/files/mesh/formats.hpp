#pragma once

#include "files/mesh/mesh_files.hpp"
#include "files/mesh/model_builder.hpp"

#include <string_view>

namespace motes::detail {

/// Whether the parts get their colours and textures. A fault in those matters only if they do.
enum class Materials : bool { skip, read };

/// Each gives the builder all the triangles of a file with these bytes, or throws `MeshRefusal`.
void read_obj(std::string_view bytes, MeshFiles& files, Materials materials, ModelBuilder& model);
void read_gltf(std::string_view bytes, MeshFiles& files, Materials materials, ModelBuilder& model);
void read_fbx(std::string_view bytes, MeshFiles& files, Materials materials, ModelBuilder& model);

} // namespace motes::detail
