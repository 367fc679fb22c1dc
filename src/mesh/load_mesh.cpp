#include "effect/suggest.hpp"
#include "effect/utf8.hpp"
#include "effect/validate_text.hpp"
#include "mesh/mesh_files.hpp"

#include <motes/asset.hpp>
#include <motes/file.hpp>
#include <motes/mesh_file.hpp>

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <set>

namespace motes {
namespace {

/// assimp reads many more, with readers that are far less tried.
bool is_known_extension(std::string_view extension) {
    constexpr std::array<std::string_view, 4> known{".obj", ".gltf", ".glb", ".fbx"};
    return std::ranges::find(known, extension) != known.end();
}

/// Given a .gltf file that is not one, assimp would try all its other readers on it.
void keep_only_readers_of(const std::string& extension, Assimp::Importer& importer) {
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        Assimp::BaseImporter* reader = importer.GetImporter(i);
        std::set<std::string> extensions;
        reader->GetExtensionList(extensions);
        if (extensions.contains(extension.substr(1))) continue;
        importer.UnregisterLoader(reader);
        delete reader;
    }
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

/// A file as assimp reads it.
class MeshImport {
public:
    MeshImport(FileReader reader, std::string_view path)
        : path_(path), files_(new detail::MeshFiles(std::move(reader))) {
        constexpr float crease_degrees = 50;
        importer_.SetIOHandler(files_);
        importer_.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);
    }

    Result<MeshData> read_mesh() {
        if (const Result<std::string>& bytes = files_->bytes_of(path_); !bytes)
            return bytes.error();
        const std::string extension = detail::lower_extension(path_);
        if (!is_known_extension(extension))
            return Error{"a mesh must be an .obj, .gltf, .glb or .fbx file", path_};
        keep_only_readers_of(extension, importer_);
        // The steps that repair a mesh trust its numbers, so those are checked first.
        Result<MeshData> raw = collect(
            importer_.ReadFile(path_, aiProcess_ValidateDataStructure | aiProcess_Triangulate));
        if (!raw) return raw;
        return collect(importer_.ApplyPostProcessing(aiProcess_PreTransformVertices |
                                                     aiProcess_GenSmoothNormals |
                                                     aiProcess_JoinIdenticalVertices));
    }

    Result<ModelData> read_model() {
        if (const Result<MeshData> whole = read_mesh(); !whole) return whole.error();
        if (!files_->status()) return files_->status().error();
        const aiScene& scene = *importer_.GetScene();
        ModelData model;
        for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
            Result<ModelData::Part> part = part_in(*scene.mMaterials[mesh->mMaterialIndex]);
            if (!part) return part.error();
            append(*mesh, part->mesh);
            if (!part->mesh.indices.empty()) model.parts.push_back(*std::move(part));
        }
        return model;
    }

private:
    Result<MeshData> collect(const aiScene* scene) const {
        if (scene == nullptr) {
            std::string cause = importer_.GetErrorString();
            if (cause.starts_with("No suitable reader"))
                cause = "it is malformed, or not of the format that its extension names";
            if (const std::string& other = files_->last_opened(); !other.empty() && other != path_)
                cause += " (after opening " + other + ")";
            return Error{"cannot read the mesh: " + detail::printable(cause), path_};
        }
        MeshData mesh;
        for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) append(*part, mesh);
        if (const Status usable = check_mesh(mesh); !usable)
            return Error{usable.error().message, path_};
        return mesh;
    }

    /// With no triangles yet.
    [[nodiscard]] Result<ModelData::Part> part_in(const aiMaterial& material) const {
        aiString name;
        material.Get(AI_MATKEY_NAME, name);
        if (name == aiString(AI_DEFAULT_MATERIAL_NAME)) return ModelData::Part{};
        if (const Status known = files_->check_obj_material(name.C_Str()); !known)
            return known.error();

        aiColor4D diffuse(1);
        aiColor4D emissive(0);
        aiGetMaterialColor(&material, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
        aiGetMaterialColor(&material, AI_MATKEY_COLOR_EMISSIVE, &emissive);
        const bool glows = emissive.r + emissive.g + emissive.b > 0 &&
                           material.GetTextureCount(aiTextureType_EMISSIVE) == 0;
        const aiColor4D& color = glows ? emissive : diffuse;
        ModelData::Part part{.color = {color.r, color.g, color.b, diffuse.a}, .glows = glows};

        aiString texture;
        if (material.GetTexture(aiTextureType_DIFFUSE, 0, &texture) != AI_SUCCESS) return part;
        if (const aiTexture* held = importer_.GetScene()->GetEmbeddedTexture(texture.C_Str())) {
            // With no height, it is the bytes of a file, as it always is in these formats.
            if (held->mHeight == 0)
                part.texture_bytes.assign(reinterpret_cast<const char*>(held->pcData),
                                          held->mWidth);
        } else {
            std::string file = texture.C_Str();
            std::ranges::replace(file, '\\', '/');
            part.texture = detail::to_utf8(detail::path_from_utf8(path_).parent_path() /
                                           detail::path_from_utf8(file));
        }
        return part;
    }

    std::string path_;
    detail::MeshFiles* files_; ///< The importer owns it.
    Assimp::Importer importer_;
};

Result<std::string> read_from_disk(std::string_view path) {
    return read_file(detail::path_from_utf8(path));
}

Result<MeshData> load_through(FileReader reader, std::string_view source) {
    if (const detail::Finding found = detail::validate_mesh(source)) return Error{found->message};
    if (auto builtin = generate_mesh(source)) return *std::move(builtin);
    return MeshImport(std::move(reader), source).read_mesh();
}

} // namespace

Result<MeshData> load_mesh(std::string_view source) {
    return load_through(read_from_disk, source);
}

Result<MeshData> load_mesh_from(const FileReader& reader, std::string_view source) {
    return load_through([&](std::string_view path) { return read_file_from(reader, path); },
                        source);
}

Result<ModelData> load_model(std::string_view source) {
    if (const detail::Finding found = detail::validate_mesh(source)) return Error{found->message};
    if (auto builtin = generate_mesh(source)) return ModelData{{{*std::move(builtin)}}};
    return MeshImport(read_from_disk, source).read_model();
}

Result<ModelData> load_model_from(const FileReader& reader, std::string_view source) {
    if (!source.empty() && is_asset_file(source))
        return MeshImport([&](std::string_view path) { return read_file_from(reader, path); },
                          source)
            .read_model();
    return load_model(source);
}

} // namespace motes
