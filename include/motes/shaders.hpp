#pragma once

#include <motes/material.hpp>
#include <motes/result.hpp>
#include <motes/spirv.hpp>

// motes::shaders, which compiles the printed shaders with glslang and translates them with
// SPIRV-Cross. docs/shaders.md shows how to draw with what it gives.
namespace motes {

/// Compiles a shader that was printed as `ShaderLanguage::glsl_vulkan`, for Vulkan 1.0 and later.
/// Any thread may call it. The first call takes longest, since glslang then makes its tables.
Result<SpirvShader> compile_spirv(const Shader& shader);

} // namespace motes
