#include "conventions/converter.hpp"
#include "geometry/pose.hpp"
#include "view/size_scale.hpp"

#include <motes/draw_list.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace motes {
namespace detail {
namespace {

using Rgba = std::array<float, 4>;

const MeshData& square() {
    static const MeshData mesh{{{{-0.5F, -0.5F, 0}, {0, 0, 1}, 0, 1},
                                {{0.5F, -0.5F, 0}, {0, 0, 1}, 1, 1},
                                {{0.5F, 0.5F, 0}, {0, 0, 1}, 1, 0},
                                {{-0.5F, 0.5F, 0}, {0, 0, 1}, 0, 0}},
                               {0, 1, 2, 0, 2, 3}};
    return mesh;
}

Rgba eroded(Rgba color, float erosion) {
    for (float& part : color) part *= 1 - erosion;
    return color;
}

std::array<std::uint8_t, 4> bytes_of(const Rgba& color) {
    const float dimmed = 255 / std::max({color[0], color[1], color[2], 1.0F});
    const auto byte = [](float level) {
        return static_cast<std::uint8_t>(std::clamp(level, 0.0F, 255.0F) +
                                         0.5F); // NOLINT(*-roundings)
    };
    return {byte(color[0] * dimmed), byte(color[1] * dimmed), byte(color[2] * dimmed),
            byte(color[3] * 255)};
}

float from_srgb(float level) {
    return level < 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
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

class QuadBuilder {
public:
    QuadBuilder(const DrawList& list, const Camera& camera, Quads& quads)
        : camera_(standard_view(camera, list.axes)), quads_(quads),
          is_left_handed_(Mapping(list.axes, 1).mirrors()),
          is_linear_(list.color_space == ColorSpace::linear) {
        // The view's rows are the camera's right, up and back in the world.
        const Mat4& view = camera_.view;
        for (std::size_t i = 0; i < 3; ++i) axes_[i] = {view[i], view[4 + i], view[8 + i]};
    }

    void add(const Batch& batch, const FindMesh& find_mesh) {
        switch (batch.layout) {
        case Layout::billboard: {
            const SizeScale scale = size_scale(batch.size_unit, camera_);
            return for_each_record<Billboard>(batch,
                                              [&](const Billboard& it) { add_quad(it, scale); });
        }
        case Layout::sprite: return add_shapes(batch, square());
        case Layout::mesh: return add_meshes(batch, find_mesh);
        case Layout::ribbon: return add_strip(batch);
        }
    }

private:
    [[nodiscard]] std::uint32_t next_index() const {
        return static_cast<std::uint32_t>(quads_.vertices.size());
    }

    [[nodiscard]] Vec3 in_view(Vec3 point) const {
        const Mat4& view = camera_.view;
        return {dot(axes_[0], point) + view[12], dot(axes_[1], point) + view[13],
                dot(axes_[2], point) + view[14]};
    }

    [[nodiscard]] Vec3 to_eye(Vec3 point) const {
        if (camera_.projection[11] == 0) return axes_[2];
        const Vec3 at = in_view(point);
        return (axes_[0] * at.x + axes_[1] * at.y + axes_[2] * at.z) * -1;
    }

    /// Toward the side from which the triangle is seen anticlockwise.
    [[nodiscard]] Vec3 face_of(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        const Vec3 first = quads_.vertices[a].position;
        return cross(quads_.vertices[b].position - first, quads_.vertices[c].position - first) *
               (is_left_handed_ ? -1 : 1);
    }

    void add_quad(const Billboard& billboard, SizeScale scale) {
        const std::uint32_t first = next_index();
        const bool is_mirrored = billboard.height < 0;
        for (const std::uint32_t corner : square().indices)
            quads_.indices.push_back(first + (is_mirrored ? (4 - corner) % 4 : corner));

        const Vec3 middle = billboard.position;
        const Mat4& p = camera_.projection;
        const float w = scale.by_distance ? dot({p[3], p[7], p[11]}, in_view(middle)) + p[15] : 1;
        const float sine = std::sin(billboard.rotation);
        const float cosine = std::cos(billboard.rotation);
        const Rgba color = unpack_color(billboard);
        for (const MeshVertex& corner : square().vertices) {
            const float x = corner.position.x * billboard.width;
            const float y = corner.position.y * billboard.height;
            const float right = (x * cosine - y * sine) * scale.x * w;
            const float up = (x * sine + y * cosine) * scale.y * w;
            quads_.vertices.push_back(
                {middle + axes_[0] * right + axes_[1] * up, corner.u, corner.v, color});
        }
        quads_.normals.insert(quads_.normals.end(), 4, axes_[2]);
        quads_.colors.insert(quads_.colors.end(), 4, bytes_of(color));
    }

    [[nodiscard]] Rgba tinted(Rgba color, Color tint) const {
        const auto level = [&](float part) {
            return (is_linear_ ? from_srgb(part) : part) * tint.a;
        };
        return {color[0] * level(tint.r), color[1] * level(tint.g), color[2] * level(tint.b),
                color[3] * tint.a};
    }

    void add_shape(const Sprite& sprite, const MeshData& mesh, Cull cull) {
        const std::uint32_t first = next_index();
        const Rgba color = eroded(unpack_color(sprite), sprite.erosion);
        const TextureRect& frame = sprite.frame_mix < 0.5F ? sprite.frame : sprite.next_frame;
        const Vec3 across = cross(sprite.up, sprite.front);
        const Vec3 above = cross(sprite.front, sprite.right);
        const Vec3 before = cross(sprite.right, sprite.up);
        const float volume = dot(before, sprite.front);
        const bool is_inverted = volume != 0 ? volume < 0 : is_left_handed_;
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
            const auto& [at, n, u, v] = mesh.vertices[i];
            const Rgba own = i < mesh.colors.size() ? tinted(color, mesh.colors[i]) : color;
            quads_.vertices.push_back(
                {sprite.position + sprite.right * at.x + sprite.up * at.y + sprite.front * at.z,
                 frame.x + frame.width * u, frame.y + frame.height * v, own});
            add_normal((across * n.x + above * n.y + before * n.z) * (is_inverted ? -1 : 1));
            quads_.colors.push_back(bytes_of(own));
        }
        const std::size_t second = is_inverted == is_left_handed_ ? 1 : 2;
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            add_triangle(first + mesh.indices[i], first + mesh.indices[i + second],
                         first + mesh.indices[i + 3 - second], cull);
        }
    }

