#pragma once

#include <motes/file.hpp>
#include <motes/result.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

// Shaders for Vulkan, for a game that ships no shader compiler.
namespace motes {

/// The two stages of a `Shader`, as SPIR-V 1.0 modules. The entry point of each is `main`.
struct SpirvShader {
    std::vector<std::uint32_t> vertex{};
    std::vector<std::uint32_t> fragment{};
};

/// A `shader_key` as 16 hexadecimal digits, with which the names of its exported files start.
[[nodiscard]] std::string shader_name(std::uint64_t key);

/// Reads what `motes shaders --language spirv` wrote into the folder. `key` is a `shader_key` for
/// `ShaderLanguage::glsl_vulkan`. A file that is missing, cut short or not SPIR-V is an error.
Result<SpirvShader> load_spirv(const std::filesystem::path& folder, std::uint64_t key);

/// Reads the SPIR-V that `motes shaders` exported for a `shader_key`, through the game's own
/// reader, as from an archive.
Result<SpirvShader> load_spirv_from(const FileReader& reader, std::string_view folder,
                                    std::uint64_t key);

} // namespace motes
