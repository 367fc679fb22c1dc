#include "core/effect/base64.hpp"
#include "files/mesh/fbx_geometry.hpp"
#include "files/mesh/fbx_meshes.hpp"
#include "files/mesh/fbx_properties.hpp"
#include "files/mesh/formats.hpp"
#include "files/mesh/refusal.hpp"

#include <motes/limits.hpp>

#include <set>

namespace motes::detail {
namespace {

using FbxId = std::int64_t;

/// An object that belongs to another, or to one of its properties.
struct FbxLink {
    FbxId id = 0;
    const FbxNode* object = nullptr;
};

const FbxNode* template_for(const FbxNode& root, std::string_view type) {
    const FbxNode* definitions = root.find("Definitions");
    if (definitions == nullptr) return nullptr;
    for (const FbxNode& definition : definitions->all("ObjectType")) {
        if (definition.string() == type) return definition.find("PropertyTemplate");
    }
    return nullptr;
}

std::string_view file_name_of(const FbxNode& texture) {
    for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
        const FbxNode* name = texture.find(key);
        if (name != nullptr && !name->string().empty()) return name->string();
    }
    return {};
}

/// A text file has it in base64, in pieces.
std::string content_of(const FbxNode& video) {
    const FbxNode* content = video.find("Content");
    if (content == nullptr) return {};
    std::string bytes;
    for (std::size_t i = 0; i < content->values.size(); ++i)
        bytes += content->line == 0 ? std::string(content->string(i))
                                    : decode_base64(content->string(i));
    return bytes;
}

/// A text file has "Model::NAME", and a binary one has the class after a zero.
std::string name_of(const FbxNode& model) {
    constexpr std::string_view prefix = "Model::";
    const std::string_view name = model.string(1);
    return std::string(name.starts_with(prefix) ? name.substr(prefix.size())
                                                : name.substr(0, name.find('\0')));
}

FbxNode parse_recent_fbx(std::string_view bytes) {
    FbxNode root = parse_fbx(bytes);
    const FbxNode& version = root.get("FBXHeaderExtension").get("FBXVersion");
    if (version.whole() < 7000) version.refuse("is too old; export the file as FBX 2011 or later");
    return root;
}

class FbxScene {
public:
    FbxScene(const FbxNode& root, ModelBuilder& model) : root_(root), model_(model) {
        std::map<FbxId, const FbxNode*> objects;
        for (const char* type : {"Model", "Geometry", "Material", "Texture", "LayeredTexture"}) {
            for (const FbxNode& object : root.get("Objects").all(type))
                objects.emplace(object.whole(), &object);
        }
        for (const FbxNode& connection : root.get("Connections").all("C")) {
            const std::string_view kind = connection.string();
            const auto child =
                kind.starts_with('O') ? objects.find(connection.whole(1)) : objects.end();
            if (child == objects.end()) continue;
            const std::string_view role = kind == "OP" ? connection.string(3) : child->second->name;
            links_[{connection.whole(2), role}].push_back({child->first, child->second});
        }
    }

    /// Calls `visit(model, properties, transform)` once for each model under the root, whose id is
    /// 0.
    template <class Visit>
    void for_each_model(Visit visit) {
        const FbxProperties defaults(template_for(root_, "Model"));
        std::vector<std::pair<FbxId, NodeTransform>> waiting{
            {0, axis_conversion(FbxProperties(root_.find("GlobalSettings")))}};
        std::set<FbxId> seen{0};
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const auto [parent, outer] = waiting[next];
            for (const FbxLink& child : linked(parent, "Model")) {
                if (!seen.insert(child.id).second) continue;
                const FbxProperties properties(child.object, &defaults);
                const NodeTransform transform = outer * local_transform(properties);
                visit(child, properties, transform);
                waiting.emplace_back(child.id, transform);
            }
        }
    }

    void place_all() {
        for_each_model(
            [&](const FbxLink& model, const FbxProperties& own, const NodeTransform& place) {
                place_geometry(model.id, place * geometric_transform(own));
            });
    }

    /// Empties the builder after each model, which still counts all of them against its limits.
    std::vector<FbxMesh> take_each(const NodeTransform& axes) {
        std::vector<FbxMesh> all;
        for_each_model(
            [&](const FbxLink& model, const FbxProperties& own, const NodeTransform& /*place*/) {
                const NodeTransform about_pivot =
                    axes * NodeTransform::translation(own.vector("RotationPivot") * -1) *
                    geometric_transform(own);
                for (const FbxLink& geometry : linked(model.id, "Geometry")) {
                    for (const auto& [slot, mesh] : meshes_of(geometry))
                        model_.place(mesh, about_pivot, 0);
                }
                if (!model_.parts().empty())
                    all.push_back({name_of(*model.object), std::move(model_.parts().at(0).mesh)});
                model_.parts().clear();
            });
        return all;
    }

