#pragma once

#include <motes/mesh.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// The geometry of one model of an FBX file, as engines import it: about the model's pivot, along
/// its own axes, and not placed in the scene.
struct FbxMesh {
    std::string name{}; ///< Of the model.
    MeshData mesh{};
};

struct FbxMeshes {
    std::vector<FbxMesh> meshes{}; ///< At least one, from the root down.
    double meters_per_unit = 1;
};

/// With `to_y_up`, the axes that the file declares are turned to ours.
Result<FbxMeshes> read_fbx_meshes(std::string_view bytes, bool to_y_up);

} // namespace motes::detail
