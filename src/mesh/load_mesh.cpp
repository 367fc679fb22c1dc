#include "effect/suggest.hpp"
#include "effect/utf8.hpp"
#include "effect/validate_text.hpp"

#include <motes/file.hpp>
#include <motes/mesh_file.hpp>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace motes {
namespace {

/// assimp reads many more, with readers that are far less tried.
bool has_known_extension(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 4> known{".obj", ".gltf", ".glb", ".fbx"};
    std::string extension = detail::to_utf8(file.extension());
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return std::ranges::find(known, extension) != known.end();
}

void append(const aiMesh& part, MeshData& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (unsigned i = 0; i < part.mNumVertices; ++i) {
        const aiVector3D at = part.mVertices[i];
        const aiVector3D normal = part.HasNormals() ? part.mNormals[i] : aiVector3D();
        const aiVector3D uv =
            part.HasTextureCoords(0) ? part.mTextureCoords[0][i] : aiVector3D(0.5F);
        mesh.vertices.push_back(
            {{at.x, at.y, at.z}, {normal.x, normal.y, normal.z}, uv.x, 1 - uv.y});
    }
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mNumIndices != 3) continue;
        for (const unsigned index : std::span(face.mIndices, 3))
            mesh.indices.push_back(first + index);
    }
}

Result<MeshData> read_scene(const std::string& path) {
    constexpr float crease_degrees = 50;
    Assimp::Importer importer;
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);
    // The steps that repair a mesh trust its numbers, so those are checked first.
    const auto collect = [&](const aiScene* scene) -> Result<MeshData> {
        if (scene == nullptr)
            return Error{"cannot read the mesh: " + detail::printable(importer.GetErrorString())};
        MeshData mesh;
        for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) append(*part, mesh);
        if (const Status usable = check_mesh(mesh); !usable) return usable.error();
        return mesh;
    };
    Result<MeshData> raw =
        collect(importer.ReadFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate));
    if (!raw) return raw;
    return collect(importer.ApplyPostProcessing(aiProcess_PreTransformVertices |
                                                aiProcess_GenSmoothNormals |
                                                aiProcess_JoinIdenticalVertices));
}

Result<MeshData> load_file(const std::string& path) {
    const std::filesystem::path file = detail::path_from_utf8(path);
    // This says why a file cannot be opened, and bounds its size, as assimp does not.
    if (const Result<std::string> bytes = read_file(file); !bytes) return bytes.error();
    if (!has_known_extension(file))
        return Error{"a mesh must be an .obj, .gltf, .glb or .fbx file", path};
    Result<MeshData> mesh = read_scene(path);
    if (!mesh) return Error{mesh.error().message, path};
    return mesh;
}

} // namespace

Result<MeshData> load_mesh(std::string_view source) {
    if (const detail::Finding found = detail::validate_mesh(source)) return Error{found->message};
    if (auto builtin = generate_mesh(source)) return *std::move(builtin);
    return load_file(std::string(source));
}

} // namespace motes
