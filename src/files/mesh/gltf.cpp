#include "files/mesh/formats.hpp"
#include "files/mesh/gltf_file.hpp"
#include "files/mesh/srgb.hpp"
#include "files/mesh/text_numbers.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <numeric>

namespace motes::detail {
namespace {

/// The modes before these are points and lines.
enum GltfMode : std::uint8_t { gltf_triangles = 4, gltf_strip, gltf_fan };

struct GltfPrimitive {
    MeshData mesh;
    std::int64_t material = ModelBuilder::no_material;
};

NodeTransform transform_of_node(const GltfValue& node) {
    if (node["matrix"]) {
        const std::vector m = node["matrix"].numbers_or(std::vector<float>(16));
        return {{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}},
                {m[12], m[13], m[14]}};
    }
    const std::vector t = node["translation"].numbers_or({0, 0, 0});
    const std::vector r = node["rotation"].numbers_or({0, 0, 0, 1});
    const std::vector s = node["scale"].numbers_or({1, 1, 1});
    const Quat turn =
        checked({.rotation = {r[0], r[1], r[2], r[3]}}).value_or(Transform{}).rotation;
    return NodeTransform::translation({t[0], t[1], t[2]}) * NodeTransform::rotation(turn) *
           NodeTransform::scaling({s[0], s[1], s[2]});
}

/// Where the corners of triangle `i` are in a primitive's list.
std::array<std::size_t, 3> corners_of_triangle(std::size_t mode, std::size_t i) {
    if (mode == gltf_fan) return {0, i + 1, i + 2};
    if (mode == gltf_strip) return {i + i % 2, i + 1 - i % 2, i + 2};
    return {3 * i, 3 * i + 1, 3 * i + 2};
}

class GltfScene {
public:
    GltfScene(GltfFile& file, ModelBuilder& model) : file_(file), model_(model) {}

    /// With no scene, every node counts that has no parent; and with no nodes, every mesh.
    void place_all() {
        if (root_["scenes"].size() > 0) {
            const GltfValue scenes = root_["scenes"];
            visit_later((root_["scene"] ? scenes.item(root_["scene"]) : scenes.item(0))["nodes"],
                        {});
        } else if (nodes_.size() > 0) {
            visit_parentless_later();
        } else {
            for (std::size_t i = 0; i < root_["meshes"].size(); ++i) place_mesh(i, {});
        }
        while (!waiting_.empty()) {
            const auto [index, outer] = waiting_.back();
            waiting_.pop_back();
            const GltfValue node = nodes_.item(index);
            if (seen_[index]) node.refuse("this node has two parents, or is inside itself");
            seen_[index] = true;
            const NodeTransform transform = outer * transform_of_node(node);
            if (node["mesh"]) place_mesh(index_into("meshes", node["mesh"]), transform);
            visit_later(node["children"], transform);
        }
    }

    void apply_material(std::size_t index, ModelData::Part& part) {
        const GltfValue material = root_["materials"].item(index);
        const GltfValue older = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        const GltfValue usual = material["pbrMetallicRoughness"];
        const std::vector base =
            (older ? older["diffuseFactor"] : usual["baseColorFactor"]).numbers_or({1, 1, 1, 1});
        const std::vector glow = material["emissiveFactor"].numbers_or({0, 0, 0});
        set_colors(
            part,
            {srgb_from_linear(base[0]), srgb_from_linear(base[1]), srgb_from_linear(base[2]),
             base[3]},
            {srgb_from_linear(glow[0]), srgb_from_linear(glow[1]), srgb_from_linear(glow[2])},
            static_cast<bool>(material["emissiveTexture"]));
        if (const GltfValue map = older ? older["diffuseTexture"] : usual["baseColorTexture"])
            apply_texture(root_["textures"].item(map["index"]), part);
    }

private:
    [[nodiscard]] std::size_t index_into(std::string_view list, const GltfValue& index) const {
        static_cast<void>(root_[list].item(index));
        return index.whole();
    }

    /// The first is visited first.
    void visit_later(const GltfValue& nodes, const NodeTransform& transform) {
        for (std::size_t i = nodes.size(); i-- > 0;)
            waiting_.emplace_back(index_into("nodes", nodes.item(i)), transform);
    }

    void visit_parentless_later() {
        std::vector<bool> has_parent(nodes_.size());
        for (std::size_t i = 0; i < has_parent.size(); ++i) {
            const GltfValue children = nodes_.item(i)["children"];
            for (std::size_t j = 0; j < children.size(); ++j)
                has_parent[index_into("nodes", children.item(j))] = true;
        }
        for (std::size_t i = has_parent.size(); i-- > 0;) {
            if (!has_parent[i]) waiting_.emplace_back(i, NodeTransform{});
        }
    }

    void place_mesh(std::size_t index, const NodeTransform& transform) {
        const auto [entry, is_new] = meshes_.try_emplace(index);
        const GltfValue primitives = root_["meshes"].item(index)["primitives"];
        for (std::size_t i = 0; is_new && i < primitives.size(); ++i) {
            const GltfValue primitive = primitives.item(i);
            GltfPrimitive read{model_.make_mesh(read_triangles(primitive))};
            if (primitive["material"])
                read.material =
                    static_cast<std::int64_t>(index_into("materials", primitive["material"]));
            if (!read.mesh.indices.empty()) entry->second.push_back(std::move(read));
        }
        for (const auto& [mesh, material] : entry->second) model_.place(mesh, transform, material);
    }

