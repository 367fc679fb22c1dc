#include "graphics/gl/geometry.hpp"

#include "graphics/gl/saved_state.hpp"

#include <array>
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

} // namespace

Geometry::Geometry(Context context, const MeshData& mesh) : context_(std::move(context)) {
    glBindVertexArray(vertex_array_.name());
    vertices_ = upload(context_, GL_ARRAY_BUFFER, mesh.vertices);
    if (!mesh.colors.empty()) colors_ = upload(context_, GL_ARRAY_BUFFER, mesh.colors);
    indices_ = upload(context_, GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
}

// Neither version has a base instance, so the attributes move to the batch's records.
void Geometry::point_at(const DrawCall& call, std::span<const ShaderInput> inputs, GLuint buffer) {
    struct Stream {
        GLuint name;
        std::size_t offset;
        std::size_t stride;
        GLuint divisor;
    };
    const Batch& batch = *call.batch;
    const GLuint divisor = call.instanced ? 1 : 0;
    // By `ShaderInput::Source`.
    const std::array<Stream, 4> streams{{{buffer, call.records_offset, batch.stride, divisor},
                                         {buffer, call.extras_offset, batch.extras_stride, divisor},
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

void Geometry::draw(const DrawCall& call, std::span<const ShaderInput> inputs, GLuint buffer) {
    glBindVertexArray(vertex_array_.name());
    point_at(call, inputs, buffer);
    if (call.batch->gpu.buffer != 0) return draw_indirect(call);
    const auto vertices = static_cast<GLsizei>(call.vertex_count);
    const auto instances = static_cast<GLsizei>(call.instance_count);
    if (!call.mesh) return glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, vertices, instances);
    glDrawElementsInstanced(GL_TRIANGLES, vertices, GL_UNSIGNED_INT, nullptr, instances);
}

// Both kinds of command start with the counts of vertices and of instances. The GPU copies the
// count of records into one of those.
void Geometry::draw_indirect(const DrawCall& call) {
    const Batch& batch = *call.batch;
    const std::array<GLuint, 5> command{call.vertex_count, call.instance_count};
    const GLuint hosts = get_name(GL_DRAW_INDIRECT_BUFFER_BINDING);
    if (command_.name() == 0) command_ = BufferObject(context_, generate(glGenBuffers));
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, command_.name());
    glBufferData(GL_DRAW_INDIRECT_BUFFER, sizeof command, command.data(), GL_STREAM_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, batch.gpu.buffer);
    glCopyBufferSubData(GL_ARRAY_BUFFER, GL_DRAW_INDIRECT_BUFFER,
                        static_cast<GLintptr>(batch.gpu.count_offset),
                        call.instanced ? sizeof(GLuint) : 0, sizeof(GLuint));
    if (call.mesh) {
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr);
    } else {
        glDrawArraysIndirect(GL_TRIANGLE_STRIP, nullptr);
    }
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, hosts);
}

} // namespace motes::gl::detail
