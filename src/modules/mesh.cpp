#include "modules/shape.hpp"

#include <cmath>
#include <numeric>

// The table has three rows for each triangle, one for each corner. Triangles are chosen by area
// with Walker's alias method: the first row ends with the chance that a pick of this triangle
// stands, and the second with the triangle that is taken otherwise.
namespace motes::detail::mesh_shape {
namespace {

constexpr Field file{
    .name = "file",
    .type = FieldType::name,
    .required = true,
    .help = "`builtin:NAME`, or the path of an OBJ, glTF or FBX file from the effect's folder."};
constexpr Field scale{
    .name = "scale",
    .type = FieldType::vector,
    .initial = {1, 1, 1},
    .min = 0,
    .help =
        "Multiplies the mesh's own coordinates. Triangles are chosen by their area before this."};
constexpr std::array table{&file, &scale};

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
    std::vector<TableRow> rows;
    rows.reserve(mesh->indices.size());
    for (const std::uint32_t index : mesh->indices) {
        const auto [x, y, z] = mesh->vertices[index].position;
        rows.push_back({x, y, settings.flat() ? 0 : z, 1});
    }
    std::vector<double> areas(rows.size() / 3);
    for (std::size_t i = 0; i < areas.size(); ++i) areas[i] = area_of(&rows[3 * i]);
    const double mean =
        std::accumulate(areas.begin(), areas.end(), 0.0) / static_cast<double>(areas.size());
    if (mean == 0) {
        settings.fail(file, settings.flat() ? "the mesh has no area in the x–y plane"
                                            : "the mesh has no area");
        return {};
    }
    for (double& area : areas) area /= mean;
    link_aliases(std::move(areas), rows);
    return rows;
}

ShapePoint sample(const Settings& settings) {
    const std::size_t triangles = settings.rows() / 3;
    const Real picked = floor(settings.draw(0) * static_cast<float>(triangles)) * 3.0F;
    const Real first = if_less(settings.draw(1), settings.row(picked)[3], picked,
                               settings.row(picked + 1.0F)[3] * 3.0F);
    const Vector by = settings.vector(scale);
    const auto corner = [&](float offset) {
        const std::array<Real, 4> row = settings.row(first + offset);
        return Vector{row[0] * by.x, row[1] * by.y, row[2] * by.z};
    };
    const Vector a = corner(0);
    const Vector b = corner(1);
    const Vector c = corner(2);
    const Real from_a = sqrt(settings.draw(2));
    const Vector position = multiply_add(multiply_add(c - b, settings.draw(3), b - a), from_a, a);
    const Vector up{0.0F, 1.0F, 0.0F};
    return {position, direction_or(settings.flat() ? position : cross(b - a, c - a), up)};
}

} // namespace

extern const ShapeType type{{"mesh",
                             "The surface of a mesh, evenly by area. Outward is the "
                             "triangle's normal; in 2D, it is from the origin.",
                             table},
                            sample,
                            tabulate};

} // namespace motes::detail::mesh_shape
