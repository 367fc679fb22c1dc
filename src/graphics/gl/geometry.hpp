#pragma once

#include "graphics/gl/object.hpp"

#include <motes/render_plan.hpp>

namespace motes::gl::detail {

/// A vertex array, with the mesh that its records place if they do.
class Geometry {
public:
    explicit Geometry(Context context) : context_(std::move(context)) {}

    /// Binds a vertex array and an array buffer.
    Geometry(Context context, const MeshData& mesh);

    /// Draws with all else as it is set. `buffer` has the records. Binds a vertex array and an
    /// array buffer.
    void draw(const DrawCall& call, std::span<const ShaderInput> inputs, GLuint buffer);

private:
    void point_at(const DrawCall& call, std::span<const ShaderInput> inputs, GLuint buffer);
    void draw_indirect(const DrawCall& call);

    Context context_;
    GLuint enabled_inputs_ = 0;
    VertexArrayObject vertex_array_{context_, generate(glGenVertexArrays)};
    BufferObject vertices_;
    BufferObject colors_;
    BufferObject indices_;
    BufferObject command_;
};

} // namespace motes::gl::detail
