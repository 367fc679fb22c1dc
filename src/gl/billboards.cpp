#include "gl/billboards.hpp"

#include "gl/shader.hpp"
#include "view/size_scale.hpp"

#include <array>

namespace motes::gl::detail {
namespace {

constexpr const char* vertex_source = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 size;
layout(location = 2) in float rotation;
layout(location = 3) in vec4 color;
uniform mat4 view;
uniform mat4 projection;
uniform vec2 size_scale;
uniform bool size_by_distance;
out vec2 uv;
flat out vec4 tint;

void main() {
    uv = vec2(gl_VertexID & 1, 1 - (gl_VertexID >> 1));
    tint = color;
    vec2 corner = vec2(uv.x - 0.5, 0.5 - uv.y) * size;
    // A GPU's sine loses precision far from zero.
    float angle = mod(rotation, 6.2831853);
    vec2 offset = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * corner * size_scale;
    vec4 middle = projection * (view * vec4(position, 1.0));
    if (size_by_distance) offset *= middle.w;
    gl_Position = middle + projection * vec4(offset, 0.0, 0.0);
}
)";

constexpr const char* fragment_source = R"(
uniform sampler2D image;
in vec2 uv;
flat in vec4 tint;
layout(location = 0) out vec4 fragment;

void main() {
    fragment = texture(image, uv) * tint;
}
)";

struct Attribute {
    GLint parts = 0;
    GLenum type = 0;
    std::size_t offset = 0;
};

constexpr std::array<Attribute, 4> attributes{{{3, GL_FLOAT, offsetof(Billboard, position)},
                                               {2, GL_FLOAT, offsetof(Billboard, width)},
                                               {1, GL_FLOAT, offsetof(Billboard, rotation)},
                                               {4, GL_HALF_FLOAT, offsetof(Billboard, color)}}};

} // namespace

Result<BillboardPass> BillboardPass::create(const Features& features) {
    auto program = link_program(vertex_source, fragment_source, features);
    if (!program) return program.error();
    return BillboardPass(std::move(*program));
}

BillboardPass::BillboardPass(ProgramObject program)
    : program_(std::move(program)), vertex_array_(generate(glGenVertexArrays)),
      view_(glGetUniformLocation(program_.name(), "view")),
      projection_(glGetUniformLocation(program_.name(), "projection")),
      size_scale_(glGetUniformLocation(program_.name(), "size_scale")),
      size_by_distance_(glGetUniformLocation(program_.name(), "size_by_distance")) {}

void BillboardPass::begin(const Camera& camera) const {
    glUseProgram(program_.name());
    glUniformMatrix4fv(view_, 1, GL_FALSE, camera.view.data());
    glUniformMatrix4fv(projection_, 1, GL_FALSE, camera.projection.data());
    glBindVertexArray(vertex_array_.name());
    for (GLuint i = 0; i < attributes.size(); ++i) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
}

void BillboardPass::draw(const Batch& batch, std::size_t offset, const Camera& camera) const {
    const motes::detail::SizeScale scale = motes::detail::size_scale(batch.size_unit, camera);
    glUniform2f(size_scale_, scale.x, scale.y);
    glUniform1i(size_by_distance_, scale.by_distance ? 1 : 0);
    // Neither version has a base instance, so the attributes move to the batch's records.
    for (GLuint i = 0; i < attributes.size(); ++i) {
        const Attribute& attribute = attributes[i];
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer.
        const auto* start = reinterpret_cast<const void*>(offset + attribute.offset);
        glVertexAttribPointer(i, attribute.parts, attribute.type, GL_FALSE,
                              static_cast<GLsizei>(batch.stride), start);
    }
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(batch.count));
}

} // namespace motes::gl::detail
