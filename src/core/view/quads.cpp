#include "core/conventions/converter.hpp"
#include "core/geometry/pose.hpp"
#include "core/view/size_scale.hpp"

#include <motes/draw_list.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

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

using Bytes = std::array<std::uint8_t, 4>;

Bytes bytes_of(const Rgba& color) {
    const float dimmed = 255 / std::max(std::max(color[0], color[1]), std::max(color[2], 1.0F));
    const Rgba levels{color[0] * dimmed, color[1] * dimmed, color[2] * dimmed,
                      std::min(color[3], 1.0F) * 255};
    Bytes bytes{};
    for (std::size_t i = 0; i < 4; ++i)
        bytes[i] = static_cast<std::uint8_t>(
            static_cast<int>(std::max(0.0F, levels[i]) + 0.5F)); // NOLINT(*-roundings)
    return bytes;
}

Vec3 unit_or(Vec3 v, Vec3 fallback) {
    const float squared = dot(v, v);
    if (squared > 1e-30F && squared < 1e30F) return v * (1 / std::sqrt(squared));
    const Vec3 unit = is_finite(v) ? direction_of(v) : Vec3{};
    return unit == Vec3{} ? fallback : unit;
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

/// Writes over what the arrays held, which is quicker than emptying them and adding to them.
class QuadBuilder {
public:
    QuadBuilder(const DrawList& list, const Camera& camera, Quads& quads)
        : camera_(standard_view(camera, list.axes)), quads_(quads),
          is_left_handed_(Mapping(list.axes, 1).mirrors()),
          is_linear_(list.color_space == ColorSpace::linear) {
        // The view's rows are the camera's right, up and back in the world.
        const Mat4& view = camera_.view;
        for (std::size_t i = 0; i < 3; ++i) axes_[i] = {view[i], view[4 + i], view[8 + i]};
        eye_ = (axes_[0] * view[12] + axes_[1] * view[13] + axes_[2] * view[14]) * -1;
    }

    void add(const Batch& batch, const FindMesh& find_mesh) {
        switch (batch.layout) {
        case Layout::billboard: {
            make_room(batch.count, square());
            const SizeScale scale = size_scale(batch.size_unit, camera_);
            return for_each_record<Billboard>(batch,
                                              [&](const Billboard& it) { add_quad(it, scale); });
        }
        case Layout::sprite: return add_shapes(batch, square());
        case Layout::mesh: return add_meshes(batch, find_mesh);
        case Layout::ribbon: return add_strip(batch);
        case Layout::ribbon_points: return add_ribbons(batch);
        }
    }

    [[nodiscard]] std::size_t indices() const { return indices_; }

    /// Cuts off what is left from before.
    void finish() {
        resize_vertices(vertices_);
        quads_.indices.resize(indices_);
    }

private:
    void resize_vertices(std::size_t count) {
        quads_.vertices.resize(count);
        quads_.normals.resize(count);
        quads_.colors.resize(count);
    }

    void make_room(std::size_t vertices, std::size_t indices) {
        resize_vertices(std::max(quads_.vertices.size(), vertices_ + vertices));
        quads_.indices.resize(std::max(quads_.indices.size(), indices_ + indices));
    }

    void make_room(std::size_t copies, const MeshData& mesh) {
        make_room(copies * mesh.vertices.size(), copies * mesh.indices.size());
    }

    [[nodiscard]] std::uint32_t next_index() const { return static_cast<std::uint32_t>(vertices_); }

    void add_vertex(const QuadVertex& vertex, Vec3 normal, Bytes color) {
        const std::size_t at = vertices_++;
        quads_.vertices[at] = vertex;
        quads_.normals[at] = normal;
        quads_.colors[at] = color;
    }

    [[nodiscard]] Vec3 in_view(Vec3 point) const {
        const Mat4& view = camera_.view;
        return {dot(axes_[0], point) + view[12], dot(axes_[1], point) + view[13],
                dot(axes_[2], point) + view[14]};
    }

    [[nodiscard]] Vec3 to_eye(Vec3 point) const {
        return camera_.projection[11] == 0 ? axes_[2] : eye_ - point;
    }

    /// Toward the side from which the triangle is seen anticlockwise.
    [[nodiscard]] Vec3 face_of(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        const Vec3 first = quads_.vertices[a].position;
        return cross(quads_.vertices[b].position - first, quads_.vertices[c].position - first) *
               (is_left_handed_ ? -1.0F : 1.0F);
    }

    void add_quad(const Billboard& billboard, SizeScale scale) {
        const std::uint32_t first = next_index();
        const bool is_mirrored = billboard.height < 0;
        add_triangle(first, first + (is_mirrored ? 2 : 1), first + (is_mirrored ? 1 : 2));
        add_triangle(first, first + (is_mirrored ? 3 : 2), first + (is_mirrored ? 2 : 3));

        const Vec3 middle = billboard.position;
        const Mat4& p = camera_.projection;
        const float w = scale.by_distance ? dot({p[3], p[7], p[11]}, in_view(middle)) + p[15] : 1;
        const float sine = std::sin(billboard.rotation);
        const float cosine = std::cos(billboard.rotation);
        const Vec3 right = axes_[0] * (scale.x * w);
        const Vec3 up = axes_[1] * (scale.y * w);
        const Vec3 across = (right * cosine + up * sine) * (billboard.width / 2);
        const Vec3 above = (up * cosine - right * sine) * (billboard.height / 2);
        const Rgba color = unpack_color(billboard);
        const Bytes bytes = bytes_of(color);
        add_vertex({middle - across - above, 0, 1, color}, axes_[2], bytes);
        add_vertex({middle + across - above, 1, 1, color}, axes_[2], bytes);
        add_vertex({middle + across + above, 1, 0, color}, axes_[2], bytes);
        add_vertex({middle - across + above, 0, 0, color}, axes_[2], bytes);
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
        const Bytes bytes = bytes_of(color);
        std::optional<std::pair<Vec3, Vec3>> last_normal; // Neighbours often share theirs.
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
            const auto& [at, n, u, v] = mesh.vertices[i];
            if (!last_normal || last_normal->first != n) {
                const Vec3 turned =
                    (across * n.x + above * n.y + before * n.z) * (is_inverted ? -1.0F : 1.0F);
                last_normal = {n, unit_or(turned, axes_[2])};
            }
            const bool has_color = i < mesh.colors.size();
            const Rgba own = has_color ? tinted(color, mesh.colors[i]) : color;
            add_vertex(
                {sprite.position + sprite.right * at.x + sprite.up * at.y + sprite.front * at.z,
                 frame.x + frame.width * u, frame.y + frame.height * v, own},
                last_normal->second, has_color ? bytes_of(own) : bytes);
        }
        add_faces(first, mesh, is_inverted != is_left_handed_, cull);
    }

    void add_faces(std::uint32_t first, const MeshData& mesh, bool is_mirrored, Cull cull) {
        const std::size_t second = is_mirrored ? 2 : 1;
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            const std::uint32_t a = first + mesh.indices[i];
            const std::uint32_t b = first + mesh.indices[i + second];
            const std::uint32_t c = first + mesh.indices[i + 3 - second];
            const bool is_culled =
                cull != Cull::none &&
                (cull == Cull::back) ==
                    (dot(face_of(a, b, c), to_eye(quads_.vertices[a].position)) < 0);
            if (!is_culled) add_triangle(a, b, c);
        }
    }

    void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        std::uint32_t* const to = &quads_.indices[std::exchange(indices_, indices_ + 3)];
        to[0] = a;
        to[1] = b;
        to[2] = c;
    }

    void add_shapes(const Batch& batch, const MeshData& mesh) {
        make_room(batch.count, mesh);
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
        make_room(batch.count, 3 * batch.count);
        const std::uint32_t first = next_index();
        std::optional<RibbonVertex> last; // The two edges share their colours.
        Rgba color{};
        Bytes bytes{};
        for_each_record<RibbonVertex>(batch, [&](const RibbonVertex& vertex) {
            if (!last || last->color != vertex.color || last->erosion != vertex.erosion) {
                color = eroded(unpack_color(vertex), unpack_half(vertex.erosion));
                bytes = bytes_of(color);
                last = vertex;
            }
            add_vertex({vertex.position, vertex.u, vertex.v, color}, axes_[2], bytes);
        });
        join_strip(first, static_cast<std::uint32_t>(batch.count));
    }

    void add_ribbons(const Batch& batch) {
        make_room(2 * batch.count, 6 * batch.count);
        std::uint32_t tail = next_index();
        for_each_record<RibbonPoint>(batch, [&](const RibbonPoint& point) {
            const auto [x, y, z] = point.across;
            const float scale = unpack_half(point.scale);
            const Vec3 half =
                Vec3{unpack_half(x), unpack_half(y), unpack_half(z)} * (std::abs(scale) / 2);
            const Rgba color = unpack_color(point);
            const Bytes bytes = bytes_of(color);
            add_vertex({point.position - half, point.u, 1, color}, axes_[2], bytes);
            add_vertex({point.position + half, point.u, 0, color}, axes_[2], bytes);
            if (scale >= 0) return;
            join_strip(tail, next_index() - tail, 1);
            tail = next_index();
        });
        join_strip(tail, next_index() - tail, 1);
    }

    /// Every other triangle of a strip is turned over: with a `parity` of 1, the first.
    void join_strip(std::uint32_t first, std::uint32_t count, std::uint32_t parity = 0) {
        const QuadVertex* const vertices = quads_.vertices.data();
        std::uint32_t faced = 0; // The vertices before it have their normals.
        for (std::uint32_t i = 0; i + 2 < count; ++i) {
            const std::uint32_t a = first + i + (i + parity) % 2;
            const std::uint32_t b = first + i + 1 - (i + parity) % 2;
            const std::uint32_t c = first + i + 2;
            const Vec3 at = vertices[a].position;
            if (at == vertices[b].position || vertices[b].position == vertices[c].position ||
                vertices[c].position == at)
                continue;
            add_triangle(a, b, c);
            if (c < faced) continue;
            const Vec3 face = unit_or(face_of(a, b, c), axes_[2]);
            faced = std::min(c + 2, first + count);
            std::fill(&quads_.normals[first + i], quads_.normals.data() + faced,
                      dot(face, to_eye(at)) < 0 ? face * -1 : face);
        }
    }

    Camera camera_;
    Quads& quads_;
    bool is_left_handed_;
    bool is_linear_;
    std::array<Vec3, 3> axes_{};
    Vec3 eye_{};
    std::size_t vertices_ = 0;
    std::size_t indices_ = 0;
};

} // namespace
} // namespace detail

void build_quads(const DrawList& list, const Camera& camera, Quads& quads,
                 const FindMesh& find_mesh) {
    quads.ranges.clear();
    detail::QuadBuilder builder(list, camera, quads);
    for (const Batch& batch : list.batches) {
        const std::size_t first_index = builder.indices();
        if (batch.material.distortion == 0) builder.add(batch, find_mesh);
        quads.ranges.push_back({first_index, builder.indices() - first_index});
    }
    builder.finish();
}

} // namespace motes
