#pragma once

#include <motes/file.hpp>
#include <motes/mesh.hpp>
#include <motes/result.hpp>

#include <string>
#include <string_view>
#include <vector>

// The library motes::mesh.
namespace motes {

/// The mesh that a `MeshName::source` names: built in, or an OBJ, glTF 2 or FBX file. All the
/// triangles of a file's scene become one mesh, with +y up and in the file's own units, which
/// passes `check_mesh`. Materials are left out.
Result<MeshData> load_mesh(std::string_view source);

/// The mesh that a `MeshName::source` names, with its file and those that the file names from the
/// game's reader.
Result<MeshData> load_mesh_from(const FileReader& reader, std::string_view source);

/// A mesh with its materials: one part for each.
struct ModelData {
    struct Part {
        MeshData mesh{};
        Color color{};               ///< In sRGB. Multiplies the texture.
        bool glows = false;          ///< `color` is the material's emissive colour.
        std::string texture{};       ///< A `Texture::source`, or empty.
        std::string texture_bytes{}; ///< In place of `texture`, an image file that the model holds.
    };

    std::vector<Part> parts{};
};

/// Loads a built-in mesh or an OBJ, glTF 2 or FBX file, with its materials. An OBJ file whose
/// materials cannot be read is an error. Textures are named, and not opened.
Result<ModelData> load_model(std::string_view source);

/// Loads a mesh with its materials, with its file and those that the file names from the game's
/// reader.
Result<ModelData> load_model_from(const FileReader& reader, std::string_view source);

} // namespace motes
