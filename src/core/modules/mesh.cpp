#include "core/modules/placing.hpp"

#include <cmath>
#include <numeric>
#include <set>

// The table has three rows for each triangle, one for each corner. Triangles are chosen by area
// with Walker's alias method: the first row ends with the chance that a pick of this triangle
// stands, and the second with the triangle that is taken otherwise. An edge or a vertex has its two
// ends and then its normal in those rows. With `color`, a second half of the table has each row's.
namespace motes::detail::mesh_shape {
namespace {

constexpr Field file{.name = "file",
                     .type = FieldType::name,
                     .required = true,
                     .help = "`builtin:NAME`, or the path of an OBJ, glTF or FBX file from the "
                             "effect's folder, or such a file in a base64 `data:` URI."};
constexpr Field scale{
    .name = "scale",
    .type = FieldType::vector,
    .initial = {1, 1, 1},
    .min = 0,
    .help =
        "Multiplies the mesh's own coordinates. Triangles are chosen by their area before this."};
constexpr std::array<std::string_view, 3> parts{"triangles", "edges", "vertices"};
constexpr Field from{.name = "from",
                     .type = FieldType::word,
                     .words = parts,
                     .help =
                         "`edges` are chosen by their length, and `vertices` are all as likely. "
                         "Outward is then their normal, in 2D too."};
constexpr Field color{.name = "color",
                      .type = FieldType::flag,
                      .help = "Multiplies the particle's colour by the mesh's vertex colours."};
constexpr std::array table{&file, &scale, &placing::rotation, &from, &color};

/// Three vertices for each triangle, edge or vertex that emits.
std::vector<std::uint32_t> corners_of(const MeshData& mesh, std::string_view part) {
    if (part == "triangles") return mesh.indices;
    std::set<std::pair<std::uint32_t, std::uint32_t>> ends;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const std::size_t other = part == "vertices" ? i : i - i % 3 + (i + 1) % 3;
        ends.insert(std::minmax(mesh.indices[i], mesh.indices[other]));
    }
    std::vector<std::uint32_t> corners;
    for (const auto& [first, second] : ends) corners.insert(corners.end(), {first, second, first});
    return corners;
}

double length_of(const TableRow* ends) {
    double squared = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double part = double{ends[1][axis]} - ends[0][axis];
        squared += part * part;
    }
    return std::sqrt(squared);
}

double area_of(const TableRow* corners) {
    const auto edge = [&](std::size_t to, std::size_t axis) {
        return double{corners[to][axis]} - corners[0][axis];
    };
    double squared = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t next = (axis + 1) % 3;
        const double part = edge(1, axis) * edge(2, next) - edge(1, next) * edge(2, axis);
        squared += part * part;
    }
    return std::sqrt(squared);
}

/// `weights` have a mean of 1.
void link_aliases(std::vector<double> weights, std::vector<TableRow>& rows) {
    std::vector<std::size_t> light;
    std::vector<std::size_t> heavy;
    for (std::size_t i = 0; i < weights.size(); ++i) (weights[i] < 1 ? light : heavy).push_back(i);
    while (!light.empty() && !heavy.empty()) {
        const std::size_t small = light.back();
        const std::size_t large = heavy.back();
        light.pop_back();
        rows[3 * small][3] = static_cast<float>(weights[small]);
        rows[3 * small + 1][3] = static_cast<float>(large);
        weights[large] -= 1 - weights[small];
        if (weights[large] >= 1) continue;
        heavy.pop_back();
        light.push_back(large);
    }
}

std::vector<TableRow> tabulate(const Settings& settings, const ShapeFiles& files) {
    const Result<MeshData> mesh = files.mesh(settings.text(file));
    if (!mesh) {
        settings.fail(file, mesh.error().message);
        return {};
    }
    const std::string_view part = settings.text(from);
    const std::vector<std::uint32_t> corners = corners_of(*mesh, part);
    std::vector<TableRow> rows;
    rows.reserve(corners.size());
    for (const std::uint32_t index : corners) {
        const MeshVertex& vertex = mesh->vertices[index];
        const bool is_normal = part != "triangles" && rows.size() % 3 == 2;
        const auto [x, y, z] = is_normal ? vertex.normal : vertex.position;
        rows.push_back({x, y, settings.flat() ? 0 : z, 1});
    }
    std::vector<double> weights(rows.size() / 3, 1);
    for (std::size_t i = 0; i < weights.size() && part != "vertices"; ++i)
        weights[i] = part == "edges" ? length_of(&rows[3 * i]) : area_of(&rows[3 * i]);
    const double mean =
        std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
    if (mean == 0) {
        settings.fail(file, settings.flat() ? "the mesh has no area in the x–y plane"
                                            : "the mesh has no area");
        return {};
    }
    for (double& weight : weights) weight /= mean;
    link_aliases(std::move(weights), rows);
    for (std::size_t i = 0; i < corners.size() && settings.flag(color); ++i) {
        const auto [r, g, b, a] = mesh->colors.empty() ? Color{} : mesh->colors[corners[i]];
        rows.push_back({r, g, b, a});
    }
    return rows;
}

ShapePoint sample(const Settings& settings) {
    const std::size_t rows = settings.rows() / (settings.flag(color) ? 2 : 1);
    const std::size_t parts_in_all = rows / 3;
    const Real picked = floor(settings.draw(0) * static_cast<float>(parts_in_all)) * 3.0F;
    const Real first = if_less(settings.draw(1), settings.row(picked)[3], picked,
                               settings.row(picked + 1.0F)[3] * 3.0F);
    const auto row = [&](std::size_t offset) {
        return settings.row(first + static_cast<float>(offset));
    };
    const auto corner = [&](std::size_t offset, const Vector& by) {
        const auto [x, y, z, unused] = row(offset);
        return Vector{x * by.x, y * by.y, z * by.z};
    };
    const bool is_triangle = settings.text(from) == "triangles";
    const Real from_a = is_triangle ? sqrt(settings.draw(2)) : settings.draw(2);
    const Real to_c = is_triangle ? settings.draw(3) : Real(0);
    const Vector by = settings.vector(scale);
    const Vector a = corner(0, by);
    const Vector b = corner(1, by);
    const Vector c = corner(2, by);
    ShapePoint point{multiply_add(multiply_add(c - b, to_c, b - a), from_a, a)};
    const Vector normal = !is_triangle      ? corner(2, {1.0F, 1.0F, 1.0F})
                          : settings.flat() ? point.position
                                            : cross(b - a, c - a);
    point.outward = direction_or(normal, {0.0F, 1.0F, 0.0F});
    for (std::size_t i = 0; i < 4 && settings.flag(color); ++i)
        point.tint[i] = mix(row(rows)[i], mix(row(rows + 1)[i], row(rows + 2)[i], to_c), from_a);
    return point;
}

} // namespace

extern const ShapeType type{{"mesh",
                             "The surface of a mesh, evenly by area. Outward is the "
                             "triangle's normal; in 2D, it is from the origin.",
                             table},
                            sample,
                            tabulate};

} // namespace motes::detail::mesh_shape
