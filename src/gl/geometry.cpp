#include "gl/geometry.hpp"

#include "gl/saved_state.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace motes::gl::detail {
namespace {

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
void Geometry::point_at(const Batch& batch, std::span<const ShaderInput> inputs,
                        const BatchBuffer& buffer) {
    struct Stream {
        GLuint name;
        std::size_t offset;
        std::size_t stride;
        GLuint divisor;
    };
    const GLuint divisor = batch.layout == Layout::ribbon ? 0 : 1;
    // By `ShaderInput::Source`.
    const std::array<Stream, 4> streams{{{buffer.name, buffer.records, batch.stride, divisor},
                                         {buffer.name, buffer.extras, batch.extras_stride, divisor},
                                         {vertices_.name(), 0, sizeof(MeshVertex), 0},
                                         {colors_.name(), 0, sizeof(Color), 0}}};
    GLuint location = 0;
    GLuint bound = 0;
    for (const ShaderInput& input : inputs) {
        const Stream& stream = streams[static_cast<std::size_t>(input.source)];
        if (std::exchange(bound, stream.name) != stream.name) glBindBuffer(GL_ARRAY_BUFFER, bound);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer.
        const auto* start = reinterpret_cast<const void*>(stream.offset + input.offset);
        if (location >= enabled_inputs_) glEnableVertexAttribArray(location);
        glVertexAttribDivisor(location, stream.divisor);
        glVertexAttribPointer(location++, input.parts,
                              input.type == AttributeType::float16 ? GL_HALF_FLOAT : GL_FLOAT,
                              GL_FALSE, static_cast<GLsizei>(stream.stride), start);
    }
    for (GLuint unused = location; unused < enabled_inputs_; ++unused)
        glDisableVertexAttribArray(unused);
    enabled_inputs_ = location;
}

void Geometry::draw(const Batch& batch, std::span<const ShaderInput> inputs,
                    const BatchBuffer& buffer) {
    glBindVertexArray(vertex_array_.name());
    if (!mesh_.indices.empty()) upload_mesh();
    point_at(batch, inputs, buffer);
    if (batch.gpu.buffer != 0) return draw_indirect(batch);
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
    glBindBuffer(GL_ARRAY_BUFFER, batch.gpu.buffer);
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
    if (has_colors_) colors_ = upload(context_, GL_ARRAY_BUFFER, mesh_.colors);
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
