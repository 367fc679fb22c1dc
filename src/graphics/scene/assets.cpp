#include <motes/asset.hpp>
#include <motes/effect_file.hpp>
#include <motes/file.hpp>
#include <motes/image.hpp>
#include <motes/scene/assets.hpp>

#include <algorithm>
#include <cmath>

namespace motes::scene {
namespace {

constexpr const char* plain_texture = "builtin:white";

std::filesystem::path path_of(const std::string& utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

void grow_to_hold(Bounds& box, const MeshData& mesh) {
    for (const MeshVertex& vertex : mesh.vertices) {
        for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            box.min.*axis = std::min(box.min.*axis, vertex.position.*axis);
            box.max.*axis = std::max(box.max.*axis, vertex.position.*axis);
        }
    }
}

/// The side of the least cube round the origin that holds the mesh.
float cube_side(const MeshData& mesh) {
    Bounds box;
    grow_to_hold(box, mesh);
    return 2 * std::max({-box.min.x, -box.min.y, -box.min.z, box.max.x, box.max.y, box.max.z});
}

Status check_parts(const ModelData& model, const std::string& source) {
    if (model.parts.empty()) return Error{"the model has no parts", source};
    for (const ModelData::Part& part : model.parts) {
        if (const Status valid = check_mesh(part.mesh); !valid)
            return Error{valid.error().message, source};
    }
    return {};
}

} // namespace

const Texture& Assets::texture(std::string_view name) {
    return texture_or_white(source_of(name));
}

const Texture& Assets::texture(std::string_view name, std::function<Image()> paint) {
    return add_texture(source_of(name), std::move(paint));
}

const Model& Assets::model(std::string_view name) {
    const std::string source = source_of(name);
    const auto found = models_.find(source);
    return found != models_.end() ? found->second : add_model(source, load_model(source));
}

const Model& Assets::model(std::string_view name, const std::function<ModelData()>& build) {
    const std::string source = source_of(name);
    const auto found = models_.find(source);
    return found != models_.end() ? found->second : add_model(source, build());
}

const CompiledEffect& Assets::effect(std::string_view name) {
    const std::string source = source_of(name);
    if (const auto found = effects_.find(source); found != effects_.end()) return found->second;

    const auto check_texture = [this](const std::string& file) {
        const Result<const Texture*> opened = open_texture(file);
        return opened ? Status() : opened.error();
    };
    const auto check_mesh = [this](const std::string& file) {
        if (meshes_.contains(file)) return Status();
        Result<MeshData> mesh = load_mesh(file);
        if (!mesh) return Status(mesh.error());
        meshes_.emplace(file, *std::move(mesh));
        return Status();
    };
    const ReadOptions options{
        path_of(source), check_texture, check_mesh, {load_mesh, load_texture, load_vector_field}};
    const Result<std::string> text = read_file(options.file);
    Result<CompiledEffect> effect = text ? read_effect(*text, options) : text.error();
    if (!effect) {
        fail(effect.error());
        effect = read_effect(R"({"motes": 1, "emitters": [{}]})");
    }
    return effects_.emplace(source, *std::move(effect)).first->second;
}

Result<Image> Assets::image_of(std::string_view source) const {
    const auto found = textures_.find(source);
    return found != textures_.end() ? found->second.paint() : load_texture(source);
}

Result<MeshData> Assets::mesh_of(std::string_view source) const {
    const auto found = meshes_.find(source);
    return found != meshes_.end() ? found->second : load_mesh(source);
}

// An effect in the same folder gives its textures the same sources, so they can share a draw call.
std::string Assets::source_of(std::string_view name) const {
    return asset_source(name, path_of(folder_));
}

Result<const Texture*> Assets::open_texture(const std::string& source) {
    if (const auto found = textures_.find(source); found != textures_.end())
        return &found->second.texture;
    Result<Image> image = load_texture(source);
    if (!image) return image.error();
    return &add_texture(source, [pixels = *std::move(image)] { return pixels; });
}

const Texture& Assets::texture_or_white(const std::string& source) {
    const Result<const Texture*> opened = open_texture(source);
    if (opened) return **opened;
    fail(opened.error());
    return **open_texture(plain_texture);
}

const Texture& Assets::add_texture(const std::string& source, std::function<Image()> paint) {
    const Painted painted{{source, source_id(source)}, std::move(paint)};
    return textures_.try_emplace(source, painted).first->second.texture;
}

const Model& Assets::add_model(const std::string& source, Result<ModelData> data) {
    Model& model = models_[source];
    if (const Status usable = data ? check_parts(*data, source) : data.error(); !usable) {
        fail(usable.error());
        return model;
    }
    const Vec3 first = data->parts[0].mesh.vertices[0].position;
    model.bounds = {first, first};
    for (ModelData::Part& part : data->parts) {
        std::string name = source;
        name.append("#").append(std::to_string(model.parts.size()));
        model.parts.push_back({{name, source_id(name)},
                               cube_side(part.mesh),
                               &texture_of(part, name),
                               part.color,
                               part.glows});
        grow_to_hold(model.bounds, part.mesh);
        meshes_.emplace(name, std::move(part.mesh));
    }
    return model;
}

const Texture& Assets::texture_of(const ModelData::Part& part, const std::string& name) {
    if (!part.texture_bytes.empty()) {
        Result<Image> image = decode_image(part.texture_bytes);
        if (image) return add_texture(name, [pixels = *std::move(image)] { return pixels; });
        fail({"its texture is broken: " + image.error().message, name.substr(0, name.rfind('#'))});
    }
    return texture_or_white(part.texture.empty() ? plain_texture : part.texture);
}

void Assets::fail(const Error& error) {
    if (status_) status_ = error;
}

} // namespace motes::scene
