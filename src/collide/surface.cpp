#include "collide/surface.hpp"

#include "collide/form.hpp"
#include "geometry/pose.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

Status check_triangle_count(std::uint64_t count) {
    if (count <= limits::triangles) return {};
    return Error{fmt::format("there are {} triangles; the limit is {}", count, limits::triangles)};
}

Status check(const geometry::TriangleMesh& mesh) {
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0) {
        return Error{fmt::format("the mesh has {} indices; it needs three for each triangle, and "
                                 "at least one triangle",
                                 mesh.indices.size())};
    }
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        if (mesh.indices[i] < mesh.vertices.size()) continue;
        return Error{fmt::format("index {} of the mesh is {}, and it has only {} vertices", i,
                                 mesh.indices[i], mesh.vertices.size())};
    }
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        if (is_in_reach(mesh.vertices[i])) continue;
        return check_point(fmt::format("vertex {} of the mesh", i), mesh.vertices[i]);
    }
    return check_triangle_count(mesh.indices.size() / 3);
}

Status check(const geometry::HeightField& field) {
    const std::uint64_t samples = std::uint64_t{field.columns} * field.rows;
    if (field.columns < 2 || field.rows < 2 || field.heights.size() != samples) {
        return Error{
            fmt::format("the height field has {} columns, {} rows and {} heights; it needs "
                        "at least 2 by 2, and a height for each",
                        field.columns, field.rows, field.heights.size())};
    }
    const Vec3 size{field.spacing_x * static_cast<float>(field.columns - 1), 0,
                    field.spacing_z * static_cast<float>(field.rows - 1)};
    if (Status status = check_size("the height field's size", size); !status) return status;
    if (size.x == 0 || size.z == 0) return Error{"the height field's spacing must be above 0"};
    for (std::size_t i = 0; i < field.heights.size(); ++i) {
        if (is_in_reach({0, field.heights[i], 0})) continue;
        return Error{fmt::format("height {} of the height field is {}; it must be within ±{}", i,
                                 field.heights[i], limits::body_reach)};
    }
    return check_triangle_count(std::uint64_t{field.columns - 1} * (field.rows - 1) * 2);
}

/// In doubles, or a sliver's would be far out.
Vec3 normal_of(const std::array<Vec3, 3>& corners) {
    const auto edge = [&](std::size_t to) {
        const Vec3 from = corners[0];
        return std::array{double{corners[to].x} - from.x, double{corners[to].y} - from.y,
                          double{corners[to].z} - from.z};
    };
    const auto [ax, ay, az] = edge(1);
    const auto [bx, by, bz] = edge(2);
    const std::array n{ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx};
    const double length = std::sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    const auto part = [&](std::size_t i) { return static_cast<float>(n[i] / length); };
    return length > 0 ? Vec3{part(0), part(1), part(2)} : Vec3{};
}

} // namespace

Result<std::shared_ptr<const Surface>> Surface::make(const geometry::TriangleMesh& mesh) {
    if (const Status status = check(mesh); !status) return status.error();
    auto surface = std::make_shared<Surface>();
    surface->mesh_ = mesh;
    surface->index_items(mesh.indices.size() / 3);
    return std::shared_ptr<const Surface>(std::move(surface));
}

Result<std::shared_ptr<const Surface>> Surface::make(const geometry::HeightField& field) {
    if (const Status status = check(field); !status) return status.error();
    auto surface = std::make_shared<Surface>();
    surface->field_ = field;
    surface->index_items(std::size_t{field.columns - 1} * (field.rows - 1));
    Bounds& bounds = surface->bounds_;
    bounds.min.y -= std::max(bounds.max.x, bounds.max.z);
    return std::shared_ptr<const Surface>(std::move(surface));
}

Triangle Surface::triangle(std::uint32_t index) const {
    const std::array<Vec3, 3> found = corners(index);
    return {found, normal_of(found)};
}

std::optional<std::uint32_t> Surface::triangle_over(Vec3 point) const {
    const auto& [low, high] = bounds_;
    const bool within = point.y <= high.y && point.y >= low.y && point.x >= 0 &&
                        point.x <= high.x && point.z >= 0 && point.z <= high.z;
    if (!within || !is_terrain()) return std::nullopt;
    const float x = point.x / field_.spacing_x;
    const float z = point.z / field_.spacing_z;
    const std::uint32_t column = std::min(static_cast<std::uint32_t>(x), field_.columns - 2);
    const std::uint32_t row = std::min(static_cast<std::uint32_t>(z), field_.rows - 2);
    const float across = x - static_cast<float>(column);
    const float along = z - static_cast<float>(row);
    const bool second = across > along;
    const std::uint32_t index = (row * (field_.columns - 1) + column) * 2 + (second ? 1 : 0);
    const auto [first, b, c] = corners(index);
    const float side = second ? c.y : b.y;
    const float opposite = second ? b.y : c.y;
    const float height = first.y + (side - first.y) * std::max(across, along) +
                         (opposite - side) * std::min(across, along);
    return point.y < height ? std::optional(index) : std::nullopt;
}

std::array<Vec3, 3> Surface::corners(std::uint32_t index) const {
    if (!is_terrain()) {
        const std::uint32_t* three = &mesh_.indices[std::size_t{index} * 3];
        return {mesh_.vertices[three[0]], mesh_.vertices[three[1]], mesh_.vertices[three[2]]};
    }
    const std::uint32_t column = index / 2 % (field_.columns - 1);
    const std::uint32_t row = index / 2 / (field_.columns - 1);
    const auto sample = [&](std::uint32_t x, std::uint32_t z) {
        return Vec3{static_cast<float>(column + x) * field_.spacing_x,
                    field_.heights[std::size_t{row + z} * field_.columns + column + x],
                    static_cast<float>(row + z) * field_.spacing_z};
    };
    if (index % 2 == 0) return {sample(0, 0), sample(0, 1), sample(1, 1)};
    return {sample(0, 0), sample(1, 1), sample(1, 0)};
}

void Surface::index_items(std::size_t count) {
    const std::uint32_t each = triangles_per_item();
    if (is_terrain()) peaks_.resize(count);
    for (std::uint32_t item = 0; item < count; ++item) {
        const Vec3 first = corners(item * each)[0];
        Bounds box{first, first};
        for (std::uint32_t i = 0; i < each; ++i) {
            for (const Vec3 corner : corners(item * each + i)) box = joined(box, {corner, corner});
        }
        tree_.set(item, box);
        if (is_terrain()) peaks_[item] = box.max.y;
        bounds_ = item == 0 ? box : joined(bounds_, box);
    }
    tree_.freeze();
}

} // namespace motes::detail
