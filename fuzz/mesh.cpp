#include "exercise.hpp"
#include "targets.hpp"

#include <motes/mesh_file.hpp>

namespace motes::fuzz {

bool run_mesh(std::string_view input, std::string_view name) {
    // Each of an .obj and an .mtl file skips the other's statements, so one input is both.
    static const std::string buffer = source_file("tests/compat/samples/meshes/triangle.bin");
    const FileReader reader = [&](std::string_view path) -> Result<std::string> {
        if (path == name || path.ends_with(".mtl")) return std::string(input);
        if (path.ends_with(".bin")) return buffer;
        return Error{"there is no such file"};
    };
    const Result<MeshData> mesh = load_mesh_from(reader, name);
    const Result<ModelData> model = load_model_from(reader, name);
    if (!model) check_message(model.error());
    if (!mesh) {
        check_message(mesh.error());
        require(!model, "a model loads only if its mesh does");
        return false;
    }
    require(static_cast<bool>(check_mesh(*mesh)), "a mesh that loads passes check_mesh");
    if (!model) return true;
    std::size_t indices = 0;
    for (const ModelData::Part& part : model->parts) indices += part.mesh.indices.size();
    require(indices == mesh->indices.size(), "a model's parts have the triangles of its mesh");
    return true;
}

} // namespace motes::fuzz
