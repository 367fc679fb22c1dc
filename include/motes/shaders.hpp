#pragma once

#include <motes/material.hpp>
#include <motes/result.hpp>
#include <motes/shader_variants.hpp>
#include <motes/spirv.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// motes::shaders, which compiles the printed shaders with glslang and translates them with
// SPIRV-Cross. docs/how-to/shaders.md shows how to draw with what it gives.
namespace motes {

/// Compiles a shader that was printed as `ShaderLanguage::glsl_vulkan`, for Vulkan 1.0 and later.
/// Any thread may call it. The first call takes longest, since glslang then makes its tables.
Result<SpirvShader> compile_spirv(const Shader& shader);

/// A language that shaders can be exported in.
enum class ShaderTarget : std::uint8_t {
    glsl,    ///< GLSL 3.30 core.
    glsl_es, ///< GLSL ES 3.00, as in WebGL 2.
    spirv,   ///< SPIR-V 1.0, for Vulkan.
    hlsl,    ///< Shader model 5.0, for Direct3D 11 and 12.
    msl,     ///< Metal Shading Language 2.0.
};

/// The name that `motes shaders --language` takes for each `ShaderTarget`, in order.
inline constexpr std::array<std::string_view, 5> shader_target_names{"glsl", "glsl-es", "spirv",
                                                                     "hlsl", "msl"};

/// The language in which a target's shaders are printed, and for which its keys are made.
[[nodiscard]] constexpr ShaderLanguage source_language(ShaderTarget target) {
    if (target == ShaderTarget::glsl) return ShaderLanguage::glsl;
    return target == ShaderTarget::glsl_es ? ShaderLanguage::glsl_es : ShaderLanguage::glsl_vulkan;
}

/// Translates a shader that was printed in the target's `source_language`. Its `vertex` and
/// `fragment` become the target's text, or for SPIR-V its bytes. Any thread may call this.
Result<Shader> translate_shader(Shader shader, ShaderTarget target);

/// One of the files that `export_shaders` gives.
struct ShaderFile {
    std::string name{}; ///< UTF-8, with no folder.
    std::string bytes{};
};

/// What `motes shaders` writes: both stages of each of the effects' `shader_variants`, once, and
/// for each effect a JSON description. The names differ from each other, in any case of letters.
Result<std::vector<ShaderFile>> export_shaders(std::span<const CompiledEffect> effects,
                                               ShaderTarget target,
                                               const ShaderFilter& filter = {});

} // namespace motes
