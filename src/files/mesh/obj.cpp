#include "core/effect/suggest.hpp"
#include "files/mesh/formats.hpp"
#include "files/mesh/mtl.hpp"
#include "files/mesh/refusal.hpp"
#include "files/mesh/text_numbers.hpp"
#include "files/mesh/wavefront.hpp"

#include <fmt/format.h>

#include <set>

namespace motes::detail {
namespace {

/// A corner has an index into each of these lists, in this order.
enum ObjList : std::uint8_t { obj_positions, obj_uvs, obj_normals };

/// Counted from 1. With 0 the corner has none.
using ObjCorner = std::array<std::int64_t, 3>;

struct ObjFace {
    std::uint32_t size = 0;
    std::uint32_t line = 0;
    std::int64_t material = 0;
};

class ObjFile {
public:
    ObjFile(std::string_view text, const std::string& path) : text_(text, path) {
        while (text_.next_statement()) read_statement();
    }

    /// By their materials. A face may come before its vertices.
    [[nodiscard]] std::map<std::int64_t, Polygons> polygons() const {
        std::map<std::int64_t, Polygons> all;
        std::size_t next = 0;
        for (const ObjFace& face : faces_) {
            Polygons& own = all[face.material];
            for (std::size_t i = 0; i < face.size; ++i, ++next) {
                const MeshVertex vertex = vertex_at(corners_[next], face.line);
                own.add(vertex, color_at(corners_[next]));
            }
            own.close(face.size);
        }
        return all;
    }

    std::map<std::string, std::int64_t> materials;
    std::set<std::string> libraries;

private:
    void read_statement() {
        const std::string_view keyword = text_.word();
        if (keyword == "v") {
            lists_[obj_positions].push_back(text_.vector());
            read_color();
        } else if (keyword == "vn") {
            lists_[obj_normals].push_back(text_.vector());
        } else if (keyword == "vt") {
            lists_[obj_uvs].push_back({text_.number(), text_.peek().empty() ? 0 : text_.number()});
        } else if (keyword == "f") {
            read_face();
        } else if (keyword == "usemtl") {
            material_ = materials.emplace(text_.name(), materials.size()).first->second;
        } else if (keyword == "mtllib") {
            read_library_names(text_.name());
        }
    }

    /// Three or four more numbers after a position are its colour.
    void read_color() {
        std::array<float, 4> parts{1, 1, 1, 1};
        std::size_t count = 0;
        for (std::optional<double> part; count < 4 && (part = parse_real(text_.peek()));
             text_.word())
            parts[count++] = to_float(*part);
        if (count < 3) return;
        colors_.resize(lists_[obj_positions].size());
        colors_.back() = {parts[0], parts[1], parts[2], parts[3]};
        has_bytes_ = has_bytes_ || std::max({parts[0], parts[1], parts[2]}) >= 2;
    }

    /// Its position's index is in range.
    [[nodiscard]] Color color_at(const ObjCorner& corner) const {
        if (corner[obj_positions] > std::ssize(colors_)) return {};
        const auto [r, g, b, a] = colors_[corner[obj_positions] - 1];
        if (!has_bytes_ || Color{r, g, b, a} == Color{}) return {r, g, b, a};
        return {r / 255, g / 255, b / 255, a > 1 ? a / 255 : a};
    }

    /// A name may hold blanks, so only one after ".mtl" parts two names.
    void read_library_names(std::string_view names) {
        constexpr std::string_view end = ".mtl ";
        for (std::size_t at = 0; (at = names.find(end)) != std::string_view::npos;) {
            libraries.emplace(names.substr(0, at + end.size() - 1));
            names.remove_prefix(names.find_first_not_of(' ', at + end.size()));
        }
        if (!names.empty()) libraries.emplace(names);
    }

    void read_face() {
        ObjFace face{.line = text_.line(), .material = material_};
        for (std::string_view word; !(word = text_.word()).empty(); ++face.size)
            corners_.push_back(read_corner(word));
        faces_.push_back(face);
    }

    /// As "1", "1/2", "1//3" or "1/2/3". A negative index counts back from the last so far.
    [[nodiscard]] ObjCorner read_corner(std::string_view word) const {
        ObjCorner corner{};
        std::string_view rest = word;
        for (std::size_t list = 0; list < corner.size(); ++list) {
            const std::string_view digits = rest.substr(0, rest.find('/'));
            rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
            if (digits.empty() && list != obj_positions) continue;
            const std::optional<std::int64_t> index = parse_whole(digits);
            if (!index) text_.refuse("expected a corner such as 1/2/3, found " + quote(word));
            corner[list] = *index < 0 ? *index + std::ssize(lists_[list]) + 1 : *index;
            if (*index < 0 && corner[list] < 1)
                text_.refuse(fmt::format("the index {} is out of range", *index));
        }
        return corner;
    }

    [[nodiscard]] MeshVertex vertex_at(const ObjCorner& corner, std::uint32_t line) const {
        // Some exporters write the indices of a list that they leave out.
        const auto has = [&](ObjList list) { return corner[list] != 0 && !lists_[list].empty(); };
        const auto item = [&](ObjList list) {
            if (corner[list] < 1 || corner[list] > std::ssize(lists_[list]))
                refuse_mesh(fmt::format("the index {} is out of range", corner[list]), line);
            return lists_[list][corner[list] - 1];
        };
        MeshVertex vertex = bare_vertex;
        vertex.position = item(obj_positions);
        if (has(obj_normals)) vertex.normal = item(obj_normals);
        if (has(obj_uvs)) {
            vertex.u = item(obj_uvs).x;
            vertex.v = 1 - item(obj_uvs).y;
        }
        return vertex;
    }

    WavefrontText text_;
    std::array<std::vector<Vec3>, 3> lists_;
    std::vector<Color> colors_; ///< Of the first positions.
    bool has_bytes_ = false;    ///< They run to 255, as some scanners write them.
    std::vector<ObjCorner> corners_;
    std::vector<ObjFace> faces_;
    std::int64_t material_ = ModelBuilder::no_material;
};

void apply_obj_materials(const ObjFile& file, MeshFiles& files, ModelBuilder& model) {
    MaterialLibrary library;
    std::string path;
    for (const std::string& name : file.libraries) {
        path = path_beside(files.path(), name);
        const Result<std::string>& text = files.read(path);
        if (!text) throw MeshRefusal(text.error());
        read_mtl(*text, path, files.path(), library);
    }
    for (const auto& [name, number] : file.materials) {
        const auto part = model.parts().find(number);
        // Blender names "(null)" and "None" for faces that have no material.
        const bool is_none = name.empty() || name == "(null)" || name == "None";
        const auto found = library.find(name);
        if (part == model.parts().end() || path.empty() || (is_none && found == library.end()))
            continue;
        if (found == library.end())
            throw MeshRefusal(
                {"it lacks the material " + quote(name) + ", which its mesh uses", path});
        found->second.mesh = std::move(part->second.mesh);
        part->second = std::move(found->second);
    }
}

} // namespace

void read_obj(std::string_view bytes, MeshFiles& files, Materials materials, ModelBuilder& model) {
    const ObjFile file(bytes, files.path());
    for (auto& [material, polygons] : file.polygons())
        model.place(model.make_mesh(std::move(polygons)), {}, material);
    if (materials == Materials::read) return apply_obj_materials(file, files, model);
    // A tool learns which files belong to a mesh from what its reader is asked for.
    for (const std::string& name : file.libraries) files.read(path_beside(files.path(), name));
}

} // namespace motes::detail
