#include "files/mesh/fbx_geometry.hpp"

#include "files/mesh/text_numbers.hpp"

#include <fmt/format.h>

namespace motes::detail {
namespace {

/// The numbers of one corner: among all corners, of its vertex, and of its polygon.
struct FbxCorner {
    std::size_t corner = 0;
    std::size_t vertex = 0;
    std::size_t polygon = 0;
};

std::size_t checked_index(const FbxNode& node, double index, std::size_t count) {
    const bool inside = index >= 0 && index < static_cast<double>(count);
    if (!inside) node.refuse(fmt::format("has the index {}, which is out of range", index));
    return static_cast<std::size_t>(index);
}

/// The element of this type that the first layer names, or else the first that there is.
const FbxNode* layer_element(const FbxNode& geometry, std::string_view type) {
    std::int64_t wanted = 0;
    for (const FbxNode& layer : geometry.all("Layer")) {
        if (layer.whole() != 0) continue;
        for (const FbxNode& entry : layer.all("LayerElement")) {
            if (entry.get("Type").string() == type) wanted = entry.get("TypedIndex").whole();
        }
    }
    for (const FbxNode& element : geometry.all(type)) {
        if (element.whole() == wanted) return &element;
    }
    return geometry.find(type);
}

/// One attribute of a geometry, such as its normals.
class FbxAttribute {
public:
    /// Its values are in the child `name`, and any indices into them in `index_name`.
    FbxAttribute(const FbxNode* element, std::string_view name, std::string_view index_name,
                 std::size_t parts, std::size_t& allowance)
        : element_(element), parts_(parts) {
        if (element == nullptr || element->find(name) == nullptr) return;
        const std::string_view mapping = element->get("MappingInformationType").string();
        if (mapping == "ByPolygonVertex") key_ = &FbxCorner::corner;
        if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") key_ = &FbxCorner::vertex;
        if (mapping == "ByPolygon") key_ = &FbxCorner::polygon;
        if (key_ == nullptr && mapping != "AllSame") return;
        values_ = element->get(name).array(allowance);
        const FbxNode* indices = element->find(index_name);
        if (indices != nullptr && element->get("ReferenceInformationType").string() != "Direct")
            indices_ = indices->array(allowance);
    }

    /// Its parts there, or null if it has none.
    [[nodiscard]] const double* at(const FbxCorner& corner) const {
        if (values_.empty()) return nullptr;
        auto index = static_cast<double>(key_ != nullptr ? corner.*key_ : 0);
        if (!indices_.empty()) index = indices_[checked_index(*element_, index, indices_.size())];
        if (index < 0) return nullptr;
        return &values_[parts_ * checked_index(*element_, index, values_.size() / parts_)];
    }

private:
    const FbxNode* element_;
    std::size_t parts_;
    std::size_t FbxCorner::* key_ = nullptr; ///< Null if one value serves all.
    std::vector<double> values_;
    std::vector<double> indices_;
};

} // namespace

std::map<std::size_t, Polygons> read_fbx_geometry(const FbxNode& geometry, std::size_t& allowance) {
    const FbxAttribute normals(layer_element(geometry, "LayerElementNormal"), "Normals",
                               "NormalsIndex", 3, allowance);
    const FbxAttribute uvs(layer_element(geometry, "LayerElementUV"), "UV", "UVIndex", 2,
                           allowance);
    const FbxAttribute colors(layer_element(geometry, "LayerElementColor"), "Colors", "ColorIndex",
                              4, allowance);
    const FbxAttribute materials(layer_element(geometry, "LayerElementMaterial"), "Materials",
                                 "no index", 1, allowance);
    const FbxNode* faces = geometry.find("PolygonVertexIndex");
    if (faces == nullptr) return {};
    const std::vector<double> positions = geometry.get("Vertices").array(allowance);

    std::map<std::size_t, Polygons> all;
    std::vector<std::pair<MeshVertex, Color>> polygon;
    FbxCorner at;
    for (const double index : faces->array(allowance)) {
        // The last index of a polygon has its bits inverted.
        at.vertex = checked_index(*faces, index < 0 ? -index - 1 : index, positions.size() / 3);
        auto& [vertex, color] = polygon.emplace_back(bare_vertex, Color{});
        vertex.position = vector_at(&positions[3 * at.vertex]);
        if (const double* normal = normals.at(at)) vertex.normal = vector_at(normal);
        if (const double* uv = uvs.at(at)) {
            vertex.u = to_float(uv[0]);
            vertex.v = to_float(1 - uv[1]);
        }
        if (const double* c = colors.at(at))
            color = {to_float(c[0]), to_float(c[1]), to_float(c[2]), to_float(c[3])};
        if (index < 0) {
            const double* slot = materials.at(at);
            const bool has_slot = slot != nullptr && *slot > 0 && *slot < UINT16_MAX;
            Polygons& own = all[has_slot ? static_cast<std::size_t>(*slot) : 0];
            for (const auto& corner : polygon) own.add(corner.first, corner.second);
            own.close(polygon.size());
            polygon.clear();
            ++at.polygon;
        }
        ++at.corner;
    }
    if (!polygon.empty()) faces->refuse("does not end its last polygon");
    return all;
}

} // namespace motes::detail