    void apply_materials(const std::string& path) {
        const FbxProperties defaults(template_for(root_, "Material"));
        std::map<std::string_view, std::string> embedded;
        for (const FbxNode& video : root_.get("Objects").all("Video")) {
            if (std::string bytes = content_of(video); !bytes.empty())
                embedded.emplace(file_name_of(video), std::move(bytes));
        }
        for (const auto& [id, material] : materials_) {
            const auto& [number, object] = material;
            ModelData::Part& part = model_.parts().at(number);
            const FbxProperties own(object, &defaults);
            const Vec3 diffuse =
                own.vector("DiffuseColor", {1, 1, 1}) * own.number("DiffuseFactor", 1);
            set_colors(part, {diffuse.x, diffuse.y, diffuse.z},
                       own.vector("EmissiveColor") * own.number("EmissiveFactor", 1),
                       !linked(id, "EmissiveColor").empty());
            const std::string_view name = diffuse_texture_of(id);
            if (name.empty()) continue;
            part.texture = path_beside(path, name);
            if (const auto held = embedded.find(name); held != embedded.end()) {
                part.texture.clear();
                model_.embed_texture(part, held->second);
            }
        }
    }

private:
    /// `role` is the type of the children, or the parent's property that they are for.
    [[nodiscard]] std::span<const FbxLink> linked(FbxId parent, std::string_view role) const {
        const auto found = links_.find({parent, role});
        return found != links_.end() ? found->second : std::span<const FbxLink>();
    }

    void place_geometry(FbxId owner, const NodeTransform& transform) {
        const std::span<const FbxLink> materials = linked(owner, "Material");
        for (const FbxLink& geometry : linked(owner, "Geometry")) {
            for (const auto& [slot, mesh] : meshes_of(geometry))
                model_.place(mesh, transform,
                             slot < materials.size() ? number_of(materials[slot])
                                                     : ModelBuilder::no_material);
        }
    }

    /// By the slots of their materials. None is empty.
    const std::map<std::size_t, MeshData>& meshes_of(const FbxLink& geometry) {
        const auto [entry, is_new] = meshes_.try_emplace(geometry.id);
        if (!is_new) return entry->second;
        for (auto& [slot, polygons] : read_fbx_geometry(*geometry.object, allowance_)) {
            if (!polygons.sizes.empty())
                entry->second[slot] = model_.make_mesh(std::move(polygons));
        }
        return entry->second;
    }

    /// Materials are numbered as they are first used.
    std::int64_t number_of(const FbxLink& material) {
        return materials_.try_emplace(material.id, std::ssize(materials_), material.object)
            .first->second.first;
    }

    /// Of layers, the first counts.
    [[nodiscard]] std::string_view diffuse_texture_of(FbxId material) const {
        std::span<const FbxLink> textures = linked(material, "DiffuseColor");
        if (textures.empty()) textures = linked(material, "Maya|DiffuseTexture");
        if (!textures.empty() && textures[0].object->name == "LayeredTexture")
            textures = linked(textures[0].id, "Texture");
        return textures.empty() ? std::string_view() : file_name_of(*textures[0].object);
    }

    const FbxNode& root_;
    ModelBuilder& model_;
    std::map<std::pair<FbxId, std::string_view>, std::vector<FbxLink>> links_;
    std::map<FbxId, std::map<std::size_t, MeshData>> meshes_;
    std::map<FbxId, std::pair<std::int64_t, const FbxNode*>> materials_;
    std::size_t allowance_ = 3 * limits::triangles;
};

} // namespace

void read_fbx(std::string_view bytes, MeshFiles& files, Materials materials, ModelBuilder& model) {
    const FbxNode root = parse_recent_fbx(bytes);
    FbxScene scene(root, model);
    scene.place_all();
    if (materials == Materials::read) scene.apply_materials(files.path());
}

Result<FbxMeshes> read_fbx_meshes(std::string_view bytes, bool to_y_up) {
    FbxMeshes all;
    try {
        const FbxNode root = parse_recent_fbx(bytes);
        const FbxProperties settings(root.find("GlobalSettings"));
        ModelBuilder builder;
        all.meshes = FbxScene(root, builder)
                         .take_each(to_y_up ? axis_conversion(settings) : NodeTransform{});
        all.meters_per_unit = settings.number("UnitScaleFactor", 1) / 100.0;
    } catch (const MeshRefusal& refusal) {
        return refusal.error;
    }
    if (all.meshes.empty()) return Error{"the mesh has no triangles"};
    return all;
}

} // namespace motes::detail
