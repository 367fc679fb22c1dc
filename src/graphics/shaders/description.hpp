#pragma once

#include <motes/shaders.hpp>

#include <map>

namespace motes::detail {

/// Shaders as they are printed, by their keys.
using PrintedShaders = std::map<std::uint64_t, Shader>;

enum class ShaderStage : std::uint8_t { vertex, fragment };

[[nodiscard]] std::string shader_file_name(std::uint64_t key, ShaderStage stage,
                                           ShaderTarget target);

/// The JSON that docs/how-to/shaders.md describes. `printed` has every variant of `emitters`.
[[nodiscard]] std::string describe_shaders(const CompiledEffect& effect,
                                           std::span<const EmitterShaders> emitters,
                                           const PrintedShaders& printed, ShaderTarget target);

} // namespace motes::detail
