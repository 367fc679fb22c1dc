#pragma once

#include "gl/context.hpp"
#include "gl/object.hpp"

#include <motes/draw_list.hpp>
#include <motes/result.hpp>

#include <cstddef>

namespace motes::gl::detail {

/// Draws records of `Layout::billboard`, as instances of one quad.
class BillboardPass {
public:
    static Result<BillboardPass> create(const Features& features);

    /// Binds the program and the vertex array, and sets the camera.
    void begin(const Camera& camera) const;

    /// Draws the batch, whose records are at `offset` in the bound array buffer, with the bound
    /// texture and the blend in force.
    void draw(const Batch& batch, std::size_t offset, const Camera& camera) const;

private:
    explicit BillboardPass(ProgramObject program);

    ProgramObject program_;
    VertexArrayObject vertex_array_;
    GLint view_;
    GLint projection_;
    GLint size_scale_;
    GLint size_by_distance_;
};

} // namespace motes::gl::detail
