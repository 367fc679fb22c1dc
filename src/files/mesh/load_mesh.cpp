#include "core/effect/asset.hpp"
#include "core/effect/base64.hpp"
#include "core/effect/utf8.hpp"
#include "core/effect/validate_text.hpp"
#include "files/mesh/formats.hpp"
#include "files/mesh/refusal.hpp"

#include <motes/file.hpp>
#include <motes/mesh_file.hpp>

#include <array>

namespace motes {
namespace {

using detail::Materials;

struct MeshFormat {
    std::string_view extension;
    void (*read)(std::string_view, detail::MeshFiles&, Materials, detail::ModelBuilder&);
};

constexpr auto mesh_formats = std::to_array<MeshFormat>({{".obj", detail::read_obj},
                                                         {".gltf", detail::read_gltf},
                                                         {".glb", detail::read_gltf},
                                                         {".fbx", detail::read_fbx}});

const MeshFormat* format_of(std::string_view path) {
    const std::string extension =
        detail::lower_case(detail::to_utf8(detail::path_from_utf8(path).extension()));
    for (const MeshFormat& format : mesh_formats) {
        if (format.extension == extension) return &format;
    }
    return nullptr;
}

Result<ModelData> read_model_file(FileReader reader, std::string_view source, Materials materials) {
    detail::MeshFiles files(std::move(reader), source);
    const Result<std::string>& bytes = files.read(files.path());
    if (!bytes) return bytes.error();
    const MeshFormat* format = format_of(source);
    if (format == nullptr)
        return Error{"a mesh must be an .obj, .gltf, .glb or .fbx file", files.path()};

    detail::ModelBuilder builder;
    try {
        format->read(*bytes, files, materials, builder);
    } catch (const detail::MeshRefusal& refusal) {
        Error error = refusal.error;
        if (error.file.empty()) error.file = files.path();
        if (error.file == files.path()) error.message.insert(0, "cannot read the mesh: ");
        return error;
    }
    if (builder.parts().empty()) return Error{"the mesh has no triangles", files.path()};
    ModelData model;
    for (auto& [material, part] : builder.parts()) {
        if (const Status usable = check_mesh(part.mesh); !usable)
            return Error{usable.error().message, files.path()};
        model.parts.push_back(std::move(part));
    }
    return model;
}

/// Its format is told by its content, and it can lead to no other file.
Result<ModelData> read_embedded_model(std::string_view uri, Materials materials) {
    const std::string bytes = detail::decode_base64(uri.substr(uri.find(',') + 1));
    const bool is_fbx = bytes.find("FBXHeaderExtension") != std::string::npos;
    const std::size_t first = bytes.find_first_not_of(" \t\r\n");
    const bool is_gltf =
        bytes.starts_with("glTF") || (first != std::string::npos && bytes[first] == '{');
    const std::string name = is_fbx ? "embedded.fbx" : is_gltf ? "embedded.gltf" : "embedded.obj";
    const auto reader = [&](std::string_view path) -> Result<std::string> {
        if (path == name) return bytes;
        return Error{"an embedded mesh cannot name another file", std::string(path)};
    };
    return read_model_file(reader, name, materials);
}

Result<ModelData> read_model(FileReader reader, std::string_view source, Materials materials) {
    if (const detail::Finding found = detail::validate_mesh(source)) return Error{found->message};
    if (auto builtin = generate_mesh(source)) return ModelData{{{*std::move(builtin)}}};
    if (source.starts_with(detail::data_prefix)) return read_embedded_model(source, materials);
    return read_model_file(std::move(reader), source, materials);
}

Result<MeshData> join_parts(Result<ModelData> model) {
    if (!model) return model.error();
    MeshData whole = std::move(model->parts[0].mesh);
    for (const ModelData::Part& part : std::span(model->parts).subspan(1)) {
        const auto first = static_cast<std::uint32_t>(whole.vertices.size());
        whole.vertices.insert(whole.vertices.end(), part.mesh.vertices.begin(),
                              part.mesh.vertices.end());
        detail::append_colors(part.mesh, whole);
        for (const std::uint32_t index : part.mesh.indices) whole.indices.push_back(first + index);
    }
    return whole;
}

FileReader checked_reader(const FileReader& reader) {
    return [&reader](std::string_view path) { return read_file_from(reader, path); };
}

} // namespace

Result<MeshData> load_mesh(std::string_view source) {
    return join_parts(read_model(detail::read_ordinary_file, source, Materials::skip));
}

Result<MeshData> load_mesh_from(const FileReader& reader, std::string_view source) {
    return join_parts(read_model(checked_reader(reader), source, Materials::skip));
}

Result<ModelData> load_model(std::string_view source) {
    return read_model(detail::read_ordinary_file, source, Materials::read);
}

Result<ModelData> load_model_from(const FileReader& reader, std::string_view source) {
    return read_model(checked_reader(reader), source, Materials::read);
}

} // namespace motes
