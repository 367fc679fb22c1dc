#pragma once

#include "graphics/gl/context.hpp"
#include "graphics/gl/object.hpp"

#include <motes/material.hpp>
#include <motes/result.hpp>

namespace motes::gl::detail {

/// Compiles and links both stages. An error holds the driver's log.
Result<ProgramObject> link_program(const Shader& shader, const Context& context);

/// Compiles and links a compute shader. An error holds the driver's log.
Result<ProgramObject> link_compute_program(const char* source, const Context& context);

} // namespace motes::gl::detail
