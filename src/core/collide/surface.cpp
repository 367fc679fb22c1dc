#include "core/collide/surface.hpp"

#include "core/collide/form.hpp"
#include "core/geometry/pose.hpp"
#include "core/program/program.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

Status check_triangle_count(std::uint64_t count) {
    if (count <= limits::triangles) return {};
    return Error{fmt::format("there are {} triangles; the limit is {}", count, limits::triangles)};
}

Status check_mesh(const IndexedMesh& mesh) {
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

} // namespace

Status check(const Terrain& field) {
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

Result<std::shared_ptr<const Surface>> Surface::make(Triangles triangles) {
    auto& [mesh, field, is_terrain] = triangles;
    if (const Status status = is_terrain ? check(field) : check_mesh(mesh); !status)
        return status.error();
    const std::size_t items =
        is_terrain ? std::size_t{field.columns - 1} * (field.rows - 1) : mesh.indices.size() / 3;
    auto surface = std::allocate_shared<Surface>(HeapAllocator<Surface>());
    surface->mesh_ = std::move(mesh);
    surface->field_ = std::move(field);
    surface->index_items(items);
    Bounds& bounds = surface->bounds_;
    if (is_terrain) bounds.min.y -= std::max(bounds.max.x, bounds.max.z);
    return std::shared_ptr<const Surface>(std::move(surface));
}

std::optional<std::uint32_t> Surface::triangle_over(Vec3d point) const {
    const auto& [low, high] = bounds_;
    const bool within = point.y <= high.y && point.y >= low.y && point.x >= 0 &&
                        point.x <= high.x && point.z >= 0 && point.z <= high.z;
    if (!within || !is_terrain()) return std::nullopt;
    const Ground ground = ground_at(point);
    return point.y < ground.height ? std::optional(ground.triangle) : std::nullopt;
}

Surface::Ground Surface::ground_at(Vec3d point) const {
    const auto cells = [](double coordinate, float spacing, std::uint32_t samples) {
        return std::min(std::max(0.0, coordinate / spacing), samples - 1.0);
    };
    const double x = cells(point.x, field_.spacing_x, field_.columns);
    const double z = cells(point.z, field_.spacing_z, field_.rows);
    const std::uint32_t column = std::min(static_cast<std::uint32_t>(x), field_.columns - 2);
    const std::uint32_t row = std::min(static_cast<std::uint32_t>(z), field_.rows - 2);
    const double across = x - column;
    const double along = z - row;
    const bool second = across > along;
    const std::uint32_t index = (row * (field_.columns - 1) + column) * 2 + (second ? 1 : 0);
    const auto [first, b, c] = corners(index);
    const double side = second ? c.y : b.y;
    const double opposite = second ? b.y : c.y;
    return {index, first.y + (side - first.y) * std::max(across, along) +
                       (opposite - side) * std::min(across, along)};
}

void Surface::index_items(std::size_t count) {
    const std::uint32_t each = triangles_per_item();
    if (is_terrain()) peaks_.resize(count + block_rows);
    for (std::uint32_t item = 0; item < count; ++item) {
        const Vec3 first = corners(item * each)[0];
        Bounds box{first, first};
        for (std::uint32_t i = 0; i < each; ++i) {
            for (const Vec3 corner : corners(item * each + i)) box = joined(box, {corner, corner});
        }
        bvh_.set(item, box);
        if (is_terrain()) peaks_[item] = box.max.y;
        bounds_ = item == 0 ? box : joined(bounds_, box);
    }
    bvh_.freeze();
}

} // namespace motes::detail
