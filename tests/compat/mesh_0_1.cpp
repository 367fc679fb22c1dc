// Uses motes::mesh as the docs of 0.1 show. Its argument is the folder of samples.
#include "check.h"

#include <motes/mesh_file.hpp>

using namespace motes;

int main(int, char** argv) {
    const std::string folder = std::string(argv[1]) + "/meshes/";
    const FileReader archive = [&](std::string_view path) {
        return read_file(folder + std::string(path));
    };
    // The docs pass these as functions.
    const std::function<Result<MeshData>(std::string_view)> load = load_mesh;
    const auto load_packed = std::bind_front(load_mesh_from, archive);
    for (const char* name : {"triangle.obj", "triangle.gltf", "triangle.glb", "triangle.fbx"}) {
        for (const Result<MeshData>& mesh : {load(folder + name), load_packed(name)}) {
            CHECK(mesh && mesh->indices.size() == 3);
            CHECK(mesh->vertices[mesh->indices[1]].position == Vec3{2, 0, 0});
        }
    }
    const ModelData::Part part = load_model(folder + "triangle.obj")->parts.at(0);
    CHECK(part.mesh.indices.size() == 3 && part.color.a == 1 && !part.glows);
    CHECK(part.texture.empty() && part.texture_bytes.empty());
}
