#pragma once

#include "gl/context.hpp"
#include "gl/object.hpp"

#include <motes/material.hpp>
#include <motes/result.hpp>

namespace motes::gl::detail {

/// Compiles and links sources that have no `#version` line, and are valid as both GLSL 3.30 and
/// GLSL ES 3.00. They name no precision, which GLSL 3.30 allows only on numbers: all is `highp`.
/// An error holds the driver's log.
Result<ProgramObject> link_program(const char* vertex, const char* fragment,
                                   const Context& context);

Result<ProgramObject> link_program(const Shader& shader, const Context& context);

/// Likewise for a whole compute shader.
Result<ProgramObject> link_compute_program(const char* source, const Context& context);

} // namespace motes::gl::detail