    MeshData read_vertices(const GltfValue& attributes) {
        const std::vector positions = file_.read_accessor(attributes["POSITION"], 3);
        std::vector vertices(positions.size() / 3, bare_vertex);
        const auto optional = [&](const GltfValue& index, std::size_t parts) {
            if (!index) return std::vector<double>();
            std::vector numbers = file_.read_accessor(index, parts);
            if (numbers.size() < parts * vertices.size())
                index.refuse("this accessor has fewer elements than the positions");
            return numbers;
        };
        const std::vector normals = optional(attributes["NORMAL"], 3);
        const std::vector uvs = optional(attributes["TEXCOORD_0"], 2);
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            vertices[i].position = vector_at(&positions[3 * i]);
            if (!normals.empty()) vertices[i].normal = vector_at(&normals[3 * i]);
            if (uvs.empty()) continue;
            vertices[i].u = to_float(uvs[2 * i]);
            vertices[i].v = to_float(uvs[2 * i + 1]);
        }
        const GltfValue tints = attributes["COLOR_0"];
        const std::size_t parts =
            tints && root_["accessors"].item(tints)["type"].string() == "VEC3" ? 3 : 4;
        const std::vector linear = optional(tints, parts);
        std::vector<Color> colors(linear.empty() ? 0 : vertices.size());
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const Vec3 own = vector_at(&linear[parts * i]);
            colors[i] = {srgb_from_linear(own.x), srgb_from_linear(own.y), srgb_from_linear(own.z),
                         parts == 4 ? to_float(linear[4 * i + 3]) : 1};
        }
        return {.vertices = std::move(vertices), .colors = std::move(colors)};
    }

    /// Primitives often share their vertices, and differ only in their indices. One that
    /// uses them all reads them again, so that its work counts against the file's limit.
    const MeshData& vertices_of(const GltfValue& attributes, bool uses_all) {
        const auto [entry, is_new] =
            vertices_.try_emplace({attributes["POSITION"].text(), attributes["NORMAL"].text(),
                                   attributes["TEXCOORD_0"].text(), attributes["COLOR_0"].text()});
        if (is_new || uses_all) entry->second = read_vertices(attributes);
        return entry->second;
    }

    Polygons read_triangles(const GltfValue& primitive) {
        const GltfValue indices = primitive["indices"];
        const auto& [vertices, no_indices, colors] = vertices_of(primitive["attributes"], !indices);
        const std::size_t mode = primitive["mode"].whole_or(gltf_triangles);
        if (mode > gltf_fan) primitive["mode"].refuse(fmt::format("{} is not a mode", mode));
        if (mode < gltf_triangles) return {};
        std::vector order =
            indices ? file_.read_accessor(indices, 1) : std::vector<double>(vertices.size());
        if (!indices) std::iota(order.begin(), order.end(), 0.0);
        const std::size_t count =
            mode == gltf_triangles ? order.size() / 3 : std::max<std::size_t>(order.size(), 2) - 2;
        if (count > limits::triangles)
            primitive.refuse(
                fmt::format("it has more than the limit of {} triangles", limits::triangles));

        Polygons triangles;
        for (std::size_t i = 0; i < count; ++i) {
            for (const std::size_t corner : corners_of_triangle(mode, i)) {
                const double index = order[corner];
                const bool inside = index >= 0 && index < static_cast<double>(vertices.size());
                if (!inside)
                    indices.refuse(
                        fmt::format("the vertex {} of these indices is out of range", index));
                const auto at = static_cast<std::size_t>(index);
                triangles.add(vertices[at], colors.empty() ? Color{} : colors[at]);
            }
            triangles.close(3);
        }
        return triangles;
    }

    void apply_texture(const GltfValue& texture, ModelData::Part& part) {
        const GltfValue source = texture["source"]
                                     ? texture["source"]
                                     : texture["extensions"]["EXT_texture_webp"]["source"];
        if (!source) return;
        const GltfValue image = root_["images"].item(source);
        if (image["bufferView"])
            return model_.embed_texture(part, file_.read_view(image["bufferView"]));
        if (const auto held = file_.embedded(image["uri"]))
            return model_.embed_texture(part, *held);
        part.texture = file_.path_of(image["uri"]);
    }

    GltfFile& file_;
    ModelBuilder& model_;
    GltfValue root_ = file_.root();
    GltfValue nodes_ = root_["nodes"];
    std::vector<bool> seen_ = std::vector<bool>(nodes_.size());
    std::vector<std::pair<std::size_t, NodeTransform>>
        waiting_; ///< Nodes, with their parents' transforms.
    std::map<std::size_t, std::vector<GltfPrimitive>> meshes_;
    std::map<std::array<std::string_view, 4>, MeshData> vertices_;
};

} // namespace

void read_gltf(std::string_view bytes, MeshFiles& files, Materials materials, ModelBuilder& model) {
    GltfFile file(bytes, files);
    GltfScene scene(file, model);
    scene.place_all();
    if (materials == Materials::skip) return;
    for (auto& [material, part] : model.parts()) {
        if (material != ModelBuilder::no_material) scene.apply_material(material, part);
    }
}

} // namespace motes::detail
