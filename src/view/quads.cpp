#include "geometry/pose.hpp"
#include "view/size_scale.hpp"

#include <motes/draw_list.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace motes {
namespace {

struct Corner {
    float u = 0;
    float v = 0;
};

constexpr std::array<Corner, 4> corners{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
constexpr std::array<std::uint32_t, 6> corner_order{0, 1, 2, 0, 2, 3};

float clip_w(const Camera& camera, Vec3 point) {
    const Mat4& view = camera.view;
    float w = 0;
    for (std::size_t row = 0; row < 4; ++row) {
        const float in_view = view[row] * point.x + view[4 + row] * point.y +
                              view[8 + row] * point.z + view[12 + row];
        w += camera.projection[4 * row + 3] * in_view;
    }
    return w;
}

void add_quad(const Billboard& billboard, const Camera& camera, detail::SizeScale scale,
              Quads& quads) {
    const auto first = static_cast<std::uint32_t>(quads.vertices.size());
    for (const std::uint32_t corner : corner_order) quads.indices.push_back(first + corner);

    const Mat4& view = camera.view;
    const Vec3 middle = billboard.position;
    const float distance = scale.by_distance ? clip_w(camera, middle) : 1;
    const float sine = std::sin(billboard.rotation);
    const float cosine = std::cos(billboard.rotation);
    const std::array<float, 4> color = unpack_color(billboard);
    for (const auto [u, v] : corners) {
        const float x = (u - 0.5F) * billboard.width;
        const float y = (0.5F - v) * billboard.height;
        const float right = (x * cosine - y * sine) * scale.x * distance;
        const float up = (x * sine + y * cosine) * scale.y * distance;
        // The view's first two rows are the camera's right and up in the world.
        const Vec3 position{middle.x + right * view[0] + up * view[1],
                            middle.y + right * view[4] + up * view[5],
                            middle.z + right * view[8] + up * view[9]};
        quads.vertices.push_back({position, u, v, color});
    }
}

std::array<float, 4> eroded(std::array<float, 4> color, float erosion) {
    for (float& part : color) part *= 1 - erosion;
    return color;
}

void add_shape(const Sprite& sprite, std::span<const MeshVertex> vertices,
               std::span<const std::uint32_t> indices, Quads& quads) {
    using detail::operator+, detail::operator*;
    const auto first = static_cast<std::uint32_t>(quads.vertices.size());
    for (const std::uint32_t index : indices) quads.indices.push_back(first + index);
    const std::array<float, 4> color = eroded(unpack_color(sprite), sprite.erosion);
    const TextureRect& frame = sprite.frame_mix < 0.5F ? sprite.frame : sprite.next_frame;
    for (const auto& [at, normal, u, v] : vertices) {
        quads.vertices.push_back(
            {sprite.position + sprite.right * at.x + sprite.up * at.y + sprite.front * at.z,
             frame.x + frame.width * u, frame.y + frame.height * v, color});
    }
}

template <class Record, class Use>
void for_each_record(const Batch& batch, Use use) {
    for (std::size_t i = 0; i < batch.count; ++i) {
        Record record;
        std::memcpy(&record, static_cast<const std::byte*>(batch.data) + i * batch.stride,
                    sizeof record);
        use(record);
    }
}

void add_sprites(const Batch& batch, Quads& quads) {
    std::array<MeshVertex, corners.size()> square{};
    std::ranges::transform(corners, square.begin(), [](Corner c) {
        return MeshVertex{{c.u - 0.5F, 0.5F - c.v}, {}, c.u, c.v};
    });
    for_each_record<Sprite>(
        batch, [&](const Sprite& sprite) { add_shape(sprite, square, corner_order, quads); });
}

void add_meshes(const Batch& batch, const FindMesh& find_mesh, Quads& quads) {
    if (batch.mesh == nullptr) return;
    const MeshData* mesh = find_mesh ? find_mesh(*batch.mesh) : nullptr;
    MeshData own;
    if (mesh == nullptr) {
        std::optional<MeshData> made = generate_mesh(batch.mesh->source);
        own = made ? *std::move(made) : generate_mesh("builtin:cube").value_or(own);
        mesh = &own;
    }
    for_each_record<Sprite>(batch, [&](const Sprite& sprite) {
        add_shape(sprite, mesh->vertices, mesh->indices, quads);
    });
}

void add_strip(const Batch& batch, Quads& quads) {
    const std::size_t first = quads.vertices.size();
    for_each_record<RibbonVertex>(batch, [&](const RibbonVertex& vertex) {
        quads.vertices.push_back({vertex.position, vertex.u, vertex.v,
                                  eroded(unpack_color(vertex), unpack_half(vertex.erosion))});
    });
    for (std::size_t i = 0; i + 2 < batch.count; ++i) {
        const std::size_t a = first + i + i % 2;
        const std::size_t b = first + i + 1 - i % 2;
        const std::size_t c = first + i + 2;
        const auto same = [&](std::size_t one, std::size_t other) {
            return quads.vertices[one].position == quads.vertices[other].position;
        };
        if (same(a, b) || same(b, c) || same(c, a)) continue;
        for (const std::size_t corner : {a, b, c})
            quads.indices.push_back(static_cast<std::uint32_t>(corner));
    }
}

void add_batch(const Batch& batch, const Camera& camera, const FindMesh& find_mesh, Quads& quads) {
    switch (batch.layout) {
    case Layout::billboard: {
        const detail::SizeScale scale = detail::size_scale(batch.size_unit, camera);
        return for_each_record<Billboard>(
            batch, [&](const Billboard& billboard) { add_quad(billboard, camera, scale, quads); });
    }
    case Layout::sprite: return add_sprites(batch, quads);
    case Layout::mesh: return add_meshes(batch, find_mesh, quads);
    case Layout::ribbon: return add_strip(batch, quads);
    }
}

} // namespace

void build_quads(const DrawList& list, const Camera& camera, Quads& quads,
                 const FindMesh& find_mesh) {
    quads.vertices.clear();
    quads.indices.clear();
    quads.ranges.clear();
    for (const Batch& batch : list.batches) {
        const std::size_t first_index = quads.indices.size();
        if (batch.material.distortion == 0) add_batch(batch, camera, find_mesh, quads);
        quads.ranges.push_back({first_index, quads.indices.size() - first_index});
    }
}

} // namespace motes
