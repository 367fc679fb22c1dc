#include "gl/geometry.hpp"

#include "gl/saved_state.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace motes::gl::detail {
namespace {

/// Each list is in the order of the shader's locations.
struct Attribute {
    GLint parts = 0;
    std::size_t offset = 0;
    GLenum type = GL_FLOAT;
};

constexpr Attribute billboard_attributes[] = {{3, offsetof(Billboard, position)},
                                              {4, offsetof(Billboard, color), GL_HALF_FLOAT},
                                              {2, offsetof(Billboard, width)},
                                              {1, offsetof(Billboard, rotation)}};
constexpr Attribute ribbon_attributes[] = {{3, offsetof(RibbonVertex, position)},
                                           {4, offsetof(RibbonVertex, color), GL_HALF_FLOAT},
                                           {2, offsetof(RibbonVertex, u)},
                                           {2, offsetof(RibbonVertex, erosion), GL_HALF_FLOAT}};
constexpr Attribute sprite_attributes[] = {
    {3, offsetof(Sprite, position)},   {4, offsetof(Sprite, color), GL_HALF_FLOAT},
    {3, offsetof(Sprite, right)},      {3, offsetof(Sprite, up)},
    {3, offsetof(Sprite, front)},      {4, offsetof(Sprite, frame)},
    {4, offsetof(Sprite, next_frame)}, {2, offsetof(Sprite, frame_mix)}};
/// These follow a sprite's.
constexpr Attribute mesh_attributes[] = {{3, offsetof(MeshVertex, position)},
                                         {3, offsetof(MeshVertex, normal)},
                                         {2, offsetof(MeshVertex, u)}};

struct Stream {
    std::size_t stride = 0;
    std::size_t offset = 0;
    GLuint divisor = 0;
    GLuint first_location = 0;
};

void point_at(std::span<const Attribute> attributes, const Stream& stream) {
    GLuint location = stream.first_location;
    for (const Attribute& attribute : attributes) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer.
        const auto* start = reinterpret_cast<const void*>(stream.offset + attribute.offset);
        glEnableVertexAttribArray(location);
        glVertexAttribDivisor(location, stream.divisor);
        glVertexAttribPointer(location++, attribute.parts, attribute.type, GL_FALSE,
                              static_cast<GLsizei>(stream.stride), start);
    }
}

template <class Element>
BufferObject upload(const Context& context, GLenum target, const std::vector<Element>& elements) {
    BufferObject buffer(context, generate(glGenBuffers));
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(elements.size() * sizeof(Element)),
                 elements.data(), GL_STATIC_DRAW);
    return buffer;
}

std::optional<float> only_copy_along(const MeshData& mesh, float MeshVertex::* axis) {
    constexpr float slack = 0.005F; // Exporters round, and artists snap to an edge by eye.
    if (mesh.vertices.empty()) return 0;
    const auto [first, last] = std::ranges::minmax(mesh.vertices, {}, axis);
    if (first.*axis >= -slack && last.*axis <= 1 + slack) return 0;
    const float copy = std::floor(first.*axis + slack);
    return last.*axis <= copy + 1 + slack ? std::optional(copy) : std::nullopt;
}

} // namespace

Geometry::Geometry(Context context, MeshData mesh)
    : context_(std::move(context)), mesh_(std::move(mesh)),
      texture_span_{only_copy_along(mesh_, &MeshVertex::u),
                    only_copy_along(mesh_, &MeshVertex::v)} {}

std::optional<std::size_t> record_size(Layout layout) {
    switch (layout) {
    case Layout::billboard: return sizeof(Billboard);
    case Layout::sprite:
    case Layout::mesh: return sizeof(Sprite);
    case Layout::ribbon: return sizeof(RibbonVertex);
    }
    return std::nullopt;
}

// Neither version has a base instance, so the attributes move to the batch's records.
void Geometry::draw(const Batch& batch, GLuint buffer, std::size_t offset) {
    glBindVertexArray(vertex_array_.name());
    if (!mesh_.indices.empty()) upload_mesh();
    const bool on_gpu = batch.gpu.buffer != 0;
    glBindBuffer(GL_ARRAY_BUFFER, on_gpu ? batch.gpu.buffer : buffer);
    const Stream records{batch.stride, on_gpu ? batch.gpu.offset : offset,
                         batch.layout == Layout::ribbon ? 0U : 1U};
    if (batch.layout == Layout::billboard) {
        point_at(billboard_attributes, records);
    } else if (batch.layout == Layout::ribbon) {
        point_at(ribbon_attributes, records);
    } else {
        point_at(sprite_attributes, records);
    }
    if (on_gpu) return draw_indirect(batch);
    const auto count = static_cast<GLsizei>(batch.count);
    if (batch.layout == Layout::ribbon) return glDrawArrays(GL_TRIANGLE_STRIP, 0, count);
    if (batch.layout != Layout::mesh) return glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    glDrawElementsInstanced(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr, count);
}

// Both kinds of command start with the counts of vertices and of instances. The GPU copies the
// count of records into one of those.
void Geometry::draw_indirect(const Batch& batch) {
    const bool is_mesh = batch.layout == Layout::mesh;
    const std::array<GLuint, 5> command{is_mesh ? static_cast<GLuint>(index_count_) : 4, 1};
    const GLuint hosts = get_name(GL_DRAW_INDIRECT_BUFFER_BINDING);
    if (command_.name() == 0) command_ = BufferObject(context_, generate(glGenBuffers));
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, command_.name());
    glBufferData(GL_DRAW_INDIRECT_BUFFER, sizeof command, command.data(), GL_STREAM_DRAW);
    glCopyBufferSubData(GL_ARRAY_BUFFER, GL_DRAW_INDIRECT_BUFFER,
                        static_cast<GLintptr>(batch.gpu.count_offset),
                        batch.layout == Layout::ribbon ? 0 : sizeof(GLuint), sizeof(GLuint));
    if (is_mesh) {
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr);
    } else {
        glDrawArraysIndirect(GL_TRIANGLE_STRIP, nullptr);
    }
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, hosts);
}

void Geometry::upload_mesh() {
    vertices_ = upload(context_, GL_ARRAY_BUFFER, mesh_.vertices);
    point_at(mesh_attributes,
             {.stride = sizeof(MeshVertex), .first_location = std::size(sprite_attributes)});
    indices_ = upload(context_, GL_ELEMENT_ARRAY_BUFFER, mesh_.indices);
    index_count_ = static_cast<GLsizei>(mesh_.indices.size());
    mesh_ = {};
}

MeshCache::Entry& MeshCache::find(const MeshName& name) {
    if (const auto found = meshes_.find(name.id); found != meshes_.end()) return found->second;
    Result<MeshData> loaded = load_(name.source);
    Status status = loaded ? check_mesh(*loaded) : loaded.error();
    if (!status && status.error().file.empty()) status = Error{status.error().message, name.source};
    MeshData mesh =
        status ? *std::move(loaded) : generate_mesh("builtin:cube").value_or(MeshData{});
    fit_to_unit_cube(mesh);
    return meshes_.emplace(name.id, Entry{Geometry(context_, std::move(mesh)), std::move(status)})
        .first->second;
}

} // namespace motes::gl::detail
