#pragma once

#include "gl/context.hpp"
#include "gl/object.hpp"

#include <motes/result.hpp>

namespace motes::gl::detail {

/// Compiles and links sources that have no `#version` line, and are valid as both GLSL 3.30 and
/// GLSL ES 3.00. An error holds the driver's log.
Result<ProgramObject> link_program(const char* vertex, const char* fragment,
                                   const Features& features);

} // namespace motes::gl::detail