    void add_normal(Vec3 along) {
        const Vec3 unit = direction_of(along);
        quads_.normals.push_back(unit == Vec3{} ? axes_[2] : unit);
    }

    void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c, Cull cull) {
        if (cull != Cull::none) {
            const bool is_back = dot(face_of(a, b, c), to_eye(quads_.vertices[a].position)) < 0;
            if (is_back == (cull == Cull::back)) return;
        }
        quads_.indices.insert(quads_.indices.end(), {a, b, c});
    }

    void add_shapes(const Batch& batch, const MeshData& mesh) {
        for_each_record<Sprite>(
            batch, [&](const Sprite& it) { add_shape(it, mesh, batch.material.cull); });
    }

    void add_meshes(const Batch& batch, const FindMesh& find_mesh) {
        if (batch.mesh == nullptr) return;
        if (const MeshData* found = find_mesh ? find_mesh(*batch.mesh) : nullptr)
            return add_shapes(batch, *found);
        std::optional<MeshData> made = generate_mesh(batch.mesh->source);
        MeshData own = made ? *std::move(made) : generate_mesh("builtin:cube").value_or(MeshData{});
        fit_to_unit_cube(own);
        add_shapes(batch, own);
    }

    void add_strip(const Batch& batch) {
        const std::uint32_t first = next_index();
        for_each_record<RibbonVertex>(batch, [&](const RibbonVertex& vertex) {
            const Rgba color = eroded(unpack_color(vertex), unpack_half(vertex.erosion));
            quads_.vertices.push_back({vertex.position, vertex.u, vertex.v, color});
            quads_.colors.push_back(bytes_of(color));
        });
        quads_.normals.resize(quads_.vertices.size(), axes_[2]);
        for (std::uint32_t i = 0; i + 2 < batch.count; ++i) {
            const std::array corners{first + i + i % 2, first + i + 1 - i % 2, first + i + 2};
            const auto [a, b, c] = corners;
            const auto same = [&](std::size_t one, std::size_t other) {
                return quads_.vertices[one].position == quads_.vertices[other].position;
            };
            if (same(a, b) || same(b, c) || same(c, a)) continue;
            add_triangle(a, b, c, Cull::none);
            const Vec3 face = direction_of(face_of(a, b, c));
            const float side = dot(face, to_eye(quads_.vertices[a].position));
            for (const std::uint32_t corner : corners) {
                if (side != 0) quads_.normals[corner] = side < 0 ? face * -1 : face;
            }
        }
    }

    Camera camera_;
    Quads& quads_;
    bool is_left_handed_;
    bool is_linear_;
    std::array<Vec3, 3> axes_{};
};

} // namespace
} // namespace detail

void build_quads(const DrawList& list, const Camera& camera, Quads& quads,
                 const FindMesh& find_mesh) {
    quads.vertices.clear();
    quads.indices.clear();
    quads.ranges.clear();
    quads.normals.clear();
    quads.colors.clear();
    detail::QuadBuilder builder(list, camera, quads);
    for (const Batch& batch : list.batches) {
        const std::size_t first_index = quads.indices.size();
        if (batch.material.distortion == 0) builder.add(batch, find_mesh);
        quads.ranges.push_back({first_index, quads.indices.size() - first_index});
    }
}

} // namespace motes
